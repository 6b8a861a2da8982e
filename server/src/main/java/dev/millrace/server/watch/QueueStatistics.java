package dev.millrace.server.watch;

import dev.millrace.flow.plan.ConnectionPlan;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What waits in a connection, and what has gone through it.
 *
 * @param count FlowFiles that wait
 * @param passed FlowFiles that have gone through, whether or not they waited
 * @param rate of those per second, over the last five seconds
 * @param fill the share of its nearer back pressure threshold: at 1 or more the step before it is held back
 * @param oldest when the FlowFile at its head was queued
 * @param obstacle why it is not moving; null if it is, or is empty
 * @param orphan whether it holds data for a connection that the flow no longer has
 */
public record QueueStatistics(
        long count,
        long bytes,
        long passed,
        double rate,
        double fill,
        @Nullable Instant oldest,
        @Nullable String obstacle,
        boolean orphan) {
    /** The share of its nearer back pressure threshold that so much takes of a connection. */
    public static double fill(ConnectionPlan plan, long count, long bytes) {
        return Math.max(share(count, plan.maxCount()), share(bytes, plan.maxBytes()));
    }

    private static double share(long amount, long limit) {
        // Rounded down, so that only a full queue shows as full.
        return limit == 0 ? 0 : Math.floor(1000.0 * amount / limit) / 1000;
    }
}
