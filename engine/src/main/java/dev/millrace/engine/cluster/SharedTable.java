package dev.millrace.engine.cluster;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SharedMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link SharedMap} where its owner keeps it: in memory, and as the state of a component. */
public final class SharedTable implements SharedMap {
    private final String componentId;
    private final Consumer<List<Term.StateChange>> commit;

    private final Map<String, Entry> entries = new HashMap<>();
    private Eviction eviction = Eviction.OLDEST;

    /** The next to go first. */
    private SortedSet<Entry> ranked = new TreeSet<>(order(eviction));

    /** Counts reads and writes. */
    private long clock;

    private record Entry(String key, String value, long writtenAt, long usedAt, long uses) {}

    /** @param stored values as {@code number of the write:value}, by key */
    public SharedTable(
            String name, Function<String, Map<String, String>> stored, Consumer<List<Term.StateChange>> commit) {
        this.componentId = "#shared/" + name;
        this.commit = commit;
        stored.apply(componentId).forEach((key, value) -> {
            int colon = value.indexOf(':');
            long writtenAt = Long.parseLong(value.substring(0, colon));
            put(new Entry(key, value.substring(colon + 1), writtenAt, writtenAt, 0));
            clock = Math.max(clock, writtenAt);
        });
    }

    @Override
    public synchronized Map<String, String> get(Collection<String> keys) {
        var found = new HashMap<String, String>();
        for (String key : keys) {
            String value = use(key);
            if (value != null) found.put(key, value);
        }
        return found;
    }

    @Override
    public synchronized List<@Nullable String> swap(List<Swap> swaps, int capacity, Eviction wanted) {
        if (wanted != eviction) {
            eviction = wanted;
            ranked = new TreeSet<>(order(wanted));
            ranked.addAll(entries.values());
        }
        var found = new ArrayList<@Nullable String>(swaps.size());
        SequencedMap<String, @Nullable String> changes = new LinkedHashMap<>();
        for (Swap swap : swaps) {
            requireFits(swap);
            String current = changes.containsKey(swap.key()) ? changes.get(swap.key()) : use(swap.key());
            found.add(current);
            boolean holds = !swap.conditional() || Objects.equals(current, swap.expected());
            if (holds && (current != null || swap.value() != null)) changes.putLast(swap.key(), swap.value());
        }
        evict(changes, capacity);
        if (!changes.isEmpty()) write(changes);
        return found;
    }

    public static void requireFits(Swap swap) {
        String value = swap.value();
        if (swap.key().length() + (value == null ? 0 : value.length()) <= MAX_ENTRY) return;
        throw new BadDataException("A cache entry may have " + MAX_ENTRY + " characters. Store less under one key.");
    }

    private void evict(SequencedMap<String, @Nullable String> changes, int capacity) {
        long size = entries.size();
        for (var change : changes.entrySet())
            size += (change.getValue() != null ? 1 : 0) - (entries.containsKey(change.getKey()) ? 1 : 0);
        for (Iterator<Entry> next = ranked.iterator(); size > capacity && next.hasNext(); ) {
            String key = next.next().key();
            if (changes.containsKey(key)) continue;
            changes.put(key, null);
            size--;
        }
    }

    private void write(SequencedMap<String, @Nullable String> changes) {
        long first = clock + 1;
        var stored = new ArrayList<Term.StateChange>();
        changes.forEach((key, value) -> stored.add(
                new Term.StateChange(componentId, key, value == null ? null : (first + stored.size()) + ":" + value)));
        commit.accept(stored);
        changes.forEach((key, value) -> {
            clock++;
            Entry old = entries.remove(key);
            if (old != null) ranked.remove(old);
            if (value != null) put(new Entry(key, value, clock, clock, old == null ? 0 : old.uses()));
        });
    }

    private @Nullable String use(String key) {
        Entry entry = entries.get(key);
        if (entry == null) return null;
        ranked.remove(entry);
        put(new Entry(key, entry.value(), entry.writtenAt(), ++clock, entry.uses() + 1));
        return entry.value();
    }

    private void put(Entry entry) {
        entries.put(entry.key(), entry);
        ranked.add(entry);
    }

    private static Comparator<Entry> order(Eviction eviction) {
        return switch (eviction) {
            case LEAST_USED -> Comparator.comparingLong(Entry::uses).thenComparingLong(Entry::writtenAt);
            case LONGEST_UNUSED -> Comparator.comparingLong(Entry::usedAt);
            case OLDEST -> Comparator.comparingLong(Entry::writtenAt);
        };
    }
}
