package dev.millrace.engine.store;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one journal commit records, all or nothing: what rested, what was consumed, and changes of state. */
public final class Commit {
    record Arrival(StoredQueue queue, Drafts drafts) {}

    /** A change of state, with its place among all changes of the component's state. */
    record Versioned(Change.StateSet change, long version) {}

    final List<Arrival> arrivals = new ArrayList<>();
    final List<Change> departures = new ArrayList<>();
    final List<Versioned> states = new ArrayList<>();

    public void rest(StoredQueue queue, Drafts drafts) {
        if (drafts.size() > 0) arrivals.add(new Arrival(queue, drafts));
    }

    public void consume(StoredQueue queue, Positions positions) {
        if (positions.size() > 0) departures.add(new Change.Consumed(queue.id(), positions));
    }

    /** Runs of different sources commit in any order; the version keeps an older value from replacing a newer. */
    public void setState(String component, String key, @Nullable String value, long version) {
        states.add(new Versioned(new Change.StateSet(component, key, value), version));
    }

    boolean isEmpty() {
        return arrivals.isEmpty() && departures.isEmpty() && states.isEmpty();
    }
}
