package dev.millrace.engine.run;

import dev.millrace.engine.cluster.Term;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** What stays of a step when the flow around it is edited and its {@link Node} is made anew. */
final class Station {
    final NodeState state;
    final NodeTotals totals = new NodeTotals();
    final ComponentContext context;
    final Timetable timetable;
    final Callers callers = new Callers();

    /** Whether it is meant to run, which it does whenever it can. */
    volatile boolean wanted;

    /** Whether its node's step has been started, and not closed. */
    volatile boolean started;

    /** Whether its step was terminated, and so must be replaced before it runs again. */
    volatile boolean terminated;

    /** Counts the times that it was let run, so that the end of one is not taken for the end of the next. */
    final AtomicLong starts = new AtomicLong();

    /** Whether its source has polled since it was started, and so has sessions to keep alive. */
    volatile boolean hasPolled;

    /** Set while it runs as the cluster's primary. */
    volatile @Nullable Term term;

    Station(Facilities facilities, String id) {
        this.state = new NodeState(facilities.store(), id);
        this.context = new ComponentContext(facilities, id, id, null);
        this.timetable = new Timetable(facilities, id);
    }

    /** Takes its state and its schedules' marks from the cluster, or with null from the journal. Its step is not started. */
    void rehome(@Nullable Term home) {
        if (Objects.equals(term, home)) return;
        term = home;
        state.rehome(home);
        timetable.rehome(home);
    }
}
