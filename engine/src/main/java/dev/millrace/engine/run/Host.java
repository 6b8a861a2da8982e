package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Status;
import dev.millrace.flow.plan.StatelessHost;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** The running {@link StatelessHost}: a step that stands for the stateless group that it is in. */
record Host(Node node) {
    /** That of the stateless group that a node is in, if the group has one. */
    static @Nullable Host of(Node member) {
        LiveGroup scope = member.scope();
        if (scope == null) return null;
        for (Node node : scope.nodes) {
            if (node.group == scope && node.step instanceof StatelessHost) return new Host(node);
        }
        return null;
    }

    /** A FlowFile from a queue has a run to itself. */
    boolean mayTakeMore(List<Intake> taken) {
        if (taken.getFirst() instanceof QueueIntake) return false;
        var flowFiles = new LongAdder();
        long bytes = 0;
        for (Intake intake : taken) {
            for (Call poll : intake.calls()) {
                poll.forEachRoute((route, count) -> flowFiles.add(count));
                bytes += poll.bytesOut;
            }
        }
        return step().mayTakeMore(flowFiles.sum(), bytes);
    }

    /** Has the step route the input of a failed run. */
    Call takeBack(QueueIntake intake, Throwable cause, String reason) throws IOException {
        var failure = new StatelessHost.Failure(cause, reason, cause instanceof Deadline.Exceeded);
        List<FlowFile> files = intake.files();
        return Attempt.orHeld(Call.make(
                node,
                intake.link,
                files,
                intake.attempts(),
                out -> files.forEach(file -> step().takeBack(file, failure, out))));
    }

    /** The step's own figures, with the time, gauges and trouble of its group, and all that has left by its routes. */
    Status.Step status() {
        Status.Step own = node.station.totals.status(node);
        var sent = new TreeMap<String, Long>();
        var gauges = new TreeMap<String, Long>();
        Duration busy = Duration.ZERO;
        long bytesOut = 0;
        int activeCalls = 0;
        String trouble = null;
        Status.Step timed = own;
        for (Node member : node.group.nodes) {
            Status.Step part = member.station.totals.status(member);
            busy = busy.plus(part.busy());
            activeCalls += part.activeCalls();
            gauges.putAll(part.gauges());
            if (trouble == null) trouble = part.trouble();
            if (member.lane() != null && timed.lastFiring() == null && timed.nextFiring() == null) timed = part;
            if (member.group != node.group) continue;
            if (member.isExit()) bytesOut += part.bytesOut();
            else if (part.isProcessor() && node.step.routes().containsAll(member.step.routes()))
                part.sent().forEach((route, count) -> sent.merge(route, count, Long::sum));
        }
        return new Status.Step(
                own.id(),
                own.path(),
                own.type(),
                true,
                own.running(),
                own.taken(),
                sent,
                own.failed(),
                bytesOut,
                busy,
                gauges,
                own.bytesIn(),
                activeCalls,
                trouble,
                timed.nextFiring(),
                timed.lastFiring());
    }

    private StatelessHost step() {
        return (StatelessHost) node.step;
    }
}
