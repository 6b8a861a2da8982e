package dev.millrace.server.watch;

import dev.millrace.engine.Status;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The engine's totals at one moment.
 *
 * @param nanos the same moment on a clock that is never set, for rates
 */
record Reading(
        Instant time,
        long nanos,
        Snapshot flow,
        Map<String, Status.Step> steps,
        Map<String, Status.Queue> queues,
        Map<String, ConnectionPlan> connections,
        Map<String, Long> counters) {
    private static final String LAG = "Lag of ";

    static Reading of(Workspace workspace) {
        return of(workspace.current(), workspace.engine().status());
    }

    static Reading of(Snapshot flow, Status status) {
        return new Reading(
                Instant.now(),
                System.nanoTime(),
                flow,
                byId(status.steps(), Status.Step::id),
                byId(status.queues(), Status.Queue::id),
                byId(flow.review().runnable().connections(), ConnectionPlan::id),
                status.counters());
    }

    static long out(Status.Step step) {
        long sum = 0;
        for (long count : step.sent().values()) sum += count;
        return sum;
    }

    /** By partition, the messages that a step has yet to consume. */
    static Map<String, Long> lags(Status.Step step) {
        var lags = new TreeMap<String, Long>();
        step.gauges().forEach((name, value) -> {
            if (name.startsWith(LAG)) lags.put(name.substring(LAG.length()), value);
        });
        return lags;
    }

    static @Nullable Long lag(Status.Step step) {
        return lags(step).values().stream().reduce(Long::sum).orElse(null);
    }

    /** @throws Refusal if neither the flow nor the data folder has it */
    Status.Queue queue(String id) {
        Status.Queue queue = queues.get(id);
        if (queue == null) throw Refusal.notFound("There is no queue with the id \"" + id + "\".");
        return queue;
    }

    /** The share of its nearer back pressure threshold that a queue holds. */
    double fill(Status.Queue queue) {
        ConnectionPlan plan = connections.get(queue.id());
        return plan == null ? 0 : QueueStatistics.fill(plan, queue.count(), queue.bytes());
    }

    /** How fast one of a step's totals has grown since an earlier reading, per second. */
    double rate(Reading earlier, Status.Step step, ToLongFunction<Status.Step> total) {
        Status.Step was = earlier.steps.get(step.id());
        return perSecond(earlier, total.applyAsLong(step) - (was == null ? 0 : total.applyAsLong(was)));
    }

    double rate(Reading earlier, Status.Queue queue) {
        Status.Queue was = earlier.queues.get(queue.id());
        return perSecond(earlier, queue.passed() - (was == null ? 0 : was.passed()));
    }

    /** To three digits, which keeps answers short. */
    static double rounded(double value) {
        return value == 0 ? 0 : new BigDecimal(value, new MathContext(3)).doubleValue();
    }

    private double perSecond(Reading earlier, long growth) {
        // Over less than a second, one batch would look like a flood.
        return growth <= 0 ? 0 : rounded(growth / Math.max(1, (nanos - earlier.nanos) / 1e9));
    }

    private static <T> Map<String, T> byId(List<T> all, Function<T, String> id) {
        Map<String, T> found = LinkedHashMap.newLinkedHashMap(all.size());
        all.forEach(each -> found.put(id.apply(each), each));
        return found;
    }
}
