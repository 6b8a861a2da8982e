package dev.millrace.engine;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A running flow at one moment. All totals are of committed work since the engine started.
 *
 * @param missing in a cluster, the names of the nodes whose share it lacks
 */
public record Status(List<Step> steps, List<Queue> queues, Map<String, Long> counters, List<String> missing) {
    public Status(List<Step> steps, List<Queue> queues, Map<String, Long> counters) {
        this(steps, queues, counters, List.of());
    }

    /**
     * @param sent FlowFiles by route, auto-terminated ones included
     * @param bytesOut estimated where records were never printed
     * @param busy the time spent in its calls, added over all threads
     * @param activeCalls how many threads are in it now
     * @param trouble why it could not start, or why its last call failed
     * @param nextFiring null unless it is running on a schedule
     */
    public record Step(
            String id,
            String path,
            String type,
            boolean isProcessor,
            boolean running,
            long taken,
            Map<String, Long> sent,
            long failed,
            long bytesOut,
            Duration busy,
            Map<String, Long> gauges,
            long bytesIn,
            int activeCalls,
            @Nullable String trouble,
            @Nullable Instant nextFiring,
            @Nullable Instant lastFiring) {}

    /**
     * @param name its two ends, for people
     * @param obstacle why it is not moving; null if it is, or is empty
     * @param passed how many FlowFiles have entered it, whether or not they rested. Inside a stateless group none do
     * @param oldest when the FlowFile at its head was queued
     * @param heldBy the id of the queue that must move before this one can, if that is the obstacle
     */
    public record Queue(
            String id,
            String name,
            long count,
            long bytes,
            @Nullable String obstacle,
            long passed,
            @Nullable Instant oldest,
            @Nullable String heldBy) {}
}
