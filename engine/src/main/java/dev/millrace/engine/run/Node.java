package dev.millrace.engine.run;

import dev.millrace.api.FlowFileId;
import dev.millrace.api.Gatherer;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.GroupPlan;
import dev.millrace.flow.plan.NodePlan;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A step, port or funnel while it runs: its wiring, and whether it may take data now. */
final class Node {
    final Facilities facilities;
    final NodePlan plan;
    final LiveGroup group;
    final Station station;
    final List<Link> inputs = new ArrayList<>();
    final List<Link> outputs = new ArrayList<>();
    final ComponentContext context;
    final Purity purity;
    final Renewal renewal = new Renewal(this);
    final ClusterRole role = new ClusterRole(this);

    /** Bounds the calls of a step that is not pure. */
    final Semaphore tasks;

    /** How many more FlowFiles to take singly, to find the one that made a batch throw. */
    final AtomicInteger suspects = new AtomicInteger();

    /** Retries so far of FlowFiles that keep their place while the whole step waits. */
    final Map<FlowFileId, Integer> yieldingRetries = new ConcurrentHashMap<>();

    /** Upstream before downstream, but for back edges. */
    int rank;

    /** Why its last call failed; null once one succeeds. */
    volatile @Nullable String trouble;

    /** A new instance takes its place when it has been closed. */
    volatile Step step;

    private final Map<Route, List<Link>> routes = new HashMap<>();
    private volatile @Nullable Lane lane;
    private volatile @Nullable List<Link> downstream;
    private volatile boolean running;
    private volatile long yieldsUntil;

    Node(Facilities facilities, Station station, NodePlan plan, LiveGroup group, Step step) {
        this.facilities = facilities;
        this.plan = plan;
        this.group = group;
        this.step = step;
        this.station = station;
        this.context = station.context;
        this.purity = step instanceof Processor processor
                ? processor.purity()
                : step instanceof Gatherer ? Purity.PURE : Purity.EFFECT;
        this.tasks = new Semaphore(concurrency(), true);
        step.routes().forEach(route -> routes.put(route, new ArrayList<>()));
    }

    String id() {
        return plan.id();
    }

    void run() {
        station.wanted = true;
        if (!canRun()) return;
        station.starts.incrementAndGet();
        station.timetable.follow(plan.scheduling().timing(), isSource());
        running = true;
    }

    void stop() {
        station.wanted = running = false;
        trouble = null;
        Lane own = lane;
        if (own != null) own.cancelFiringOnce();
        station.timetable.reset();
    }

    void runOnce() {
        station.starts.incrementAndGet();
        Lane own = lane;
        if (own != null) own.fireOnce();
    }

    @Override
    public String toString() {
        return context.path();
    }

    void connect(Link link) {
        outputs.add(link);
        Set<Route> selected = plan.kind() == NodePlan.Kind.PROCESSOR ? link.plan.routes() : Set.of(EngineOptions.PORT);
        selected.forEach(route ->
                routes.computeIfAbsent(route, unknown -> new ArrayList<>()).add(link));
    }

    /** Names it in messages as its plan does. */
    void describe() {
        String path = plan.kind() == NodePlan.Kind.PROCESSOR ? plan.path() + " (" + plan.type() + ")" : plan.path();
        Host host = Host.of(this);
        context.describe(path, plan.scheduling().bulletinLevel());
        context.showOn(host == null ? id() : host.node().id());
        LiveGroup scope = scope();
        GroupPlan.Stateless stateless = scope == null ? null : scope.plan.stateless();
        context.deadLetterTopic = stateless == null ? null : stateless.deadLetterTopic();
    }

    /** Gives it its lane, once it is wired. */
    void install() {
        if (isSource()) lane = new SourceLane<>(this, (Source<?>) step);
        else if (inputs.stream().allMatch(Link::isStateless)) lane = null;
        else if (step instanceof Gatherer gatherer) lane = new BinLane(this, gatherer);
        else lane = new QueueLane(this);
        context.attach(lane);
    }

    /** Goes on from where the node that it succeeds has stopped. */
    void carryOn(Node earlier) {
        trouble = earlier.trouble;
        yieldsUntil = earlier.yieldsUntil;
        yieldingRetries.putAll(earlier.yieldingRetries);
        LiveGroup scope = scope();
        LiveGroup earlierScope = earlier.scope();
        if (scope != null && earlierScope != null && scope.transactionMembers().contains(this))
            scope.transaction = earlierScope.transaction;
    }

    /** The nodes that start and stop together with this one. */
    List<Node> unit() {
        LiveGroup scope = scope();
        return scope == null
                ? List.of(this)
                : scope.nodes.stream().filter(node -> node.scope() != null).toList();
    }

    /** As in NiFi, a funnel cannot be stopped; nor can the ends of a balanced connection. */
    boolean runsAlways() {
        return (plan.kind() == NodePlan.Kind.FUNNEL && scope() == null)
                || plan.type().equals(NodePlan.BALANCING);
    }

    /** The connections that its data can reach. */
    List<Link> downstream() {
        List<Link> links = downstream;
        if (links != null) return links;
        links = new ArrayList<>();
        var seen = new HashSet<>(Set.of(this));
        for (var unvisited = new ArrayDeque<>(seen); !unvisited.isEmpty(); ) {
            for (Link link : unvisited.pop().outputs) {
                links.add(link);
                if (seen.add(link.to)) unvisited.push(link.to);
            }
        }
        downstream = links;
        return links;
    }

    /** Ends its part as the primary. It is still meant to run, but as a new instance, on the state of the next term. */
    void suspend() {
        running = false;
        station.terminated = renewal.isRenewable();
    }

    boolean isBusy() {
        Lane own = lane;
        return own != null && own.isBusy();
    }

    /** Whether it is stopped, but has work in hand still. */
    boolean isStopping() {
        Lane own = lane;
        return !running && own != null && own.hasRunsInHand();
    }

    /** What starts runs here. Only a stateless group's inner steps have none. */
    @Nullable
    Lane lane() {
        return lane;
    }

    /** The connections of a route; none if it is auto-terminated. */
    List<Link> links(Route route) {
        List<Link> links = routes.get(route);
        if (links == null) throw new IllegalArgumentException("The step has no route \"" + route + "\"");
        return links;
    }

    boolean isRunning() {
        return running;
    }

    boolean canRun() {
        return plan.enabled() && plan.valid() && !isDeadEnd();
    }

    boolean isSource() {
        return step instanceof Source && (inputs.isEmpty() || !takesInput());
    }

    boolean isRootExit() {
        return group.isRootExit(plan);
    }

    boolean isExit() {
        return plan.kind() == NodePlan.Kind.OUTPUT_PORT || plan.kind() == NodePlan.Kind.FAILURE_PORT;
    }

    /** The stateless group whose runs it is part of. What leaves the root has left the run. */
    @Nullable
    LiveGroup scope() {
        return isRootExit() ? null : group.scope;
    }

    int concurrency() {
        return purity == Purity.EFFECT ? plan.scheduling().concurrentTasks() : 1;
    }

    /** The most FlowFiles for one call. */
    int callLimit() {
        var retry = plan.scheduling().retry();
        if (facilities.isOn(EngineOptions.TestSwitch.SINGLE_BATCHES) || suspects.get() > 0) return 1;
        if (retry.yields() && !retry.routes().isEmpty()) return 1;
        if (step instanceof Sink<?> sink) return sink.batchLimit();
        return step instanceof Processor processor ? processor.batchLimit() : Integer.MAX_VALUE;
    }

    /** The most FlowFiles for one run: what a crash may repeat. */
    long runLimit() {
        return purity == Purity.EFFECT ? (long) callLimit() * concurrency() : Long.MAX_VALUE;
    }

    /** How many more FlowFiles it may send before a queue that they would rest in is full. */
    long room() {
        if (avoidsFullRoutes())
            return routes.values().stream().mapToLong(Link::room).max().orElseThrow();
        long room = Long.MAX_VALUE;
        for (Link link : outputs) room = Math.min(room, link.room());
        return room;
    }

    long yieldsUntil() {
        return yieldsUntil;
    }

    void yieldFor(Duration time) {
        yieldsUntil = facilities.now() + time.toMillis();
    }

    void backOff() {
        yieldFor(plan.scheduling().yieldTime());
    }

    /** Notes and reports that a call failed. */
    void failed(Throwable cause, String whereTheDataIs) {
        String reason = Causes.describe(cause);
        trouble = reason;
        context.report(Severity.ERROR, (reason + " " + whereTheDataIs).strip());
        stopIfMisconfigured(cause);
    }

    void stopIfMisconfigured(Throwable cause) {
        if (!(cause instanceof MisconfiguredException)) return;
        LiveGroup scope = scope();
        String reason = trouble;
        for (Node node : scope == null ? List.of(this) : scope.nodes) node.stop();
        trouble = reason;
        context.report(Severity.ERROR, "It has been stopped, since trying again cannot help. No data is lost.");
        facilities.gaveUp().complete(this + " cannot go on. " + reason);
    }

    /** A call failed through no fault of its data, which keeps its place while the step waits. */
    void setBack(Throwable cause) {
        if (cause instanceof Attempt.Held) return;
        failed(cause, "The data waits in its queue.");
        backOff();
    }

    void succeeded(int count) {
        if (trouble != null && scope() == null) trouble = null;
        if (suspects.get() > 0) suspects.updateAndGet(left -> Math.max(0, left - count));
    }

    /** Whether a run may carry data into it now, leaving back pressure aside. */
    boolean isOpen() {
        return running && !isYielding();
    }

    boolean isYielding() {
        return yieldsUntil != 0 && yieldsUntil > facilities.now();
    }

    /** The full queue that keeps it, or its stateless group, from running. */
    @Nullable
    Link backPressure() {
        if (avoidsFullRoutes()
                && routes.values().stream().anyMatch(links -> links.stream().noneMatch(Link::isFull))) {
            return null;
        }
        LiveGroup scope = scope();
        for (Link link : scope == null ? outputs : scope.exits) {
            if (link.isFull()) return link;
        }
        return null;
    }

    /** The gate that this port is part of. */
    @Nullable
    Gate gate() {
        Gate gate = group.gate;
        boolean gated = plan.kind() == NodePlan.Kind.INPUT_PORT || (isExit() && group.plan.batchOutput());
        return gated ? gate : null;
    }

    private boolean avoidsFullRoutes() {
        return step instanceof Processor processor && processor.avoidsFullRoutes() && scope() == null;
    }

    private boolean takesInput() {
        boolean otherShape = step instanceof Processor || step instanceof Sink || step instanceof Gatherer;
        return otherShape && inputs.stream().anyMatch(link -> link.from != this);
    }

    boolean isDeadEnd() {
        return plan.kind() != NodePlan.Kind.PROCESSOR && step instanceof Relay && outputs.isEmpty();
    }
}
