package dev.millrace.flow.plan;

import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.flow.schedule.Timing;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * When a step runs, and what follows a failure.
 *
 * @param primaryOnly whether, as a source in a cluster, it runs on the primary node alone
 * @param bulletinLevel the least severity that makes a bulletin; null for none
 */
public record Scheduling(
        Timing timing,
        boolean primaryOnly,
        int concurrentTasks,
        Duration penalty,
        Duration yieldTime,
        @Nullable Severity bulletinLevel,
        Retry retry) {

    public static final Scheduling DEFAULT = new Scheduling(
            Timing.FREE, false, 1, Duration.ofSeconds(30), Duration.ofSeconds(1), Severity.WARN, Retry.NONE);

    /** For tests and previews: no penalty, and no yield. */
    public static final Scheduling IMPATIENT =
            new Scheduling(Timing.FREE, false, 1, Duration.ZERO, Duration.ZERO, Severity.WARN, Retry.NONE);

    /**
     * An input that goes to one of the routes is tried again first, after a wait that doubles each time.
     *
     * @param yields whether the whole step waits, starting at its yield time; otherwise the FlowFile, at its penalty
     */
    public record Retry(Set<Route> routes, int attempts, boolean yields, Duration maxWait) {
        public static final Retry NONE = new Retry(Set.of(), 10, false, Duration.ofMinutes(10));
    }
}
