package dev.millrace.engine;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A running flow at one moment. All totals are of committed work since the engine started. */
public record Status(List<Step> steps, List<Queue> queues, Map<String, Long> counters) {
    /**
     * @param sent FlowFiles by route, auto-terminated ones included
     * @param bytesOut estimated where records were never printed
     * @param busy the time spent in its calls, added over all threads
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
            Map<String, Long> gauges) {}

    /**
     * @param name its two ends, for people
     * @param obstacle why it is not moving; null if it is, or is empty
     */
    public record Queue(
            String id,
            String name,
            long count,
            long bytes,
            @Nullable String obstacle) {}
}
