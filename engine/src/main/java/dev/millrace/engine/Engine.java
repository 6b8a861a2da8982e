package dev.millrace.engine;

import dev.millrace.api.Context;
import dev.millrace.api.Lifecycle;
import dev.millrace.api.Severity;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.run.Causes;
import dev.millrace.engine.run.ComponentContext;
import dev.millrace.engine.run.Facilities;
import dev.millrace.engine.run.Graph;
import dev.millrace.engine.run.Housekeeper;
import dev.millrace.engine.run.IdleWatch;
import dev.millrace.engine.run.Node;
import dev.millrace.engine.run.Standstill;
import dev.millrace.engine.store.Rested;
import dev.millrace.engine.store.StoredQueue;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.plan.ServicePlan;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Runs one plan on one data folder. Steps and queues are named by their ids. Any thread may use it. */
public final class Engine implements AutoCloseable {
    private final Plan plan;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Facilities facilities;
    private final Graph graph;
    private boolean closed;

    /**
     * Locks and recovers the data folder. Nothing runs yet.
     *
     * @throws DataFolderException if the folder is in use or damaged
     */
    public Engine(Plan plan, EngineOptions options) throws IOException {
        this.plan = plan;
        this.facilities = new Facilities(options);
        this.graph = new Graph(plan, facilities);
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
    public synchronized void start(Set<String> stopped) {
        for (ServicePlan service : plan.services()) {
            start(service.service(), new ComponentContext(facilities, service.id(), service.path(), Severity.WARN));
        }
        for (Node node : graph.nodes()) start(node.step(), node.context());
        graph.joinTransactions().forEach(opened::push);
        opened.push(new Housekeeper(facilities, graph));
        for (Node node : graph.nodes()) {
            if (!stopped.contains(node.id())) node.setRunning(true);
        }
        graph.open();
    }

    /** Lets a step run. In a stateless group, that starts the whole group. */
    public void startStep(String id) {
        for (Node node : graph.unit(id)) node.setRunning(true);
        graph.wakeAll();
    }

    /** Stops a step, or its stateless group, and returns once the runs in hand have ended. Its input then queues up. */
    public void stopStep(String id) throws InterruptedException {
        for (Node node : graph.unit(id)) node.setRunning(false);
        graph.awaitRunsInHand();
    }

    /** Lets a stopped step fire once: one poll, or one FlowFile. */
    public void runOnce(String id) {
        graph.node(id).runOnce();
    }

    /** The first FlowFiles of a queue, in the order that they came. Their content is readable while they are queued. */
    public List<Rested> listQueue(String id, int limit) {
        StoredQueue queue = facilities.store().queue(id);
        var found = new ArrayList<Rested>();
        while (found.size() < limit) {
            List<Rested> page = facilities
                    .store()
                    .read(queue, found.isEmpty() ? 0 : found.getLast().position() + 1);
            if (page.isEmpty()) break;
            found.addAll(page.subList(0, Math.min(page.size(), limit - found.size())));
        }
        return found;
    }

    /** Drops what waits in a queue, but for what a step is working on. Returns how many. */
    public long emptyQueue(String id) {
        return graph.link(id).empty();
    }

    public Map<String, String> state(String componentId) {
        return facilities.store().state(componentId);
    }

    public Status status() {
        return graph.status();
    }

    /** The latest bulletins, oldest first. */
    public List<Bulletin> bulletins() {
        return facilities.bulletins().latest();
    }

    public void readProvenance(Consumer<Event> events) throws IOException {
        facilities.provenance().read(events);
    }

    /** Looks at all timers again; for tests that have set the clock. */
    public void clockChanged() {
        graph.wakeAll();
    }

    /**
     * Waits until the sources are dry and no data can move, flushing open bins.
     *
     * @param patience how long a failing step or a loop may go without progress before it counts as stuck
     * @return what is stuck, where and why; empty if all is done
     */
    public List<String> awaitIdle(Duration patience) throws InterruptedException {
        return new IdleWatch(facilities, graph, patience).await();
    }

    /** For tests that have stopped the clock, on which {@link #awaitIdle} would wait for ever. */
    public Standstill standstill(Duration patience) {
        return new Standstill(facilities, graph, patience);
    }

    /** Completes with the cause if the engine cannot go on, as when the journal cannot be synced. */
    public CompletableFuture<Throwable> fatal() {
        return facilities.fatal();
    }

    /** Finishes the runs in hand, then closes the components and the data folder. */
    @Override
    public synchronized void close() throws IOException {
        if (closed) return;
        closed = true;
        graph.close();
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                facilities.bulletins().post(Severity.WARN, "", "", "A component did not close cleanly: " + e);
            }
        }
        facilities.close();
    }

    private void start(Lifecycle component, Context context) {
        try {
            component.start(context);
            opened.push(component);
        } catch (IOException | RuntimeException e) {
            throw new StartException(context.path() + " cannot start: " + Causes.describe(e), e);
        }
    }
}
