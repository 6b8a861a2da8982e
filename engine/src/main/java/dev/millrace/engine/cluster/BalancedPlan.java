package dev.millrace.engine.cluster;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Step;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Recipe;
import dev.millrace.flow.plan.Scheduling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * Cuts a plan's balanced connections in two. A connection then leads to a sender and keeps its id, so it holds what has
 * yet to reach the cluster. A receiver and a second queue lead on, and hold what this node has taken but not worked off.
 */
public final class BalancedPlan {
    private static final String SENDER = "#send";
    private static final String RECEIVER = "#receive";
    private static final String TAKEN = "#taken";

    private final Cluster cluster;
    private final ToIntFunction<String> limits;
    private Map<List<Object>, End> ends = Map.of();

    private record End(Step step, Recipe recipe) {}

    /** @param limits how many FlowFiles the receiver with an id may take at once */
    public BalancedPlan(Cluster cluster, ToIntFunction<String> limits) {
        this.cluster = cluster;
        this.limits = limits;
    }

    /** The queue of what a node has taken from a balanced connection. */
    public static String takenId(String connectionId) {
        return connectionId + TAKEN;
    }

    /** The connection that a sender, a receiver or a queue of what was taken is part of. Any other id stays as it is. */
    public static String drawnId(String id) {
        for (String part : List.of(SENDER, RECEIVER, TAKEN)) {
            if (id.endsWith(part)) return id.substring(0, id.length() - part.length());
        }
        return id;
    }

    /** Ends whose connection has not changed since the last plan keep their recipes, and so run on. */
    public synchronized Plan cut(Plan plan) {
        var nodes = new LinkedHashMap<String, NodePlan>();
        plan.nodes().forEach(node -> nodes.put(node.id(), node));
        var connections = new ArrayList<ConnectionPlan>();
        var next = new HashMap<List<Object>, End>();
        for (ConnectionPlan connection : plan.connections()) {
            ConnectionPlan.Balance balance = connection.balance();
            if (balance == null) {
                connections.add(connection);
                continue;
            }
            String id = connection.id();
            NodePlan to = requireNonNull(nodes.get(connection.toId()));
            End sends = end(List.of(SENDER, connection), () -> cluster.sender(connection), next);
            End receives = end(
                    List.of(RECEIVER, id),
                    () -> cluster.receiver(connection, () -> limits.applyAsInt(id + RECEIVER)),
                    next);
            nodes.put(id + SENDER, node(id + SENDER, balance.groupId(), to, sends));
            nodes.put(id + RECEIVER, node(id + RECEIVER, balance.groupId(), to, receives));
            connections.add(new ConnectionPlan(
                    id,
                    connection.fromId(),
                    id + SENDER,
                    connection.routes(),
                    connection.maxCount(),
                    connection.maxBytes(),
                    connection.expiry(),
                    List.of(),
                    null));
            connections.add(new ConnectionPlan(
                    takenId(id),
                    id + RECEIVER,
                    to.id(),
                    Set.of(EngineOptions.PORT),
                    0,
                    0,
                    connection.expiry(),
                    connection.prioritizers(),
                    null));
        }
        ends = next;
        return new Plan(plan.groups(), List.copyOf(nodes.values()), connections, plan.services());
    }

    private End end(List<Object> key, Supplier<Step> maker, Map<List<Object>, End> next) {
        End end =
                Objects.requireNonNullElseGet(ends.get(key), () -> new End(maker.get(), new Recipe(maker, List.of())));
        next.put(key, end);
        return end;
    }

    private static NodePlan node(String id, String groupId, NodePlan to, End end) {
        return new NodePlan(
                id,
                groupId,
                to.name(),
                to.path(),
                NodePlan.BALANCING,
                NodePlan.Kind.PROCESSOR,
                true,
                true,
                end.step(),
                end.recipe(),
                Set.of(),
                Scheduling.DEFAULT);
    }
}
