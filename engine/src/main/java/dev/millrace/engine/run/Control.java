package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.api.StandaloneService;
import dev.millrace.api.Step;
import dev.millrace.engine.RefusedException;
import dev.millrace.engine.Status;
import dev.millrace.engine.cluster.BalancedPlan;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.engine.cluster.Term;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ServicePlan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Starts and stops steps, and changes the flow under them. One change at a time; the graph can be read meanwhile. */
public final class Control {
    private static final long RETRY_SECONDS = 5;
    private static final long TERMINATE_GRACE_MILLIS = 1000;

    private final Facilities facilities;
    private final Lifecycles lifecycles;
    private final UnaryOperator<Plan> balancing;
    private volatile Graph graph;
    private @Nullable Term term;
    private boolean retryPending;
    private boolean opened;
    private boolean closed;

    public Control(Plan plan, Facilities facilities) {
        this.facilities = facilities;
        this.lifecycles = new Lifecycles(facilities);
        Cluster cluster = facilities.options.cluster();
        this.balancing = cluster == null
                ? UnaryOperator.identity()
                : new BalancedPlan(cluster, id -> graph().node(id).role.shareLimit())::cut;
        this.graph = Graph.of(balancing.apply(plan), facilities);
        lifecycles.adopt(plan.services());
        graph.nodes().forEach(Node::describe);
    }

    public Graph graph() {
        return graph;
    }

    /** @throws StartException if a component cannot start; no data has moved */
    public synchronized void startAll(Set<String> stopped) {
        lifecycles.services().forEach(lifecycles::start);
        units(graph.nodes()).forEach(lifecycles::start);
        for (Node node : graph.nodes()) node.station.wanted = !stopped.contains(node.id());
        open();
    }

    public synchronized void open() {
        if (opened) return;
        opened = true;
        for (Status.Queue orphan : graph.orphans()) {
            String message = orphan.count() + " FlowFiles wait in " + orphan.name() + ": " + orphan.obstacle() + ".";
            facilities.bulletins().post(Severity.WARN, "", "", message);
        }
        graph.circuits.forEach(Circuit::open);
        runWanted();
    }

    public synchronized void start(Collection<String> ids) {
        for (List<Node> unit : units(nodes(ids))) unit.forEach(node -> node.station.wanted = true);
        runWanted();
    }

    /** Completes once the runs in hand have ended, and the steps have let go of their ports, partitions and files. */
    public synchronized CompletableFuture<Void> stop(Collection<String> ids) {
        List<Node> stopping = units(nodes(ids)).stream()
                .flatMap(List::stream)
                .filter(node -> !node.runsAlways())
                .toList();
        stopping.forEach(Node::stop);
        return releaseWhenDone(stopping);
    }

    public synchronized void runOnce(String id) {
        Node node = graph.node(id);
        if (node.isRunning() || !node.canRun()) return;
        if (!tryStart(node.unit())) return;
        for (Link link : node.inputs) {
            if (link.from.role.isReceiver() && link.queue.count() == 0) link.from.runOnce();
        }
        node.runOnce();
        var unused = releaseWhenDone(node.unit());
    }

    public boolean isFinishing(String id) {
        Node node = graph.findNode(id);
        Lane lane = node == null || node.isRunning() ? null : node.lane();
        return lane != null && lane.hasRunsInHand();
    }

    /** Not synchronized: an edit may be waiting for this very step. */
    public void terminate(String id) {
        for (Node node : graph.node(id).unit()) {
            node.stop();
            node.station.terminated = node.renewal.isRenewable();
            node.station.callers.terminate();
            Step step = node.step;
            // A read from a socket ignores interrupts, but not its socket being closed.
            later(TERMINATE_GRACE_MILLIS, () -> {
                if (node.station.callers.anyLingers()) lifecycles.close(step, node.context);
            });
        }
        var unused = releaseWhenDone(graph.node(id).unit());
    }

    public void clearState(String id) {
        Node node = graph.node(id);
        var refusal = new RefusedException(node + " is running. Stop it before you clear its state.");
        if (node.isRunning()) throw refusal;
        // Its instance may remember what its state said.
        releaseWhenDone(node.unit())
                .completeOnTimeout(null, RETRY_SECONDS, TimeUnit.SECONDS)
                .join();
        synchronized (this) {
            if (graph.node(id).isRunning() || node.renewal.isRenewable()) throw refusal;
            node.station.rehome(node.role.needsPrimary() ? term : null);
            NodeState.Edit edit = node.station.state.edit();
            edit.clear();
            edit.commit();
        }
    }

    /** Does something to a queue, with no edit of the flow in between. */
    public synchronized <T> T withGraph(Function<Graph, T> action) {
        return action.apply(graph);
    }

    /** Runs the primary's steps under a term, or with null no longer. */
    public synchronized void setTerm(@Nullable Term next) {
        term = next;
        List<Node> ending = units(graph.nodes()).stream()
                .filter(unit -> unit.stream().anyMatch(node -> node.station.term != null && node.station.started))
                .flatMap(List::stream)
                .toList();
        ending.forEach(Node::suspend);
        if (!ending.isEmpty() && !closed) {
            var unused = releaseWhenDone(ending);
        }
        runWanted();
    }

    /** What the journal holds for a step or, for one of the primary's on the primary, what the cluster does. */
    public synchronized Map<String, String> state(String id) {
        Node node = graph.findNode(id);
        if (node == null || !node.role.needsPrimary()) return facilities.store().state(id);
        return term == null ? Map.of() : term.state(id);
    }

    /**
     * @param leavesOrphans whether a queue that holds data may lose its connection
     * @throws RefusedException if data would be stranded, or a run does not end
     */
    public synchronized void apply(Plan plan, boolean leavesOrphans) throws InterruptedException {
        if (closed) throw new RefusedException("Millrace is shutting down.");
        Graph before = graph;
        Graph after = before.revised(balancing.apply(plan));
        List<Circuit> outgoing = without(before.circuits, after.circuits);
        if (!leavesOrphans) refuseStranding(outgoing, after);
        try (var pause = new Pause(outgoing)) {
            pause.await(facilities.workers);
            if (!leavesOrphans) refuseStranding(outgoing, after);
            for (Circuit circuit : outgoing) circuit.close();
        }
        for (Circuit circuit : outgoing) handOver(circuit, after);
        lifecycles.adopt(plan.services());
        List<Circuit> incoming = without(after.circuits, before.circuits);
        incoming.forEach(circuit -> circuit.nodes.forEach(Node::describe));
        graph = after;
        if (opened) incoming.forEach(Circuit::open);
        runWanted();
    }

    /** Finishes the runs in hand, then closes the components. */
    public synchronized void close() throws InterruptedException {
        if (closed) return;
        closed = true;
        graph.lanes().forEach(Lane::beginClosing);
        for (Circuit circuit : graph.circuits) circuit.close();
        lifecycles.close(List.copyOf(graph.nodes()));
        lifecycles.adopt(List.of());
    }

    /** Closes the steps that the next graph does not carry on, and those that were stopped meanwhile. */
    private void handOver(Circuit circuit, Graph after) {
        var ending = new ArrayList<Node>();
        for (List<Node> unit : units(circuit.nodes)) {
            boolean restarts = !isWanted(unit) || unit.stream().anyMatch(each -> each.renewal.isSpent());
            for (Node node : unit) {
                Node next = after.findNode(node.id());
                if (next == null) {
                    node.stop();
                } else if (next.renewal.succeeds(node) && !restarts && next.canRun()) {
                    next.carryOn(node);
                    continue;
                } else if (next.renewal.succeeds(node) && node.station.started) {
                    next.renewal.renewStep();
                }
                ending.add(node);
            }
        }
        lifecycles.close(ending);
    }

    private void refuseStranding(List<Circuit> outgoing, Graph after) {
        for (Circuit circuit : outgoing) {
            for (Link link : circuit.links) {
                Link next = after.findLink(link.plan.id());
                long count = link.queue.count();
                if (count == 0 || link.isStateless() || (next != null && !next.isStateless())) continue;
                throw new RefusedException(
                        "The queue " + link + " holds " + count + (count == 1 ? " FlowFile" : " FlowFiles")
                                + ", so it cannot " + (next == null ? "be removed" : "become part of a stateless group")
                                + ". Let it drain, or empty it.");
            }
        }
    }

    /** Runs all that is meant to run and can. Sources go last, so that their first data finds the way open. */
    private void runWanted() {
        if (!opened || closed) return;
        for (ServicePlan service : lifecycles.services()) {
            if (service.service() instanceof StandaloneService) attempt(() -> lifecycles.start(service), service.id());
        }
        for (List<Node> unit : units(graph.nodes()).reversed()) {
            if (!isWanted(unit)
                    || unit.stream().allMatch(node -> node.isRunning() || !node.canRun())
                    || !tryStart(unit)) continue;
            unit.reversed().forEach(Node::run);
        }
        graph.wakeAll();
    }

    private boolean tryStart(List<Node> unit) {
        if (isTerminated(unit) || (term == null && unit.stream().anyMatch(each -> each.role.needsPrimary())))
            return false;
        for (Node node : unit) node.station.rehome(node.role.needsPrimary() ? term : null);
        boolean wasStarted = unit.stream().allMatch(node -> node.station.started);
        String failure = attempt(() -> lifecycles.start(unit), unit.getFirst().id());
        if (failure != null || !wasStarted) unit.forEach(node -> node.trouble = failure);
        return failure == null;
    }

    /** Returns why it failed, if it did; it is then tried again in a while. */
    private @Nullable String attempt(Runnable start, String id) {
        try {
            start.run();
            return null;
        } catch (RuntimeException e) {
            String reason = Causes.describe(e);
            facilities.bulletins().post(Severity.ERROR, id, "", reason);
            if (!retryPending) later(TimeUnit.SECONDS.toMillis(RETRY_SECONDS), this::retry);
            retryPending = true;
            return reason;
        }
    }

    private synchronized void retry() {
        retryPending = false;
        runWanted();
    }

    private CompletableFuture<Void> releaseWhenDone(List<Node> stopped) {
        Graph current = graph;
        List<Lane> lanes = stopped.stream()
                .map(current::circuitOf)
                .distinct()
                .flatMap(circuit -> circuit.lanes().stream())
                .toList();
        var starts = new LinkedHashMap<List<Node>, Long>();
        units(stopped).forEach(unit -> starts.put(unit, starts(unit)));
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        for (Lane lane : lanes) lane.awaitRunsInHand();
                        starts.forEach(this::release);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    }
                    graph.wakeAll();
                },
                facilities.workers);
    }

    /** Puts new instances in the place of stopped steps, unless they have been started or replaced meanwhile. */
    private synchronized void release(List<Node> unit, long starts) {
        Node first = unit.getFirst();
        if (closed || !first.equals(graph.findNode(first.id())) || starts(unit) != starts) return;
        if (unit.stream().anyMatch(node -> node.isBusy() || node.station.callers.count() > 0)) {
            later(SourceLane.PAUSE_MILLIS, () -> release(unit, starts));
            return;
        }
        List<Node> renewable =
                unit.stream().filter(each -> each.renewal.isRenewable()).toList();
        try {
            for (Node node : renewable) node.renewal.closeSourceLane();
        } catch (InterruptedException e) {
            facilities.fatal().complete(e);
        }
        lifecycles.close(renewable);
        renewable.forEach(each -> each.renewal.renew());
        if (isWanted(unit)) runWanted();
    }

    private void later(long millis, Runnable task) {
        var unused = facilities.timer.schedule(() -> facilities.workers.execute(task), millis, TimeUnit.MILLISECONDS);
    }

    private List<Node> nodes(Collection<String> ids) {
        return ids.stream().map(graph::node).toList();
    }

    private static long starts(List<Node> unit) {
        return unit.stream().mapToLong(node -> node.station.starts.get()).sum();
    }

    private static boolean isTerminated(List<Node> unit) {
        return unit.stream().anyMatch(node -> node.station.terminated);
    }

    private static boolean isWanted(List<Node> unit) {
        return unit.stream().anyMatch(node -> node.station.wanted || node.runsAlways());
    }

    private static List<List<Node>> units(Collection<Node> nodes) {
        var byLeader = new LinkedHashMap<Object, List<Node>>();
        for (Node node : nodes)
            byLeader.computeIfAbsent(Objects.requireNonNullElse(node.scope(), node), first -> node.unit());
        return List.copyOf(byLeader.values());
    }

    private static List<Circuit> without(List<Circuit> all, List<Circuit> others) {
        var left = new LinkedHashSet<>(all);
        left.removeAll(new HashSet<>(others));
        return List.copyOf(left);
    }
}
