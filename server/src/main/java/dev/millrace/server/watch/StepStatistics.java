package dev.millrace.server.watch;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a step has done. Totals count committed work since the server started. Rates are per second, over the last five
 * seconds.
 *
 * @param activeCalls its calls that have not returned
 * @param in FlowFiles taken
 * @param out FlowFiles sent, to auto-terminated relationships too
 * @param failed FlowFiles that it routed as bad data
 * @param bytesOut estimated where records were never printed
 * @param busyMillis the time spent in its calls, added over all threads
 * @param load the cores that it keeps busy: 0.5 is half of one
 * @param sent FlowFiles by relationship
 * @param gauges current figures of its own, such as {@code Lag of orders-0}
 * @param lag the messages that it has yet to consume, over all partitions; null if it reports no lag
 * @param trouble why it cannot start, or why its last call failed
 * @param nextFiring when its schedule next lets it run
 */
public record StepStatistics(
        boolean running,
        int activeCalls,
        long in,
        long out,
        long failed,
        long bytesIn,
        long bytesOut,
        long busyMillis,
        double inRate,
        double outRate,
        double bytesOutRate,
        double load,
        Map<String, Long> sent,
        Map<String, Long> gauges,
        @Nullable Long lag,
        @Nullable String trouble,
        @Nullable Instant nextFiring) {}
