package dev.millrace.server.workspace;

import dev.millrace.api.Source;
import dev.millrace.engine.Status;
import dev.millrace.flow.check.Topology;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.http.Refusal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The queues that an edit would leave nobody to take from. One engine checks its own; a cluster must ask before it agrees. */
final class Stranding {
    /** By connection, what the edit does to it. */
    private final Map<String, String> fates = new HashMap<>();

    private final Set<String> unbalanced = new HashSet<>();

    private final List<String> stateful;

    Stranding(Plan before, Plan after) {
        Set<String> staying = after.nodes().stream().map(NodePlan::id).collect(Collectors.toSet());
        stateful = before.nodes().stream()
                .filter(node -> !staying.contains(node.id()) && node.kind() == NodePlan.Kind.PROCESSOR)
                .filter(node -> node.step() == null
                        || node.step() instanceof Source
                        || node.step().keepsState())
                .map(NodePlan::id)
                .toList();
        var was = new Topology(before);
        var is = new Topology(after);
        Map<String, ConnectionPlan> kept =
                after.connections().stream().collect(Collectors.toMap(ConnectionPlan::id, each -> each));
        for (ConnectionPlan connection : before.connections()) {
            String id = connection.id();
            ConnectionPlan next = kept.get(id);
            if (connection.balance() != null && (next == null || next.balance() == null)) unbalanced.add(id);
            if (next == null) fates.put(id, "be removed");
            else if (isStateless(next, is) && !isStateless(connection, was))
                fates.put(id, "become part of a stateless group");
            else if (unbalanced.contains(id)) fates.put(id, "stop being load balanced");
        }
    }

    Peers.Remains remains() {
        return new Peers.Remains(List.copyOf(unbalanced), stateful);
    }

    /** @throws Refusal if any of them holds data, or may */
    void refuse(Supplier<Status> cluster) {
        if (fates.isEmpty()) return;
        for (Status.Queue queue : cluster.get().queues()) {
            String fate = fates.get(queue.id());
            if (fate == null || queue.count() == 0) continue;
            throw Refusal.conflict("The queue " + queue.name() + " holds " + queue.count()
                    + (queue.count() == 1 ? " FlowFile" : " FlowFiles") + " in the cluster, so it cannot " + fate
                    + ". Let it drain, or empty it.");
        }
    }

    private static boolean isStateless(ConnectionPlan connection, Topology topology) {
        GroupPlan group = topology.statelessGroup(topology.node(connection.fromId()));
        return group != null && group.equals(topology.statelessGroup(topology.node(connection.toId())));
    }
}
