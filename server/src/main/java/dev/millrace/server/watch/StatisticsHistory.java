package dev.millrace.server.watch;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * Recent figures for small charts. Each series has one value for each interval, oldest first, and leaves out the time
 * before the server started. A step or a queue that had only zeros is left out.
 *
 * @param end when the last interval ended
 * @param steps by id
 * @param queues by the id of their connection
 */
public record StatisticsHistory(
        Instant end, int intervalSeconds, Map<String, StepHistory> steps, Map<String, QueueHistory> queues) {
    /** FlowFiles per second, and the lag at each interval's end. */
    public record StepHistory(List<Double> inRate, List<Double> outRate, List<Double> failedRate, List<Double> lag) {}

    /** The FlowFiles that waited at each interval's end, and those that went through per second. */
    public record QueueHistory(List<Double> count, List<Double> rate) {}
}
