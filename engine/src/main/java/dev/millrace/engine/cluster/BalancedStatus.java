package dev.millrace.engine.cluster;

import dev.millrace.engine.Status;
import dev.millrace.flow.plan.NodePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the parts of a balanced connection as the one connection that users drew. */
public final class BalancedStatus {
    private BalancedStatus() {}

    public static Status fold(Status cut) {
        var steps = new ArrayList<Status.Step>();
        var troubles = new HashMap<String, String>();
        for (Status.Step step : cut.steps()) {
            if (!step.type().equals(NodePlan.BALANCING)) steps.add(step);
            else if (step.trouble() != null) troubles.put(BalancedPlan.drawnId(step.id()), step.trouble());
        }
        var queues = new LinkedHashMap<String, Status.Queue>();
        for (Status.Queue part : cut.queues()) {
            String id = BalancedPlan.drawnId(part.id());
            queues.merge(id, asDrawn(part, id, troubles.get(id)), BalancedStatus::joined);
        }
        return new Status(steps, List.copyOf(queues.values()), cut.counters());
    }

    /** A FlowFile passes both parts, so only the first counts it and names the whole. */
    private static Status.Queue asDrawn(Status.Queue part, String id, @Nullable String trouble) {
        boolean isFirst = part.id().equals(id);
        return new Status.Queue(
                id,
                part.name(),
                part.count(),
                part.bytes(),
                trouble != null ? "Load balancing is failing: " + trouble.replaceFirst("\\.$", "") : part.obstacle(),
                isFirst ? part.passed() : 0,
                part.oldest(),
                part.heldBy() == null ? null : BalancedPlan.drawnId(part.heldBy()));
    }

    private static Status.Queue joined(Status.Queue one, Status.Queue other) {
        Status.Queue head = other.count() > 0 ? other : one;
        return new Status.Queue(
                one.id(),
                one.name(),
                one.count() + other.count(),
                one.bytes() + other.bytes(),
                head.obstacle(),
                one.passed() + other.passed(),
                head.oldest(),
                head.heldBy());
    }
}
