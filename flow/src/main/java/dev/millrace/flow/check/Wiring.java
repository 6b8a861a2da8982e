package dev.millrace.flow.check;

import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Step;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Options;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.RemoteGroup;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.ConnectionPlan.Prioritizer;
import dev.millrace.flow.plan.NodePlan.Kind;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Joins up the connections of one group. */
final class Wiring {
    private static final Map<String, Prioritizer> PRIORITIZERS = Map.of(
            "FirstInFirstOutPrioritizer", Prioritizer.FIRST_IN_FIRST_OUT,
            "NewestFlowFileFirstPrioritizer", Prioritizer.NEWEST_FIRST,
            "OldestFlowFileFirstPrioritizer", Prioritizer.OLDEST_FIRST,
            "PriorityAttributePrioritizer", Prioritizer.PRIORITY_ATTRIBUTE);

    private final Scope scope;
    private final Map<String, List<Node>> ends = new HashMap<>();
    private final Set<String> remotePorts = new HashSet<>();

    /** @param nodes the group's own, and the ports of the groups directly inside it */
    Wiring(Scope scope, List<Node> nodes) {
        this.scope = scope;
        for (Node node : nodes)
            ends.computeIfAbsent(node.element().id(), id -> new ArrayList<>()).add(node);
        for (RemoteGroup remote : scope.group().all(RemoteGroup.class)) {
            for (Port port : remote.ports()) remotePorts.add(port.id());
        }
    }

    /** Null, and reported, if an end is missing. */
    @Nullable
    ConnectionPlan connect(String id, Connection connection, List<Problem> problems) {
        List<Node> sources = candidates(connection.from(), true);
        List<Node> targets = candidates(connection.to(), false);
        Node from = sources.size() == 1 ? sources.getFirst() : null;
        Node to = targets.size() == 1 ? targets.getFirst() : null;
        String name = scope.path() + ", connection from " + label(from, connection.from()) + " to "
                + label(to, connection.to());
        var subject = new Subject(id, name, connection.header().location(), problems);
        if (from == null) reportMissing(subject, "start", connection.from(), sources);
        if (to == null) reportMissing(subject, "end", connection.to(), targets);

        // The end that is there counts as connected, so that one mistake gives one problem.
        Set<Route> routes = from == null ? Set.of() : routes(connection, from, subject);
        if (from != null) from.leadOn(routes);
        if (to != null) to.feedFrom(from);
        // Without this connection, what the step sends down it would be dropped.
        if (to == null) sources.forEach(Node::spoil);
        if (from == null || to == null) return null;
        if (from.equals(to) && from.kind() == Kind.FUNNEL)
            subject.error("a funnel cannot lead to itself. Remove the connection.");

        Options options = connection.options();
        return new ConnectionPlan(
                id,
                from.id(),
                to.id(),
                routes,
                subject.read(options, Connection.MAX_COUNT),
                subject.read(options, Connection.MAX_SIZE).bytes(),
                subject.read(options, Connection.EXPIRY),
                prioritizers(connection, subject),
                from.equals(to) || scope.isStateless() ? null : balance(options, subject));
    }

    private ConnectionPlan.@Nullable Balance balance(Options options, Subject subject) {
        Connection.Balancing strategy = subject.read(options, Connection.BALANCING);
        if (strategy == Connection.Balancing.DO_NOT_LOAD_BALANCE) return null;
        return new ConnectionPlan.Balance(
                scope.id(),
                strategy,
                options.text(Connection.BALANCING_ATTRIBUTE),
                subject.read(options, Connection.COMPRESSION));
    }

    private List<Node> candidates(Connection.End end, boolean leaving) {
        var found = new ArrayList<Node>();
        for (Node node : ends.getOrDefault(end.id(), List.of())) {
            // Data leaves the group's own input ports and its inner groups' output ports, and enters the others.
            boolean gives = node.scope().equals(scope) == (node.kind() == Kind.INPUT_PORT);
            if (!(node.element() instanceof Port) || gives == leaving) found.add(node);
        }
        if (found.size() > 1 && end.groupId() != null)
            found.removeIf(node -> !node.scope().group().id().equals(end.groupId()));
        return found;
    }

    private void reportMissing(Subject subject, String verb, Connection.End end, List<Node> candidates) {
        if (remotePorts.contains(end.id())) return;
        String cannot = "it cannot " + verb + " at \"" + end.id() + "\": ";
        if (candidates.size() > 1) {
            subject.error(cannot + "several elements have that id. Say which group's is meant.");
        } else if (ends.containsKey(end.id())) {
            subject.error(cannot + "that port faces the other way.");
        } else {
            subject.error(cannot + "neither this group nor the ports of those inside it have that id. "
                    + Hints.nearest(end.id(), ends.keySet()).orElse("Remove the connection, or draw it again."));
        }
    }

    private static String label(@Nullable Node node, Connection.End end) {
        return "\"" + (node == null ? end.id() : node.label()) + "\"";
    }

    private static Set<Route> routes(Connection connection, Node from, Subject subject) {
        if (from.kind() != Kind.PROCESSOR) return Set.of();
        var routes = new LinkedHashSet<Route>();
        for (String name : connection.routes()) routes.add(new Route(name));
        Step step = from.step();
        if (step == null) return Collections.unmodifiableSet(routes);

        Set<Route> offered = step.routes();
        if (routes.isEmpty()) subject.error("it takes no relationship. " + Hints.nearestOrAll("", names(offered)));
        routes.retainAll(offered);
        for (String name : connection.routes()) {
            if (offered.contains(new Route(name))) continue;
            // NiFi keeps a relationship on a connection after the processor has lost it, which is harmless beside
            // others.
            subject.report(
                    routes.isEmpty() ? Severity.ERROR : Severity.WARN,
                    null,
                    subject.location(),
                    "\"" + from.label() + "\" has no relationship \"" + name + "\". "
                            + Hints.nearestOrAll(name, names(offered)));
        }
        return Collections.unmodifiableSet(routes);
    }

    static List<String> names(Set<Route> routes) {
        return routes.stream().map(Route::name).sorted().toList();
    }

    private static List<Prioritizer> prioritizers(Connection connection, Subject subject) {
        var found = new ArrayList<Prioritizer>();
        for (String name : connection.prioritizers()) {
            String shortName = name.replace(Connection.PRIORITIZER_PACKAGE, "");
            Prioritizer prioritizer = PRIORITIZERS.get(shortName);
            if (prioritizer != null) found.add(prioritizer);
            else
                subject.error("there is no prioritizer \"" + name + "\". "
                        + Hints.nearestOrAll(shortName, new TreeSet<>(PRIORITIZERS.keySet())));
        }
        return List.copyOf(found);
    }
}
