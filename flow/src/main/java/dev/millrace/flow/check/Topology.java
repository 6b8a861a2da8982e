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
public final class Topology {
    private final Map<String, GroupPlan> groups = new HashMap<>();
    private final Map<String, NodePlan> nodes = new HashMap<>();
    private final Map<String, List<ConnectionPlan>> outgoing = new HashMap<>();
    private final Map<String, List<ConnectionPlan>> incoming = new HashMap<>();

    public Topology(Plan plan) {
        for (GroupPlan group : plan.groups()) groups.put(group.id(), group);
        for (NodePlan node : plan.nodes()) nodes.put(node.id(), node);
        for (ConnectionPlan connection : plan.connections()) {
            outgoing.computeIfAbsent(connection.fromId(), id -> new ArrayList<>())
                    .add(connection);
            if (!connection.fromId().equals(connection.toId()))
                incoming.computeIfAbsent(connection.toId(), id -> new ArrayList<>())
                        .add(connection);
        }
    }

    public NodePlan node(String id) {
        return requireNonNull(nodes.get(id));
    }

    public List<ConnectionPlan> leaving(NodePlan node) {
        return outgoing.getOrDefault(node.id(), List.of());
    }

    /** The connections from other nodes. */
    public List<ConnectionPlan> entering(NodePlan node) {
        return incoming.getOrDefault(node.id(), List.of());
    }

    /** Whether it is a source, an input port of the root, or a step that could not be made and has no input. */
    boolean isOrigin(NodePlan node) {
        boolean entrance = node.kind() == NodePlan.Kind.INPUT_PORT
                && requireNonNull(groups.get(node.groupId())).parentId() == null;
        return source(node) != null || (entrance && node.enabled()) || (isUnmade(node) && !isFed(node));
    }

    /** Only in the draft of a flow that could not be checked in full. */
    static boolean isUnmade(NodePlan node) {
        return node.kind() == NodePlan.Kind.PROCESSOR && node.enabled() && node.step() == null;
    }

    /** Whether another node leads to it. */
    public boolean isFed(NodePlan node) {
        return incoming.containsKey(node.id());
    }

    /** Its step, if that acts as a source. */
    @Nullable
    Source<?> source(NodePlan node) {
        return node.step() instanceof Source<?> source && !isFed(node) ? source : null;
    }

    /** The outermost stateless group around a node. */
    public @Nullable GroupPlan statelessGroup(NodePlan node) {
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
