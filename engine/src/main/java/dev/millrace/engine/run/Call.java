package dev.millrace.engine.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Gatherer;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Trace;
import dev.millrace.engine.store.Scratch;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One call of one step: takes what it produces, and keeps the books on it. */
final class Call implements Output, AutoCloseable {
    private static final int BULLETINS = 10;

    final Node node;
    final Trace trace;
    long failed;
    long bytesIn;
    long bytesOut;
    long nanos;

    /** How many FlowFiles left the flow here. */
    long ended;

    /** What a source's schedule puts on the FlowFiles that it creates. */
    Map<String, String> firingAttributes = Map.of();

    /** Why the step has left the last of its inputs, if it has. */
    @Nullable
    OutageException outage;

    private final Facilities facilities;
    private final @Nullable Link from;
    private final Inputs inputs;
    private final Retries retries;
    private final Scratch scratch;
    private final long started = System.nanoTime();
    private final long now;
    private final FlowFileId firstId = FlowFileId.next();
    private final BitSet newSent = new BitSet();
    private final List<Outlet> outlets = new ArrayList<>(2);
    private final Map<Destination, Parcel> parcels = new LinkedHashMap<>();
    private final Set<FlowFileId> created = new HashSet<>();
    private final Aftermath aftermath;
    private NodeState.@Nullable Edit state;
    private long reserved;
    private int kept;

    interface Body {
        void call(Output out) throws IOException;
    }

    private record Destination(Link link, Duration delay, int attempts) {}

    /** A route, with or without a penalty, as this call has used it. */
    private static final class Outlet {
        final Route route;
        final boolean penalized;
        final List<Parcel> parcels = new ArrayList<>(1);
        boolean rests;
        long count;

        Outlet(Route route, boolean penalized) {
            this.route = route;
            this.penalized = penalized;
        }
    }

    /**
     * @param from the connection that the inputs came by; null for a source
     * @param attempts how often inputs have been retried, if they have
     */
    Call(Node node, @Nullable Link from, List<FlowFile> inputs, Map<FlowFileId, Integer> attempts) {
        this.node = node;
        this.facilities = node.facilities;
        this.from = from;
        this.aftermath = new Aftermath(node);
        this.inputs = new Inputs(inputs);
        this.retries = new Retries(node, attempts);
        this.scratch = facilities.store().scratch();
        this.now = facilities.now();
        this.trace = facilities.provenance().trace(node.id(), now, node.group.plan.keepAllContent());
    }

    /** Calls the step. Returns null if the call's one input is to be retried in its place. */
    static @Nullable Call make(
            Node node, @Nullable Link from, List<FlowFile> inputs, Map<FlowFileId, Integer> attempts, Body body)
            throws IOException {
        var call = new Call(node, from, inputs, attempts);
        boolean completed = false;
        try {
            node.station.callers.run(() -> {
                body.call(call);
                return call;
            });
            completed = call.complete();
            node.succeeded(inputs.size());
            return completed ? call : null;
        } finally {
            if (!completed) call.close();
        }
    }

    @Override
    public ContentWriter newContent(long expectedSize) {
        return scratch.newContent(expectedSize, this::reserve);
    }

    @Override
    public boolean reserve(long bytes) {
        Memory memory = facilities.memory;
        if (reserved + bytes > memory.share() || memory.isSpent()) return false;
        memory.charge(bytes);
        reserved += bytes;
        return true;
    }

    @Override
    public FlowFile create(Content content) {
        FlowFile file = FlowFile.create(content, now).with(firingAttributes);
        if (!(node.step instanceof Gatherer) || inputs.files.isEmpty()) return file;
        trace.note(Event.Kind.JOIN, "", file, inputs.files);
        created.add(file.id());
        var joined = new FlowFile.Lineage(
                file.id(), null, now, inputs.files.getFirst().lineage().startDate());
        return new FlowFile(joined, file.layers(), content);
    }

    @Override
    public void send(Route route, FlowFile file) {
        route(outlet(route, false), file, false);
    }

    @Override
    public void sendPenalized(Route route, FlowFile file) {
        route(outlet(route, true), file, false);
    }

    @Override
    public void fail(Route route, FlowFile file, String reason) {
        fail(outlet(route, false), file, reason);
    }

    @Override
    public void failPenalized(Route route, FlowFile file, String reason) {
        fail(outlet(route, true), file, reason);
    }

    @Override
    public void drop(FlowFile file) {
        inputs.account(inputIndex(file));
        trace.note(Event.Kind.DROP, "", file, List.of());
        ended++;
    }

    @Override
    public void keep(FlowFile file, Duration delay) {
        inputs.account(inputIndex(file));
        putBack(file, delay, retries.soFar(file));
    }

    @Override
    public void leaveRest(OutageException cause) {
        if (!inputs.leaveRest()) throw cause;
        outage = cause;
    }

    @Override
    public boolean isConnected(Route route) {
        return !node.links(route).isEmpty();
    }

    @Override
    public void backOff() {
        node.backOff();
    }

    @Override
    public void backOff(Duration time) {
        node.yieldFor(time);
    }

    @Override
    public long room(Route route) {
        return Link.room(node.links(route));
    }

    @Override
    public void afterCommit(FlowFile input, Runnable action) {
        aftermath.afterCommit(input, action);
    }

    @Override
    public void afterRollback(Runnable action) {
        aftermath.afterRollback(action);
    }

    @Override
    public void received(FlowFile file, String address) {
        trace.note(Event.Kind.RECEIVE, address, file, List.of());
    }

    @Override
    public void delivered(FlowFile file, String address) {
        trace.note(Event.Kind.SEND, address, file, List.of());
    }

    @Override
    public void count(String counter, long delta) {
        aftermath.count(counter, delta);
    }

    @Override
    public Map<String, String> state() {
        if (node.purity == Purity.PURE && !node.isSource()) throw new IllegalStateException("A pure step has no state");
        if (state == null) state = node.station.state.edit();
        return state;
    }

    /**
     * Ends a call that returned.
     *
     * @return false if its one input is to be retried in its place, and the call discarded
     */
    boolean complete() {
        inputs.requireAllAccounted();
        if (retries.holdsTheStep(inputs.files)) return false;
        if (retries.isAny()) withdrawRetried();
        if (state != null) state.publish();
        trace.flush();
        for (FlowFile input : inputs.files) bytesIn += input.content().estimatedSize();
        for (Parcel parcel : parcels.values()) {
            if (parcel.link != from) aftermath.sample(parcel);
        }
        inputs.forget();
        refund();
        nanos = System.nanoTime() - started;
        return true;
    }

    boolean isEmpty() {
        return outlets.isEmpty() && !aftermath.hasCounts() && (state == null || !state.hasChanges());
    }

    boolean hasSent() {
        return !outlets.isEmpty();
    }

    Collection<Parcel> parcels() {
        return parcels.values();
    }

    /** How many inputs, from the first on, need not be offered again in their place. */
    int reached() {
        return inputs.count;
    }

    /** The inputs that it dealt with. */
    long taken() {
        return (long) inputs.count - kept;
    }

    void forEachRoute(BiConsumer<Route, Long> action) {
        outlets.forEach(outlet -> action.accept(outlet.route, outlet.count));
    }

    void addStateTo(Settlement settlement) {
        if (state != null) state.addTo(settlement);
    }

    void committed() {
        node.station.totals.add(this);
        for (Outlet outlet : outlets)
            outlet.parcels.forEach(parcel -> parcel.link.meter.passed.addAndGet(outlet.count));
        aftermath.committed();
    }

    void rolledBack() {
        if (state != null) state.rollBack();
    }

    @Override
    public void close() {
        refund();
        parcels.values().forEach(Parcel::close);
        scratch.close();
        aftermath.undoUnlessCommitted();
    }

    private void fail(Outlet outlet, FlowFile file, String reason) {
        if (!route(outlet, file.with(FAILURE_REASON, reason), true)) return;
        if (failed++ >= BULLETINS) return;
        String fate = outlet.parcels.isEmpty() ? ", which is auto-terminated." : ".";
        aftermath.report(file + " went to \"" + outlet.route + "\"" + fate + " " + reason);
    }

    /** Returns false if the FlowFile's input is to be retried instead. */
    private boolean route(Outlet outlet, FlowFile sent, boolean failure) {
        int index = !created.isEmpty() && created.contains(sent.id()) ? -1 : inputs.originOf(sent);
        FlowFile input = index < 0 ? null : inputs.files.get(index);
        boolean first = (input != null && input.id().equals(sent.id())) ? inputs.account(index) : markNew(sent);
        if (input != null && retries.claims(outlet.route, input)) return false;
        FlowFile file = first ? sent : sent.child(sent.content());
        outlet.count++;
        if (outlet.parcels.isEmpty()) {
            trace.moved(Event.Kind.DROP, outlet.route.name(), file, input, failure);
            ended++;
            return true;
        }
        bytesOut += file.content().estimatedSize();
        for (int i = 0; i < outlet.parcels.size(); i++) {
            FlowFile copy = i == 0 ? file : file.child(file.content());
            // Ports and funnels change nothing, so only their clones are history.
            if (i > 0 || !(node.step instanceof Relay)) {
                trace.moved(
                        Event.Kind.ROUTE, outlet.route.name(), copy, i == 0 ? input : file, failure || outlet.rests);
            }
            outlet.parcels.get(i).add(copy);
        }
        // Content that is now in a parcel is counted there.
        if (reserved > 0) refund(Math.min(reserved, Memory.weight(file)));
        return true;
    }

    /** Returns false if this new FlowFile has been sent before. */
    private boolean markNew(FlowFile file) {
        long offset = file.id().serial() - firstId.serial();
        if (file.id().epoch() != firstId.epoch() || offset < 0 || offset > Integer.MAX_VALUE) return true;
        boolean first = !newSent.get((int) offset);
        newSent.set((int) offset);
        return first;
    }

    private Outlet outlet(Route route, boolean penalized) {
        for (int i = 0; i < outlets.size(); i++) {
            Outlet known = outlets.get(i);
            if (known.penalized == penalized && known.route.equals(route)) return known;
        }
        var outlet = new Outlet(route, penalized);
        for (Link link : node.links(route)) {
            // Nothing waits to leave the flow, and a stateless run waits only where it would otherwise spin.
            boolean waits = penalized && !link.to.isRootExit() && (!link.isStateless() || link.backEdge);
            outlet.parcels.add(parcel(link, waits ? node.plan.scheduling().penalty() : Duration.ZERO, 0));
            outlet.rests |= !link.isStateless() && !link.isClear();
        }
        outlets.add(outlet);
        return outlet;
    }

    private Parcel parcel(Link link, Duration delay, int attempts) {
        return parcels.computeIfAbsent(
                new Destination(link, delay, attempts), key -> new Parcel(link, delay, attempts));
    }

    private void putBack(FlowFile file, Duration delay, int attempts) {
        // Never zero, which is how a run knows not to offer it again at once.
        Duration wait = delay.toMillis() > 0 ? delay : Duration.ofMillis(1);
        parcel(requireNonNull(from, "a source has no input"), wait, attempts).add(file);
        kept++;
    }

    /** Takes back all that came of the inputs to be retried, and puts those back as they were. */
    private void withdrawRetried() {
        parcels.replaceAll((destination, parcel) -> {
            var rest = new Parcel(parcel.link, parcel.delay, parcel.attempts);
            try (parcel) {
                parcel.files().stream().filter(file -> !retries.covers(file)).forEach(rest::add);
            }
            return rest;
        });
        aftermath.withdraw(retries::covers);
        retries.forEach((input, attempt) -> putBack(input, retries.waitBefore(attempt), attempt));
    }

    private int inputIndex(FlowFile file) {
        int index = inputs.originOf(file);
        if (index < 0 || !inputs.files.get(index).id().equals(file.id())) {
            throw new IllegalArgumentException(file + " is not an input of this call");
        }
        return index;
    }

    private void refund() {
        refund(reserved);
    }

    private void refund(long bytes) {
        facilities.memory.refund(bytes);
        reserved -= bytes;
    }
}
