package dev.millrace.flow.lint;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.check.Review;
import dev.millrace.flow.check.Topology;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.NodePlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A flow as the rules walk it, across groups, with what they have found. */
final class Graph {
    private final Review review;
    private final Topology topology;
    private final Map<String, Box> boxes = new LinkedHashMap<>();
    private final List<Finding> findings = new ArrayList<>();

    Graph(Review review) {
        this.review = review;
        this.topology = new Topology(review.draft());
        for (NodePlan node : review.draft().nodes()) {
            if (node.enabled() && review.elements().get(node.id()) instanceof ProcessorSpec spec)
                boxes.put(node.id(), new Box(node, spec));
        }
    }

    Topology topology() {
        return topology;
    }

    Collection<Box> boxes() {
        return boxes.values();
    }

    List<ConnectionPlan> connections() {
        return review.draft().connections();
    }

    List<Finding> findings() {
        return findings;
    }

    Connection written(ConnectionPlan connection) {
        return (Connection) requireNonNull(review.elements().get(connection.id()));
    }

    /** Whether the node is a port or a funnel, through which data goes unchanged. */
    boolean isPassage(String id) {
        return topology.node(id).kind() != NodePlan.Kind.PROCESSOR;
    }

    Optional<Box> box(String id) {
        return Optional.ofNullable(boxes.get(id));
    }

    /** The connections, and those before them for as long as the test lets the walk go past a connection's start. */
    List<ConnectionPlan> back(List<ConnectionPlan> start, Predicate<ConnectionPlan> goesOn) {
        return walk(start, goesOn, connection -> topology.entering(topology.node(connection.fromId())));
    }

    /** As {@link #back}, with the data. */
    List<ConnectionPlan> forward(List<ConnectionPlan> start, Predicate<ConnectionPlan> goesOn) {
        return walk(start, goesOn, connection -> topology.leaving(topology.node(connection.toId())));
    }

    /** The connections, and those that lead to them through ports and funnels. */
    List<ConnectionPlan> approaches(List<ConnectionPlan> start) {
        return back(start, connection -> isPassage(connection.fromId()));
    }

    /** The processors whose output the connections carry. */
    List<Box> producers(List<ConnectionPlan> start) {
        return approaches(start).stream()
                .flatMap(connection -> box(connection.fromId()).stream())
                .toList();
    }

    void report(Rule rule, Box box, @Nullable String property, String found) {
        PropertyValue value = box.spec().configuration().properties().get(property);
        Location location = (value == null ? Location.NOWHERE : value.location())
                .or(box.spec().header().location());
        findings.add(rule.at(
                location,
                box.node().path() + " (" + box.node().type() + ")",
                box.node().id(),
                property,
                found));
    }

    void report(Rule rule, ConnectionPlan connection, String found) {
        String subject = topology.node(connection.fromId()).path() + ", connection to \""
                + topology.node(connection.toId()).name() + "\"";
        findings.add(rule.at(written(connection).header().location(), subject, connection.id(), null, found));
    }

    private static List<ConnectionPlan> walk(
            List<ConnectionPlan> start,
            Predicate<ConnectionPlan> goesOn,
            Function<ConnectionPlan, List<ConnectionPlan>> neighbours) {
        var reached = new ArrayList<>(start);
        var seen = new HashSet<String>();
        for (ConnectionPlan connection : start) seen.add(connection.id());
        for (int i = 0; i < reached.size(); i++) {
            if (!goesOn.test(reached.get(i))) continue;
            for (ConnectionPlan next : neighbours.apply(reached.get(i))) {
                if (seen.add(next.id())) reached.add(next);
            }
        }
        return reached;
    }
}
