package dev.millrace.engine.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** All that the journal says: every queue's pages and every component's state. Live and replayed changes go one way. */
final class Ledger {
    private final Map<String, StoredQueue> queues = new LinkedHashMap<>();
    private final Map<String, Map<String, String>> states = new HashMap<>();

    StoredQueue queue(String id) {
        return queues.computeIfAbsent(id, StoredQueue::new);
    }

    List<StoredQueue> queues() {
        return List.copyOf(queues.values());
    }

    Map<String, String> state(String component) {
        return states.getOrDefault(component, Map.of());
    }

    /** Applies a change, and reports each reference to a segment that ends with it. */
    void apply(Change change, LongConsumer freed) {
        switch (change) {
            case Change.Added(String queue, Page page) -> queue(queue).add(page, freed);
            case Change.Consumed(String queue, Positions gone) -> queue(queue).consume(gone, freed);
            case Change.StateSet set ->
                states.computeIfAbsent(set.component(), id -> new HashMap<>())
                        .compute(set.key(), (key, old) -> set.value());
        }
    }

    List<Change> checkpoint() {
        var changes = new ArrayList<Change>();
        for (StoredQueue queue : queues.values()) {
            for (Page page : queue.pages.values()) changes.add(new Change.Added(queue.id(), page));
        }
        states.forEach((component, state) ->
                state.forEach((key, value) -> changes.add(new Change.StateSet(component, key, value))));
        return changes;
    }
}
