package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Severity;
import dev.millrace.engine.cluster.BalancedStatus;
import dev.millrace.engine.cluster.Term;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.engine.run.Control;
import dev.millrace.engine.run.Facilities;
import dev.millrace.engine.run.Housekeeper;
import dev.millrace.engine.run.IdleWatch;
import dev.millrace.engine.run.Queues;
import dev.millrace.engine.run.Standstill;
import dev.millrace.engine.store.Rested;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a flow on one data folder. Steps and queues are named by their ids. Any thread may use it. */
public final class Engine implements Controls, AutoCloseable {
    private final Facilities facilities;
    private final Control control;
    private final Queues queues;
    private final Housekeeper housekeeper;
    private final boolean isInCluster;
    private final AtomicBoolean closed = new AtomicBoolean();

    /**
     * Locks and recovers the data folder. Nothing runs yet.
     *
     * @throws DataFolderException if the folder is in use or damaged
     */
    public Engine(Plan plan, EngineOptions options) throws IOException {
        this.facilities = new Facilities(options);
        this.isInCluster = options.cluster() != null;
        this.control = new Control(plan, facilities);
        this.queues = new Queues(facilities);
        this.housekeeper = new Housekeeper(facilities, control::graph);
    }

    /** Starts the components, and runs every step that is not disabled. */
    public void start() {
        start(Set.of());
    }

    /**
     * As {@link #start()}, leaving these steps stopped.
     *
     * @throws StartException if a component cannot start; no data has moved
     */
    public void start(Set<String> stopped) {
        control.startAll(stopped);
    }

    /** In place of {@link #start()}: every step is stopped, and a component starts when it is first needed. */
    public void open() {
        control.open();
    }

    /**
     * Goes over to another version of the flow. Only components with other settings restart, and what ran goes on
     * running. A plan's services cannot be used again once a later plan has left them out.
     *
     * @throws RefusedException if a connection that holds data would go, or a run in the changed part does not end
     */
    public void apply(Plan plan) {
        apply(plan, false);
    }

    /** As {@link #apply(Plan)}, for an edit that another node has made: queues that lose their connection stay as orphans. */
    public void adopt(Plan plan) {
        apply(plan, true);
    }

    /** Runs the primary's steps under a term, or with null no longer. */
    public void setTerm(@Nullable Term term) {
        control.setTerm(term);
    }

    /** Durably queues what a retired node has handed over. */
    public void admit(Arrivals.Bringer bringer) {
        queues.admit(control::graph, Event.Kind.RECEIVE, bringer);
    }

    /**
     * Ends all work, then gives away what is queued, by connection. A batch is removed once the taker has returned.
     * Afterwards the engine can only be closed.
     */
    public void handOver(BiConsumer<String, List<FlowFile>> taker) throws InterruptedException {
        control.close();
        queues.handOver(taker);
    }

    /** Names the data folder: the same after a restart, and different on every other node. */
    public String nodeId() {
        return facilities.nodeId();
    }

    private void apply(Plan plan, boolean leavesOrphans) {
        try {
            control.apply(plan, leavesOrphans);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RefusedException("The edit was interrupted.");
        }
    }

    /**
     * Means these steps, and the stateless groups that they are in, to run: they do whenever they are valid and enabled.
     * One that cannot start says why in its status, and is tried again.
     */
    public void startSteps(Collection<String> ids) {
        control.start(ids);
    }

    /**
     * Stops these steps and the stateless groups that they are in. Their input then queues up.
     */
    public Stopping stopSteps(Collection<String> ids) {
        return control.stop(ids)::join;
    }

    /** Steps that have been told to stop. */
    public interface Stopping {
        /** Returns once the runs in hand have ended, and the steps have let go of their ports and partitions. */
        void await();
    }

    @Override
    public void runOnce(String id) {
        control.runOnce(id);
    }

    /** Whether a stopped step still has runs in hand, or has yet to do what {@link #runOnce} asked for. */
    public boolean isFinishing(String id) {
        return control.isFinishing(id);
    }

    @Override
    public void terminate(Collection<String> ids) {
        ids.forEach(control::terminate);
    }

    @Override
    public void clearState(String id) {
        control.clearState(id);
    }

    @Override
    public void resetCounter(String name) {
        facilities.resetCounter(name);
    }

    /** Shows committed FlowFiles that enter a connection, a sample of them under load, until it is closed. Be quick. */
    public AutoCloseable tap(String connectionId, Consumer<Tapped> watcher) {
        return control.graph().link(connectionId).meter().tap(watcher);
    }

    /**
     * Queues a new FlowFile, durably, as the child of an earlier one.
     *
     * @throws RefusedException if the connection is inside a stateless group
     */
    public FlowFileId replay(
            String connectionId, Map<String, String> attributes, InputStream content, FlowFileId parent) {
        return control.withGraph(graph -> queues.replay(graph, connectionId, attributes, content, parent));
    }

    /** The first FlowFiles of a queue, in the order that they came. Their content is readable while they are queued. */
    public List<Rested> listQueue(String id, int limit) {
        return listQueue(id, 0, limit);
    }

    @Override
    public List<Rested> listQueue(String id, long from, int limit) {
        return queues.list(id, from, limit);
    }

    @Override
    public long emptyQueue(String id) {
        return control.withGraph(graph -> queues.empty(graph, id));
    }

    @Override
    public Map<String, String> state(String componentId) {
        return control.state(componentId);
    }

    @Override
    public Status status() {
        Status status = control.graph().status();
        return isInCluster ? BalancedStatus.fold(status) : status;
    }

    /** Posts a bulletin that is about no component. */
    public void report(Severity severity, String message) {
        facilities.bulletins().post(severity, "", "", message);
    }

    /** The latest bulletins, oldest first. */
    public List<Bulletin> bulletins() {
        return facilities.bulletins().latest();
    }

    public ProvenanceIndex provenance() {
        return facilities.provenance().index();
    }

    /** Looks at all timers again; for tests that have set the clock. */
    public void clockChanged() {
        control.graph().wakeAll();
    }

    /**
     * Waits until the sources are dry and no data can move, flushing open bins.
     *
     * @param patience how long a failing step or a loop may go without progress before it counts as stuck
     * @return what is stuck, where and why; empty if all is done
     */
    public List<String> awaitIdle(Duration patience) throws InterruptedException {
        return new IdleWatch(facilities, control.graph(), patience).await();
    }

    /** For tests that have stopped the clock, on which {@link #awaitIdle} would wait for ever. */
    public Standstill standstill(Duration patience) {
        return new Standstill(facilities, control.graph(), patience);
    }

    /** Completes, saying why, when a step first stops itself because only other settings can help it. */
    public CompletableFuture<String> gaveUp() {
        return facilities.gaveUp();
    }

    /** Completes with the cause if the engine cannot go on, as when the journal cannot be synced. */
    public CompletableFuture<Throwable> fatal() {
        return facilities.fatal();
    }

    /** Finishes the runs in hand, then closes the components and the data folder. */
    @Override
    public void close() throws IOException {
        if (closed.getAndSet(true)) return;
        try {
            control.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while the runs in hand were finishing");
        }
        housekeeper.close();
        facilities.close();
    }
}
