package dev.millrace.testkit.cases;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.Scheduling;
import dev.millrace.flow.yaml.Yaml;
import dev.millrace.testkit.Collector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a plan the ways in and out that a case needs. A place is watched through an output port of the root, so the
 * test sees only what has committed, and sees it without waiting for a penalty.
 */
final class Harness {
    private static final String ROLLED_BACK = "rolled back";

    private final Plan plan;
    private final String rootId;
    private final List<NodePlan> nodes;
    private final List<ConnectionPlan> connections;
    private final Names<Spot> entrances = new Names<>("step, port or route of a replaced source");
    private final Names<Spot> places = new Names<>("output port, replaced sink or route");
    private final Map<String, ReplacedSource> sources = new LinkedHashMap<>();
    private final Map<String, Source<?>> feeds = new HashMap<>();
    private final Map<String, Sink<?>> drains = new HashMap<>();
    private final Map<Spot, Watch> watches = new LinkedHashMap<>();

    /** A node, or one of its routes. Without a node, it is where rolled-back input shows. */
    private record Spot(
            String name, @Nullable NodePlan node, @Nullable Route route) {}

    /** A way to send. */
    record Entrance(ReplacedSource source, Route route) {}

    /**
     * @param isOutput whether a case must account for all that arrives
     * @param news gives what has arrived since it was last asked
     */
    record Watch(String name, boolean isOutput, Supplier<List<FlowFile>> news) {}

    Harness(Cast cast) {
        plan = cast.plan();
        rootId = plan.groups().getFirst().id();
        nodes = new ArrayList<>(plan.nodes());
        connections = new ArrayList<>(plan.connections());
        cast.nodes().forEach(this::add);
        var rolledBack = new Spot(ROLLED_BACK, null, null);
        places.add(ROLLED_BACK, rolledBack);
        watch(rolledBack, true);
    }

    Entrance entrance(Yaml named) {
        Spot spot = entrances.find(named.key(), named);
        NodePlan node = requireNonNull(spot.node());
        ReplacedSource source = sources.computeIfAbsent(node.id(), unused -> inject(node));
        Route route = Optional.ofNullable(spot.route())
                .or(source::usualRoute)
                .orElseThrow(() -> named.unreadable("say which route the data takes, as in \"" + spot.name() + "/"
                        + source.routes().stream().findFirst().orElse(Route.SUCCESS) + "\"."));
        return new Entrance(source, route);
    }

    Watch watch(String name, Yaml where) {
        return watch(places.find(name, where), false);
    }

    /** Every output port, replaced sink and failure route, and what the case has named. */
    Collection<Watch> watches() {
        return watches.values();
    }

    Engine engine(EngineOptions options) throws IOException {
        return new Engine(
                new Plan(plan.groups(), nodes, connections, plan.services()), options.withPorts(feeds, drains));
    }

    private void add(Member member, NodePlan node) {
        Step step = node.step();
        entrances.add(member, "", new Spot(member.path(), node, null));
        if (step instanceof ReplacedSource source) sources.put(node.id(), source);
        if (node.kind() != NodePlan.Kind.PROCESSOR) {
            var spot = new Spot(member.path(), node, null);
            // What reaches the root's failure port goes back to where it came from.
            if (!isAtRoot(node, NodePlan.Kind.FAILURE_PORT)) places.add(member, "", spot);
            if (isAtRoot(node, NodePlan.Kind.OUTPUT_PORT)) watch(spot, true);
        }
        if (step == null) return;
        boolean isReplaced = step instanceof ReplacedSource || step instanceof ReplacedSink;
        for (Route route :
                step.routes().stream().sorted(Comparator.comparing(Route::name)).toList()) {
            boolean isSink = route.equals(ReplacedSink.REACHED);
            String suffix = isSink ? "" : "/" + route;
            var spot = new Spot(member.path() + suffix, node, route);
            places.add(member, suffix, spot);
            if (step instanceof ReplacedSource) entrances.add(member, suffix, spot);
            // A replaced step fails only because the case says so.
            if (isSink || (!isReplaced && route.name().toLowerCase(Locale.ROOT).contains(Route.FAILURE.name())))
                watch(spot, true);
        }
    }

    private ReplacedSource inject(NodePlan target) {
        var source = new ReplacedSource(StandInRoutes.only(EngineOptions.PORT));
        if (isAtRoot(target, NodePlan.Kind.INPUT_PORT)) {
            feeds.put(target.name(), source);
            nodes.set(nodes.indexOf(target), target.placed(rootId, Scheduling.IMPATIENT));
        } else {
            // An input port is reached from the group around its own.
            String groupId = target.kind() != NodePlan.Kind.INPUT_PORT
                    ? target.groupId()
                    : plan.groups().stream()
                            .filter(group -> group.id().equals(target.groupId()))
                            .map(group -> requireNonNull(group.parentId()))
                            .findFirst()
                            .orElseThrow();
            connect(
                    addNode(groupId, "(input for " + target.name() + ")", NodePlan.Kind.PROCESSOR, source),
                    EngineOptions.PORT,
                    target);
        }
        return source;
    }

    private Watch watch(Spot spot, boolean isOutput) {
        return watches.computeIfAbsent(spot, unused -> new Watch(spot.name(), isOutput, news(spot)));
    }

    private Supplier<List<FlowFile>> news(Spot spot) {
        NodePlan node = spot.node();
        if (node == null)
            return () -> sources.values().stream()
                    .flatMap(source -> source.takeRolledBack().stream())
                    .toList();
        NodePlan port = node;
        if (!isAtRoot(node, NodePlan.Kind.OUTPUT_PORT)) {
            port = addNode(rootId, "(test " + nodes.size() + ")", NodePlan.Kind.OUTPUT_PORT, null);
            connect(node, spot.route(), port);
        }
        var collector = (Collector) drains.computeIfAbsent(port.name(), unused -> new Collector());
        var seen = new AtomicInteger();
        return () -> {
            List<FlowFile> all = collector.files();
            return all.subList(seen.getAndSet(all.size()), all.size());
        };
    }

    private NodePlan addNode(String groupId, String name, NodePlan.Kind kind, @Nullable Step step) {
        var node = NodePlan.added("(test node " + nodes.size() + ")", groupId, name, kind, step, Scheduling.IMPATIENT);
        nodes.add(node);
        return node;
    }

    private void connect(NodePlan from, @Nullable Route route, NodePlan to) {
        Set<Route> routes = route == null ? Set.of() : Set.of(route);
        connections.add(ConnectionPlan.added("(test queue " + connections.size() + ")", from.id(), to.id(), routes));
    }

    private boolean isAtRoot(NodePlan node, NodePlan.Kind kind) {
        return node.kind() == kind && node.groupId().equals(rootId);
    }
}
