package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.engine.store.DataFolderException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Starts the runs of one origin, a source or a step's queues, when they are due. One thread, the driver, does that. */
abstract class Lane {
    /** Enough for all cores to go on computing while earlier runs sync. */
    static final int MAX_RUNS = 4 * Facilities.CORES;

    final Node node;
    final Facilities facilities;
    final Pacer pacer;
    final RunOrder runs = new RunOrder(this);
    final Signal signal = new Signal();

    /** Held by the driver while it looks for work. Fair, so that a busy driver lets others have a look. */
    private final ReentrantLock advancing = new ReentrantLock(true);

    private final AtomicLong launches = new AtomicLong();
    private final AtomicLong looksAsked = new AtomicLong();
    private volatile long looksTaken;
    private volatile long lastWait = Signal.NEVER;

    private @Nullable Thread driver;
    private boolean opened;
    private int lastSize;
    private volatile boolean held;
    private volatile boolean closing;
    private volatile boolean firesOnce;

    /** After a rollback, runs go one by one until one commits. */
    private volatile boolean cautious;

    Lane(Node node) {
        this.node = node;
        this.facilities = node.facilities;
        this.pacer = new Pacer(node, runs);
    }

    /** Starts a run if it can. Returns how many milliseconds may pass before it is called again. */
    abstract long advance() throws IOException;

    /** The driver's last act. */
    void wrapUp() {}

    Thread.Builder driverThread() {
        return Thread.ofVirtual();
    }

    /** Whether there is any reason to have a driver. Most steps never have a queue, and so never get one. */
    boolean hasWork() {
        return node.inputs.stream().anyMatch(link -> link.queue.count() > 0);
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

    /** Whether it holds bins that {@link #flush} would combine. */
    boolean canFlush() {
        return runs.isFilling();
    }

    /** Wakes it and ends its yield, since its step says that there is work. */
    void nudge() {
        if (node.trouble == null) node.yieldFor(Duration.ZERO);
        wake();
    }

    /** Whether it has found nothing to do since {@link #askToLook}. */
    synchronized boolean hasLooked() {
        return driver == null || looksTaken == looksAsked.get();
    }

    // Control, from any thread.

    final void askToLook() {
        looksAsked.incrementAndGet();
        wake();
    }

    final long launches() {
        return launches.get();
    }

    /** The milliseconds that it meant to sleep when it last found nothing to do. */
    final long lastWait() {
        return lastWait;
    }

    final synchronized void open() {
        opened = true;
        wake();
    }

    final synchronized void wake() {
        if (driver == null && opened && !closing && hasWork()) {
            driver = driverThread().name("millrace-" + node.plan.name()).start(this::drive);
        }
        signal.raise();
    }

    final void fireOnce() {
        firesOnce = hasWork();
        wake();
    }

    final void cancelFiringOnce() {
        firesOnce = false;
    }

    final void flush() {
        runs.requestFlush();
        wake();
    }

    final boolean isBusy() {
        // In this order, since a driver launches a run before it lets go.
        return firesOnce || (advancing.isLocked() && !node.isSource()) || !runs.isQuiet();
    }

    final boolean hasRunsInHand() {
        return firesOnce || !runs.isSettled();
    }

    /** While it is held, it starts no runs. */
    final void hold(boolean still) {
        held = still;
        wake();
    }

    /** Waits for the runs that have begun by now, and may reach a stopped step. */
    final void awaitRunsInHand() throws InterruptedException {
        // Those of a stateless group that is still running touch no step outside it.
        if (node.scope() == null || !node.isRunning()) awaitSettled();
    }

    final void awaitSettled() throws InterruptedException {
        advancing.lockInterruptibly();
        advancing.unlock();
        runs.awaitSettled();
    }

    final synchronized void beginClosing() {
        closing = true;
        signal.raise();
    }

    final void awaitClosed() throws InterruptedException {
        Thread running;
        synchronized (this) {
            running = driver;
        }
        if (running != null) running.join();
    }

    // For the driver.

    /** The milliseconds until it may take more: 0 for now, {@link Signal#NEVER} for when it is woken. */
    final long untilReady() {
        if (held || !isActive() || runs.halt() != null || node.backPressure() != null) return Signal.NEVER;
        // Near a threshold too, runs go one by one, so that they do not all claim the same room.
        boolean overlaps = !cautious && facilities.memory.isRoomy() && node.room() / MAX_RUNS >= lastSize;
        if (!runs.hasRoom(overlaps ? maxRuns() : 1)) return Signal.NEVER;
        if (firesOnce) return 0;
        if (!node.role.mayTake()) return SourceLane.PAUSE_MILLIS;
        return node.isYielding() ? Math.max(1, node.yieldsUntil() - facilities.now()) : pacer.untilDue();
    }

    final boolean isActive() {
        return node.isRunning() || firesOnce;
    }

    /** Whether a firing is one FlowFile, as in NiFi for a step on a timer. */
    final boolean isPaced() {
        return firesOnce || node.plan.scheduling().timing().isPaced();
    }

    final boolean firesOnce() {
        return firesOnce;
    }

    final boolean isCautious() {
        return cautious;
    }

    /** Starts a run, with which the firing that is due commits. */
    final void launch(List<? extends Intake> intakes, int size) {
        launch(new Run(this, intakes, pacer.takeUp()), size);
    }

    /** Starts one of several runs that make a firing. */
    final void launchWithinFiring(Intake intake, int size) {
        launch(new Run(this, List.of(intake), null), size);
    }

    private void launch(Run run, int size) {
        lastSize = size;
        runs.launch(run);
        launches.incrementAndGet();
    }

    /** Ends a firing. */
    final void fired(boolean foundWork) {
        if (foundWork && isPaced()) node.station.timetable.noteFiring();
        firesOnce = false;
        pacer.end(foundWork);
    }

    // For runs.

    final Walk newWalk() {
        LiveGroup scope = node.scope();
        return scope != null
                ? new StatelessWalk(scope, facilities)
                : new DurableWalk(facilities, callerWaits(), node.station.term != null);
    }

    final void failed(Throwable cause, String explanation) {
        runs.halt(cause);
        facilities.progress.fruitless();
        if (cause instanceof Attempt.Held) return;
        cautious = true;
        node.trouble = explanation;
        node.backOff();
        String place = node.isSource() ? "with its source" : "in its queue";
        node.context.report(Severity.ERROR, "A run was rolled back, and its data stays " + place + ". " + explanation);
        node.stopIfMisconfigured(cause);
    }

    final void succeeded() {
        if (cautious) node.trouble = null;
        cautious = false;
    }

    private void drive() {
        try {
            while (!closing) {
                long asked = looksAsked.get();
                long wait = advanceOrReport();
                if (wait == 0) continue;
                lastWait = wait;
                looksTaken = asked;
                facilities.progress.changed.raise();
                signal.await(wait);
            }
            runs.awaitSettled();
            wrapUp();
        } catch (InterruptedException e) {
            facilities.fatal().complete(e);
        }
    }

    private long advanceOrReport() {
        advancing.lock();
        try {
            return advance();
        } catch (IOException | RuntimeException | Error e) {
            if (e instanceof DataFolderException) facilities.fatal().complete(e);
            firesOnce = false;
            node.failed(e, "");
            node.backOff();
            facilities.progress.fruitless();
            return Math.clamp(node.yieldsUntil() - facilities.now(), 10, SourceLane.PAUSE_MILLIS);
        } finally {
            advancing.unlock();
        }
    }
}
