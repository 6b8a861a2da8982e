package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.store.Store;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A step's state as its next call sees it, which is ahead of what is committed while runs are on their way. */
final class NodeState {
    private final Store store;
    private final String componentId;
    private final Map<String, String> working;
    private long version;

    /** Set while the state is the cluster's, and not the journal's. */
    private volatile @Nullable Term term;

    NodeState(Store store, String componentId) {
        this.store = store;
        this.componentId = componentId;
        this.working = new HashMap<>(store.state(componentId));
    }

    /** Goes over to the cluster's state under a term, or with null back to the journal's. No call may be on its way. */
    void rehome(@Nullable Term home) {
        synchronized (working) {
            term = home;
            working.clear();
            working.putAll(committed());
        }
    }

    Map<String, String> committed() {
        Term home = term;
        return home == null ? store.state(componentId) : home.state(componentId);
    }

    @Nullable
    String get(String key) {
        synchronized (working) {
            return working.get(key);
        }
    }

    Edit edit() {
        return new Edit();
    }

    /** One call's view, whose changes nobody else sees until the call has succeeded. */
    final class Edit extends AbstractMap<String, String> {
        private final Map<String, @Nullable String> changes = new HashMap<>();
        private final @Nullable Term home = term;
        private long editVersion;

        @Override
        public @Nullable String get(Object key) {
            synchronized (working) {
                return changes.containsKey(key) ? changes.get(key) : working.get(key);
            }
        }

        @Override
        public boolean containsKey(Object key) {
            return get(key) != null;
        }

        @Override
        public @Nullable String put(String key, String value) {
            String old = get(key);
            if (!value.equals(old)) changes.put(key, value);
            return old;
        }

        @Override
        public @Nullable String remove(Object key) {
            String old = get(key);
            if (old != null) changes.put((String) key, null);
            return old;
        }

        @Override
        public void clear() {
            entrySet().forEach(entry -> remove(entry.getKey()));
        }

        @Override
        public Set<Entry<String, String>> entrySet() {
            synchronized (working) {
                var all = new TreeMap<>(working);
                changes.forEach((key, value) -> all.compute(key, (same, old) -> value));
                return Collections.unmodifiableMap(all).entrySet();
            }
        }

        boolean hasChanges() {
            return !changes.isEmpty();
        }

        void publish() {
            synchronized (working) {
                changes.forEach((key, value) -> working.compute(key, (same, old) -> value));
                editVersion = ++version;
            }
        }

        void addTo(Settlement settlement) {
            changes.forEach((key, value) -> {
                if (home == null) settlement.journal.setState(componentId, key, value, editVersion);
                else settlement.share(home, new Term.StateChange(componentId, key, value));
            });
        }

        /** For a change that belongs to no run. */
        void commit() {
            publish();
            var settlement = new Settlement();
            addTo(settlement);
            settlement.complete(store);
        }

        void rollBack() {
            if (changes.isEmpty()) return;
            Map<String, String> committed = committed();
            synchronized (working) {
                changes.keySet().forEach(key -> working.compute(key, (same, old) -> committed.get(key)));
            }
        }
    }
}
