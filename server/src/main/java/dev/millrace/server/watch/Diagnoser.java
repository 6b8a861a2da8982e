package dev.millrace.server.watch;

import dev.millrace.api.Gatherer;
import dev.millrace.engine.Engine;
import dev.millrace.engine.Status;
import dev.millrace.engine.store.Rested;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Role;
import dev.millrace.server.watch.Diagnosis.Cause;
import dev.millrace.server.workspace.Workspace;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a queue that is not moving, from one that holds it up to the next, as far as the cause. */
final class Diagnoser {
    private final Engine engine;
    private final Reading reading;
    private final Discretion discretion;
    private final List<Cause> causes = new ArrayList<>();

    Diagnoser(Workspace workspace, Role role) {
        this.engine = workspace.engine();
        this.reading = Reading.of(workspace);
        this.discretion = new Discretion(role);
    }

    Diagnosis of(String queueId) {
        Status.Queue queue = reading.queue(queueId);
        if (queue.count() == 0) return end(false, queueId, "The queue is empty.", null);
        var followed = new HashSet<String>();
        while (followed.add(queue.id())) {
            ConnectionPlan connection = reading.connections().get(queue.id());
            if (connection == null) {
                return end(
                        true,
                        queue.id(),
                        "The flow no longer has this connection.",
                        "Bring the connection back, or download and empty the queue.");
            }
            Status.Step step = reading.steps().get(connection.toId());
            Status.Queue next = queue.heldBy() == null ? null : reading.queues().get(queue.heldBy());
            if (step == null) throw Refusal.conflict("The flow is being edited. Ask again.");
            if (next == null) return at(step, queue);
            causes.add(new Cause(next.id(), step.path() + " takes nothing, because " + queue.obstacle() + "."));
            queue = next;
        }
        return end(
                true,
                queue.id(),
                "These queues form a loop, and each waits for the next.",
                "Raise the back pressure threshold of one of them, or empty one.");
    }

    /** A queue that no other holds up. */
    private Diagnosis at(Status.Step step, Status.Queue queue) {
        String obstacle = discretion.ofObstacle(queue.obstacle());
        if (obstacle != null) return end(true, step.id(), obstacle + ".", advice(step, queue));
        if (step.nextFiring() != null && step.nextFiring().isAfter(reading.time())) {
            return end(
                    true,
                    step.id(),
                    step.path() + " runs on a schedule, next at " + step.nextFiring() + ".",
                    "Wait, or stop it and use Run Once.");
        }
        long now = reading.time().toEpochMilli();
        long free = engine.listQueue(queue.id(), 100).stream()
                .mapToLong(Rested::availableAt)
                .min()
                .orElse(0);
        if (free > now) {
            String message = "The FlowFiles at the head are penalized, or kept back by the next step, until "
                    + Instant.ofEpochMilli(free) + ".";
            return end(true, queue.id(), message, "They are offered again then. Provenance shows how they came here.");
        }
        String advice = step.activeCalls() == 0 ? null : "If a call hangs, terminate the step: its data stays queued.";
        return end(false, step.id(), step.path() + " is working on what waits for it.", advice);
    }

    private @Nullable String advice(Status.Step step, Status.Queue queue) {
        NodePlan node = reading.flow().review().runnable().nodes().stream()
                .filter(each -> each.id().equals(step.id()))
                .findAny()
                .orElse(null);
        if (node == null) return null;
        if (!node.enabled()) return "Enable it, and start it.";
        if (!node.valid()) {
            return reading.flow().review().errors().stream()
                    .filter(problem -> step.id().equals(problem.elementId()))
                    .map(problem -> (problem.property() == null ? "" : problem.property() + ": ") + problem.message())
                    .findFirst()
                    .orElse("Mend the errors of its group, or of the services that it uses.");
        }
        if (node.kind() != NodePlan.Kind.PROCESSOR
                && reading.connections().values().stream()
                        .noneMatch(each -> each.fromId().equals(step.id()))) {
            return "Connect it to a step, or empty the queue.";
        }
        if (Discretion.isFailure(queue.obstacle()))
            return "It is tried again by itself, and loses nothing. Its bulletins say more.";
        if (!step.running()) return "Start it.";
        return node.step() instanceof Gatherer ? "Wait for more data, or give it a maximum bin age." : null;
    }

    private Diagnosis end(boolean stuck, String elementId, String message, @Nullable String advice) {
        causes.add(new Cause(elementId, message));
        return new Diagnosis(stuck, List.copyOf(causes), advice);
    }
}
