package dev.millrace.server.provenance;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.server.workspace.Snapshot;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places events in today's flow. They name steps and routes, but not connections, nor the ports and funnels between. */
final class FlowPaths {
    private final Snapshot flow;
    private final Plan plan;
    private final Map<String, NodePlan> nodes = new HashMap<>();
    private final Map<String, ConnectionPlan> connections = new LinkedHashMap<>();

    FlowPaths(Snapshot flow) {
        this.flow = flow;
        this.plan = flow.review().runnable();
        plan.nodes().forEach(node -> nodes.put(node.id(), node));
        plan.connections().forEach(connection -> connections.put(connection.id(), connection));
    }

    Optional<ConnectionPlan> connection(String id) {
        return Optional.ofNullable(connections.get(id));
    }

    /** Of a step or a connection, for people; null if the flow does not have it. */
    @Nullable
    String name(String id) {
        NodePlan node = nodes.get(id);
        return node != null ? node.path() : connection(id).map(this::name).orElse(null);
    }

    String name(ConnectionPlan connection) {
        return name(connection.fromId()) + " -> " + name(connection.toId());
    }

    boolean isStateless(ConnectionPlan connection) {
        List<String> around = flow.index().ancestry(connection.id());
        return plan.groups().stream().anyMatch(group -> group.stateless() != null && around.contains(group.id()));
    }

    /** The connections that an event's FlowFile would go into. */
    List<ConnectionPlan> leaving(Event event) {
        if (event.kind() == Event.Kind.REPLAY)
            return connection(event.componentId()).stream().toList();
        return leaving(event.componentId()).stream()
                .filter(connection -> connection.takes(event.detail()))
                .toList();
    }

    /**
     * The connections that lead from an event to the step that took its FlowFile, through ports and funnels. If the flow
     * has been rewired since, the step's only input; empty if it has several, or none.
     */
    List<ConnectionPlan> between(Event arrival, String stepId) {
        var ways = new ArrayDeque<List<ConnectionPlan>>();
        leaving(arrival).forEach(first -> ways.add(List.of(first)));
        var passed = new HashSet<String>();
        for (List<ConnectionPlan> way = ways.poll(); way != null; way = ways.poll()) {
            String end = way.getLast().toId();
            if (end.equals(stepId)) return way;
            if (requireNonNull(nodes.get(end)).kind() == NodePlan.Kind.PROCESSOR || !passed.add(end)) continue;
            for (ConnectionPlan next : leaving(end))
                ways.add(Stream.concat(way.stream(), Stream.of(next)).toList());
        }
        List<ConnectionPlan> inputs = connections.values().stream()
                .filter(each -> each.toId().equals(stepId))
                .toList();
        return inputs.size() == 1 ? inputs : List.of();
    }

    private List<ConnectionPlan> leaving(String nodeId) {
        return connections.values().stream()
                .filter(each -> each.fromId().equals(nodeId))
                .toList();
    }
}
