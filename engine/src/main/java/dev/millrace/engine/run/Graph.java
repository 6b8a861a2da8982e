package dev.millrace.engine.run;

import dev.millrace.api.Gatherer;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.api.Transaction;
import dev.millrace.api.TransactionalSink;
import dev.millrace.engine.Status;
import dev.millrace.engine.store.StoredQueue;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.plan.Plan;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The nodes and connections of a plan, wired together. */
public final class Graph {
    private final Facilities facilities;
    private final Map<String, LiveGroup> groups = new LinkedHashMap<>();
    private final Map<String, Node> nodesById = new LinkedHashMap<>();
    private final Map<String, Link> links = new LinkedHashMap<>();
    private final List<Node> nodes;
    private final List<Lane> lanes = new ArrayList<>();

    public Graph(Plan plan, Facilities facilities) {
        this.facilities = facilities;
        for (GroupPlan group : plan.groups()) {
            LiveGroup parent = group.parentId() == null ? null : groups.get(group.parentId());
            groups.put(group.id(), new LiveGroup(group, parent, facilities.store()));
        }
        plan.nodes().forEach(this::addNode);
        plan.connections().forEach(this::addLink);
        nodes = Ranking.rank(nodesById.values());
        nodes.forEach(this::addLane);
    }

    /** Upstream first. */
    public List<Node> nodes() {
        return nodes;
    }

    public Node node(String id) {
        return find(nodesById, id, "step");
    }

    public Link link(String id) {
        return find(links, id, "connection");
    }

    /** The nodes that start and stop together with this one. */
    public List<Node> unit(String id) {
        LiveGroup scope = node(id).scope();
        return scope == null ? List.of(node(id)) : scope.nodes;
    }

    /** Ties each exactly-once group's sinks to its source. */
    public List<Transaction> joinTransactions() {
        var transactions = new ArrayList<Transaction>();
        for (LiveGroup group : groups.values()) {
            GroupPlan.Stateless stateless = group.plan.stateless();
            String sourceId = stateless == null ? null : stateless.transactionSource();
            if (stateless == null || sourceId == null) continue;
            var sinks = new ArrayList<TransactionalSink<?>>();
            stateless.transactionSinks().forEach(id -> sinks.add((TransactionalSink<?>) node(id).step));
            group.transaction = sinks.getFirst().join((Source<?>) node(sourceId).step, sinks);
            transactions.add(group.transaction);
        }
        return transactions;
    }

    public void open() {
        for (Status.Queue orphan : orphans()) {
            String message = orphan.count() + " FlowFiles wait in " + orphan.name() + ": " + orphan.obstacle() + ".";
            facilities.bulletins().post(Severity.WARN, "", "", message);
        }
        lanes.reversed().forEach(Lane::open);
    }

    public void wakeAll() {
        lanes.forEach(Lane::wake);
    }

    public void awaitRunsInHand() throws InterruptedException {
        for (Lane lane : lanes) lane.awaitRunsInHand();
        wakeAll();
    }

    /** Takes no more, and returns once the runs in hand have ended and their sources know. */
    public void close() throws InterruptedIOException {
        lanes.forEach(Lane::beginClosing);
        try {
            for (Lane lane : lanes) lane.awaitClosed();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while the runs in hand were finishing");
        }
    }

    public Status status() {
        var queues = new ArrayList<Status.Queue>();
        for (Link link : links.values()) {
            StoredQueue stored = link.queue.stored;
            if (link.isStateless()) continue;
            String obstacle = stored.count() == 0 ? null : obstacle(link);
            queues.add(new Status.Queue(stored.id(), link.toString(), stored.count(), stored.bytes(), obstacle));
        }
        queues.addAll(orphans());
        var steps = nodes.stream().map(node -> node.totals.status(node)).toList();
        return new Status(steps, queues, new TreeMap<>(facilities.counters));
    }

    List<Lane> lanes() {
        return lanes;
    }

    Collection<Link> links() {
        return links.values();
    }

    private static @Nullable String obstacle(Link link) {
        String blockage = link.to.blockage();
        if (blockage != null) return blockage;
        String trouble = link.trouble();
        if (trouble != null) return link.to + " is failing: " + trouble.replaceFirst("\\.$", "");
        if (link.queue.binnedCount() > 0) return link.to + " waits for the rest of a bin";
        return null;
    }

    /** Stored queues that nothing in this flow takes from. They are kept. */
    private List<Status.Queue> orphans() {
        var orphans = new ArrayList<Status.Queue>();
        for (StoredQueue stored : facilities.store().queues()) {
            Link link = links.get(stored.id());
            if (stored.count() == 0 || (link != null && !link.isStateless())) continue;
            String name = link == null ? "the queue " + stored.id() : link.toString();
            String why = link == null ? "this flow has no such connection" : "its group has become stateless";
            String advice = "; run the flow that queued them to take them on";
            orphans.add(new Status.Queue(stored.id(), name, stored.count(), stored.bytes(), why + advice));
        }
        return orphans;
    }

    private void addNode(NodePlan plan) {
        LiveGroup group = find(groups, plan.groupId(), "group");
        Step step = plan.step();
        if (group.parent == null && plan.kind() == NodePlan.Kind.INPUT_PORT) {
            step = facilities.options.feeds().get(plan.name());
        } else if (group.isRootExit(plan)) {
            step = facilities.options.drains().get(plan.name());
        }
        var node = new Node(facilities, plan, group, step != null ? step : new Relay());
        nodesById.put(plan.id(), node);
        group.lineage().forEach(around -> around.nodes.add(node));
    }

    private void addLink(ConnectionPlan plan) {
        var link = new Link(plan, node(plan.fromId()), node(plan.toId()));
        links.put(plan.id(), link);
        link.from.connect(link);
        link.to.inputs.add(link);
        LiveGroup owner = link.owner();
        if (owner != null) owner.lineage().forEach(around -> around.links.add(link));
        LiveGroup scope = link.from.scope();
        if (scope != null && !link.isStateless()) scope.exits.add(link);
    }

    private void addLane(Node node) {
        Lane lane;
        if (node.isSource()) lane = new SourceLane<>(node, (Source<?>) node.step);
        else if (node.inputs.stream().allMatch(Link::isStateless)) return;
        else if (node.step instanceof Gatherer gatherer) lane = new BinLane(node, gatherer);
        else lane = new QueueLane(node);
        node.attach(lane);
        lanes.add(lane);
    }

    private static <T> T find(Map<String, T> all, String id, String kind) {
        T found = all.get(id);
        if (found == null) throw new IllegalArgumentException("The flow has no " + kind + " with the id " + id);
        return found;
    }
}
