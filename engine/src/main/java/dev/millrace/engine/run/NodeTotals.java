package dev.millrace.engine.run;

import dev.millrace.engine.Status;
import dev.millrace.flow.plan.NodePlan;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** What a node has done, counting committed work only. */
final class NodeTotals {
    private final Map<String, Long> sent = new TreeMap<>();
    private long taken;
    private long failed;
    private long bytesOut;
    private long bytesIn;
    private long nanos;

    synchronized void add(Call call) {
        taken += call.taken();
        failed += call.failed;
        bytesOut += call.bytesOut;
        bytesIn += call.bytesIn;
        nanos += call.nanos;
        call.forEachRoute((route, count) -> sent.merge(route.name(), count, Long::sum));
    }

    synchronized Status.Step status(Node node) {
        return new Status.Step(
                node.id(),
                node.plan.path(),
                node.plan.type(),
                node.plan.kind() == NodePlan.Kind.PROCESSOR,
                node.isRunning(),
                taken,
                new TreeMap<>(sent),
                failed,
                bytesOut,
                Duration.ofNanos(nanos),
                new TreeMap<>(node.context.gauges),
                bytesIn,
                Math.max(node.isStopping() ? 1 : 0, node.station.callers.count()),
                node.trouble,
                node.isRunning() ? node.station.timetable.nextFiring() : null,
                node.station.timetable.lastFiring());
    }
}
