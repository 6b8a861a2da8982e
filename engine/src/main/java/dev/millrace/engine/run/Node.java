package dev.millrace.engine.run;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Gatherer;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Sink;
import dev.millrace.api.Source;
import dev.millrace.api.Step;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.plan.NodePlan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A step, port or funnel while it runs. */
public final class Node {
    final Facilities facilities;
    final NodePlan plan;
    final LiveGroup group;
    final Step step;
    final List<Link> inputs = new ArrayList<>();
    final List<Link> outputs = new ArrayList<>();
    final NodeState state;
    final NodeTotals totals = new NodeTotals();
    final ComponentContext context;
    final Purity purity;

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

    private final Map<Route, List<Link>> routes = new HashMap<>();
    private @Nullable Lane lane;
    private volatile boolean running;
    private volatile long yieldsUntil;

    Node(Facilities facilities, NodePlan plan, LiveGroup group, Step step) {
        this.facilities = facilities;
        this.plan = plan;
        this.group = group;
        this.step = step;
        this.state = new NodeState(facilities.store(), plan.id());
        String path = plan.kind() == NodePlan.Kind.PROCESSOR ? plan.path() + " (" + plan.type() + ")" : plan.path();
        this.context = new ComponentContext(
                facilities, plan.id(), path, plan.scheduling().bulletinLevel());
        this.purity = step instanceof Processor processor
                ? processor.purity()
                : step instanceof Gatherer ? Purity.PURE : Purity.EFFECT;
        this.tasks = new Semaphore(concurrency(), true);
        step.routes().forEach(route -> routes.put(route, new ArrayList<>()));
    }

    public String id() {
        return plan.id();
    }

    public Step step() {
        return step;
    }

    public Context context() {
        return context;
    }

    public void setRunning(boolean run) {
        running = run && canRun();
    }

    public void runOnce() {
        if (lane != null && canRun() && !running) lane.fireOnce();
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

    void attach(Lane own) {
        lane = own;
        context.attach(own);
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
        return plan.enabled() && !isDeadEnd();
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
        LiveGroup scope = scope();
        for (Link link : scope == null ? outputs : scope.exits) {
            if (link.isFull()) return link;
        }
        return null;
    }

    /** Why it takes no input, where that will not change by itself. */
    @Nullable
    String blockage() {
        if (!plan.enabled()) return this + " is disabled";
        if (isDeadEnd())
            return this + " leads nowhere" + (isRootExit() ? "; --dump DIR writes out what reaches it" : "");
        if (!running) return this + " is stopped";
        Link full = backPressure();
        if (full != null) return "the queue " + full + " is full";
        Gate gate = gate();
        return gate != null && gate.holds(this) ? "the group " + group.plan.path() + " has a batch in hand" : null;
    }

    /** The gate that this port is part of. */
    @Nullable
    Gate gate() {
        Gate gate = group.gate;
        boolean gated = plan.kind() == NodePlan.Kind.INPUT_PORT || (isExit() && group.plan.batchOutput());
        return gated ? gate : null;
    }

    private boolean takesInput() {
        boolean otherShape = step instanceof Processor || step instanceof Sink || step instanceof Gatherer;
        return otherShape && inputs.stream().anyMatch(link -> link.from != this);
    }

    private boolean isDeadEnd() {
        return step instanceof Relay && outputs.isEmpty();
    }
}
