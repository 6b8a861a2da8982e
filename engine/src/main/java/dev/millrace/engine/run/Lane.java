package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.engine.store.DataFolderException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Starts the runs of one origin, a source or a step's queues, and keeps them in order. One thread, the driver, takes
 * the data; workers compute runs side by side; and the worker that finds the oldest run ready finishes it.
 */
abstract class Lane {
    /** Enough for all cores to go on computing while earlier runs sync. */
    static final int MAX_RUNS = 4 * Facilities.CORES;

    final Node node;
    final Facilities facilities;

    private final Signal signal = new Signal();
    private final Deque<Run> beforeTurn = new ArrayDeque<>();
    private @Nullable Thread driver;
    private boolean opened;
    private boolean finishing;
    private boolean filling;
    private boolean flushRequested;
    private boolean advancing;
    private long advances;
    private long launched;
    private long settled;
    private int absorbed;
    private int computing;
    private int lastSize;
    private volatile long nextDue;
    private volatile boolean closing;
    private volatile boolean firesOnce;
    private volatile boolean cautious;

    /** While set, runs are rolled back as their turn comes, and no new ones start. */
    private volatile @Nullable Throwable halt;

    Lane(Node node) {
        this.node = node;
        this.facilities = node.facilities;
    }

    /** Starts a run if it can. Returns how many milliseconds may pass before it is called again. */
    abstract long advance() throws IOException, InterruptedException;

    /** The driver's last act. */
    void wrapUp() {}

    Thread.Builder driverThread() {
        return Thread.ofVirtual();
    }

    /** Whether there can be work before anyone wakes it. */
    boolean hasWork() {
        return node.inputs.stream().anyMatch(link -> link.queue.count() > 0);
    }

    Walk newWalk() {
        LiveGroup scope = node.scope();
        return scope != null ? new StatelessWalk(scope, facilities) : new DurableWalk(facilities, callerWaits());
    }

    boolean callerWaits() {
        return false;
    }

    boolean mergesRuns() {
        return true;
    }

    int maxRuns() {
        return MAX_RUNS;
    }

    // Control, from any thread.

    final void open() {
        synchronized (this) {
            opened = true;
        }
        wake();
    }

    final void wake() {
        synchronized (this) {
            if (driver == null && opened && !closing && hasWork()) {
                driver = driverThread().name("millrace-" + node.plan.name()).start(this::drive);
            }
            if (filling) notifyAll();
        }
        signal.raise();
    }

    /** Wakes it and ends its yield, since its step says that there is work. */
    void nudge() {
        if (node.trouble == null) node.yieldFor(Duration.ZERO);
        wake();
    }

    final void fireOnce() {
        firesOnce = hasWork();
        wake();
    }

    /** Asks for its bins to be combined as they are. */
    final synchronized void requestFlush() {
        flushRequested = true;
        wake();
    }

    boolean canFlush() {
        return isFilling();
    }

    final synchronized boolean isBusy() {
        return unsettled() > (isFilling() ? 1 : 0) || firesOnce || (advancing && !node.isSource());
    }

    /** Waits for the runs that have begun by now. */
    final synchronized void awaitRunsInHand() {
        // Those of a stateless group that is still running touch no step outside it.
        if (node.scope() != null && node.isRunning()) return;
        long advance = advances;
        awaitUntil(() -> !advancing || advances > advance);
        long begun = launched;
        awaitUntil(() -> settled >= begun);
    }

    final synchronized void beginClosing() {
        closing = true;
        wake();
    }

    final void awaitClosed() {
        Thread running;
        synchronized (this) {
            running = driver;
        }
        try {
            if (running != null) running.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    // For the driver.

    /** The milliseconds until it may take more: 0 for now, {@link Signal#NEVER} for when it is woken. */
    final long untilReady() {
        if (!isActive() || halt != null || node.backPressure() != null || !hasCapacity()) {
            return Signal.NEVER;
        }
        return firesOnce ? 0 : Math.max(0, Math.max(node.yieldsUntil(), nextDue) - facilities.now());
    }

    /** Whether a firing is one FlowFile, as in NiFi for a step on a timer. */
    final boolean isPaced() {
        return firesOnce || !node.plan.scheduling().period().isZero();
    }

    final void fired() {
        firesOnce = false;
        Duration period = node.plan.scheduling().period();
        if (!period.isZero()) nextDue = facilities.now() + period.toMillis();
    }

    /** Run Once found nothing to take. */
    final void fireOnceMissed() {
        firesOnce = false;
    }

    final boolean isActive() {
        return node.isRunning() || firesOnce;
    }

    final void launch(Intake intake, int size) {
        var run = new Run(this, intake);
        synchronized (this) {
            beforeTurn.add(run);
            launched++;
            computing++;
            lastSize = size;
        }
        facilities.workers.execute(() -> compute(run));
    }

    /** Once all runs have settled after a halt: lifts it, and returns its cause. */
    final synchronized @Nullable Throwable resume() {
        Throwable cause = unsettled() == 0 ? halt : null;
        if (cause != null) halt = null;
        return cause;
    }

    final synchronized boolean isSettled() {
        return unsettled() == 0;
    }

    /** Waits for all runs, flushing the bins of one that waits for more. */
    final synchronized void awaitSettled() {
        awaitUntil(() -> {
            if (filling && !flushRequested) requestFlush();
            return unsettled() == 0;
        });
        flushRequested = false;
    }

    final boolean isCautious() {
        return cautious;
    }

    // For runs.

    final @Nullable Throwable halt() {
        return halt;
    }

    final void halt(Throwable cause) {
        halt = cause;
    }

    final void failed(Throwable cause, String explanation) {
        halt = cause;
        facilities.progress.fruitless();
        if (cause instanceof Attempt.Held) return;
        cautious = true;
        node.trouble = explanation;
        node.backOff();
        String place = node.isSource() ? "with its source" : "in its queue";
        node.context.report(Severity.ERROR, "A run was rolled back, and its data stays " + place + ". " + explanation);
    }

    final void succeeded() {
        if (cautious) node.trouble = null;
        cautious = false;
    }

    /** The next run in order, if it is ready. */
    final synchronized @Nullable Run next() {
        return !beforeTurn.isEmpty() && beforeTurn.element().ready ? beforeTurn.remove() : null;
    }

    /** The next run, if it is ready and fits, to become part of the one that has the turn. */
    final @Nullable Run nextIf(Predicate<Run> fits) {
        Run next;
        synchronized (this) {
            next = beforeTurn.peek();
            if (next == null || !next.ready) return null;
        }
        if (!fits.test(next)) return null;
        synchronized (this) {
            beforeTurn.remove();
            absorbed++;
        }
        return next;
    }

    /** As {@link #nextIf}, waiting for it. It gives up its place, so that the driver goes on taking. */
    final synchronized @Nullable Run awaitNext(long millis) throws InterruptedException {
        Run next = next();
        if (next == null && !(beforeTurn.isEmpty() && mustFlush())) {
            filling = true;
            signal.raise();
            facilities.progress.changed.raise();
            notifyAll();
            try {
                wait(Math.max(1, millis));
            } finally {
                filling = false;
            }
            next = next();
        }
        if (next != null) settled++;
        return next;
    }

    final synchronized boolean takeFlushRequest() {
        if (!beforeTurn.isEmpty() || !mustFlush()) return false;
        flushRequested = false;
        return true;
    }

    /** Whether its one run is a stateless one that waits for more input. */
    private synchronized boolean isFilling() {
        return filling && beforeTurn.isEmpty() && !flushRequested;
    }

    private boolean mustFlush() {
        return flushRequested || closing || halt != null || !node.isRunning();
    }

    private long unsettled() {
        return launched - settled;
    }

    private synchronized boolean hasCapacity() {
        if (unsettled() == 0 || isFilling()) return true;
        return !cautious
                && unsettled() < maxRuns()
                && computing < Facilities.CORES
                && facilities.memory.isRoomy()
                && node.room() / MAX_RUNS >= lastSize;
    }

    private void drive() {
        while (!closing) {
            try {
                setAdvancing(true);
                long wait = advanceOrReport();
                setAdvancing(false);
                if (wait == 0) continue;
                facilities.progress.changed.raise();
                signal.await(wait);
            } catch (InterruptedException e) {
                closing = true;
            }
        }
        setAdvancing(false);
        awaitSettled();
        wrapUp();
    }

    private long advanceOrReport() throws InterruptedException {
        try {
            return advance();
        } catch (IOException | RuntimeException | Error e) {
            if (e instanceof DataFolderException) facilities.fatal().complete(e);
            firesOnce = false;
            node.failed(e, "");
            node.backOff();
            facilities.progress.fruitless();
            return Math.clamp(node.yieldsUntil() - facilities.now(), 10, SourceLane.PAUSE_MILLIS);
        }
    }

    private synchronized void setAdvancing(boolean now) {
        advancing = now;
        if (now) advances++;
        else if (!filling) notifyAll();
    }

    private void compute(Run run) {
        run.computeAhead();
        synchronized (this) {
            run.ready = true;
            computing--;
            signal.raise();
            notifyAll();
            if (finishing) return;
            finishing = true;
        }
        for (Run first = nextToFinish(0); first != null; ) {
            first = nextToFinish(new Convoy(this).complete(first));
        }
    }

    private synchronized @Nullable Run nextToFinish(int justSettled) {
        settled += justSettled + absorbed;
        absorbed = 0;
        Run next = next();
        finishing = next != null;
        signal.raise();
        facilities.progress.changed.raise();
        notifyAll();
        return next;
    }

    private void awaitUntil(BooleanSupplier condition) {
        try {
            while (!condition.getAsBoolean()) wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
