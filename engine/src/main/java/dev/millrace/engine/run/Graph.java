package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Status;
import dev.millrace.engine.store.StoredQueue;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.StatelessHost;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The circuits of one version of a flow. An edit makes another graph, which shares those that it leaves alone. */
public final class Graph {
    final List<Circuit> circuits;
    private final Facilities facilities;
    private final Map<String, Node> nodes = new LinkedHashMap<>();
    private final Map<String, Link> links = new LinkedHashMap<>();
    private final Map<String, Circuit> circuitsByNode = new HashMap<>();
    private final boolean blank;

    private Graph(Facilities facilities, List<Circuit> circuits, boolean blank) {
        this.facilities = facilities;
        this.circuits = circuits;
        this.blank = blank;
        for (Circuit circuit : circuits) {
            circuit.links.forEach(link -> links.put(link.plan.id(), link));
            for (Node node : circuit.nodes) {
                nodes.put(node.id(), node);
                circuitsByNode.put(node.id(), circuit);
            }
        }
    }

    static Graph of(Plan plan, Facilities facilities) {
        return new Graph(facilities, List.of(), true).revised(plan);
    }

    Graph revised(Plan plan) {
        var next = new ArrayList<Circuit>();
        for (Layout layout : Layout.of(plan)) {
            Circuit current = circuitsByNode.get(layout.nodes().getFirst().id());
            next.add(
                    current != null && current.layout.equals(layout) ? current : new Circuit(layout, facilities, this));
        }
        return new Graph(facilities, next, false);
    }

    public Link link(String id) {
        Link link = links.get(id);
        if (link == null) throw new IllegalArgumentException("The flow has no connection with the id " + id);
        return link;
    }

    public void wakeAll() {
        lanes().forEach(Lane::wake);
    }

    public Status status() {
        var queues = new ArrayList<Status.Queue>();
        for (Link link : links.values()) queues.add(link.status());
        queues.removeIf(queue -> link(queue.id()).isStateless() && queue.count() > 0);
        queues.addAll(orphans());
        var steps = nodes.values().stream()
                .map(node ->
                        node.step instanceof StatelessHost ? new Host(node).status() : node.station.totals.status(node))
                .toList();
        return new Status(steps, queues, new TreeMap<>(facilities.counters));
    }

    /** Whether it stands for no flow yet. */
    boolean isBlank() {
        return blank;
    }

    Node node(String id) {
        Node node = nodes.get(id);
        if (node == null) throw new IllegalArgumentException("The flow has no step with the id " + id);
        return node;
    }

    @Nullable
    Node findNode(String id) {
        return nodes.get(id);
    }

    @Nullable
    Link findLink(String id) {
        return links.get(id);
    }

    Circuit circuitOf(Node node) {
        return requireNonNull(circuitsByNode.get(node.id()));
    }

    /** Upstream first. */
    Collection<Node> nodes() {
        return nodes.values();
    }

    Collection<Link> links() {
        return links.values();
    }

    List<Lane> lanes() {
        return circuits.stream().flatMap(circuit -> circuit.lanes().stream()).toList();
    }

    /** Stored queues that nothing in this flow takes from. They are kept. */
    List<Status.Queue> orphans() {
        var orphans = new ArrayList<Status.Queue>();
        for (StoredQueue stored : facilities.store().queues()) {
            Link link = links.get(stored.id());
            if (stored.count() == 0 || (link != null && !link.isStateless())) continue;
            String name = link == null ? "the queue " + stored.id() : link.toString();
            String why = link == null ? "this flow has no such connection" : "its group has become stateless";
            String advice = "; run the flow that queued them to take them on";
            orphans.add(
                    new Status.Queue(stored.id(), name, stored.count(), stored.bytes(), why + advice, 0, null, null));
        }
        return orphans;
    }
}
