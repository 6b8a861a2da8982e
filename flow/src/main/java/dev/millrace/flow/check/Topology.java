package dev.millrace.flow.check;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Source;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan as a graph. */
final class Topology {
    private final Map<String, GroupPlan> groups = new HashMap<>();
    private final Map<String, NodePlan> nodes = new HashMap<>();
    private final Map<String, List<ConnectionPlan>> outgoing = new HashMap<>();
    private final Set<String> fed = new HashSet<>();

    Topology(Plan plan) {
        for (GroupPlan group : plan.groups()) groups.put(group.id(), group);
        for (NodePlan node : plan.nodes()) nodes.put(node.id(), node);
        for (ConnectionPlan connection : plan.connections()) {
            outgoing.computeIfAbsent(connection.fromId(), id -> new ArrayList<>())
                    .add(connection);
            if (!connection.fromId().equals(connection.toId())) fed.add(connection.toId());
        }
    }

    NodePlan node(String id) {
        return requireNonNull(nodes.get(id));
    }

    List<ConnectionPlan> leaving(NodePlan node) {
        return outgoing.getOrDefault(node.id(), List.of());
    }

    /** Whether another node leads to it. */
    boolean isFed(NodePlan node) {
        return fed.contains(node.id());
    }

    /** Its step, if that acts as a source. */
    @Nullable
    Source<?> source(NodePlan node) {
        return node.step() instanceof Source<?> source && !isFed(node) ? source : null;
    }

    /** The outermost stateless group around a node. */
    @Nullable
    GroupPlan statelessGroup(NodePlan node) {
        GroupPlan group = groups.get(node.groupId());
        while (group != null && group.stateless() == null) group = groups.get(group.parentId());
        return group;
    }

    /** The node and all that its data can reach, the nearest first. */
    List<NodePlan> downstream(NodePlan start) {
        var reached = new ArrayList<>(List.of(start));
        var seen = new HashSet<>(Set.of(start.id()));
        for (int i = 0; i < reached.size(); i++) {
            for (ConnectionPlan connection : leaving(reached.get(i))) {
                if (seen.add(connection.toId())) reached.add(node(connection.toId()));
            }
        }
        return reached;
    }
}
