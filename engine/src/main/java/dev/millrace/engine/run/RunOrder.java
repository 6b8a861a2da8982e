package dev.millrace.engine.run;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The runs of one lane, from launch until they have committed or rolled back. Workers compute them side by side, and the
 * worker that finds the oldest one ready finishes it and those behind it; so no thread waits for its turn.
 */
final class RunOrder {
    private final Lane lane;
    private final Deque<Run> beforeTurn = new ArrayDeque<>();
    private long launched;
    private long settled;
    private int computing;

    /** Runs that have become part of one in the convoy, and settle with it. */
    private int merged;

    /** Runs that have written to the open transaction. They hold no data, and so take no room. */
    private int written;

    private boolean broken;
    private boolean finishing;
    private boolean filling;
    private boolean flushRequested;

    /** While set, runs are rolled back as their turn comes, and no new ones start. */
    private volatile @Nullable Throwable halt;

    RunOrder(Lane lane) {
        this.lane = lane;
    }

    void launch(Run run) {
        synchronized (this) {
            beforeTurn.add(run);
            launched++;
            computing++;
        }
        lane.facilities.workers.execute(() -> work(run));
    }

    /** Whether another run may start, if at most this many may overlap. */
    synchronized boolean hasRoom(int overlap) {
        return isQuiet() || (overlap > 1 && launched - settled - written < overlap && computing < Facilities.CORES);
    }

    synchronized boolean isSettled() {
        return launched == settled;
    }

    /** Whether its one run is a stateless one that waits for more input. */
    synchronized boolean isFilling() {
        return filling && beforeTurn.isEmpty() && !flushRequested;
    }

    synchronized boolean isQuiet() {
        return isSettled() || isFilling();
    }

    @Nullable
    Throwable halt() {
        return halt;
    }

    void halt(Throwable cause) {
        halt = cause;
    }

    /** Once all runs have settled after a halt: lifts it, and returns its cause. */
    synchronized @Nullable Throwable resume() {
        Throwable cause = isSettled() ? halt : null;
        if (cause != null) halt = null;
        return cause;
    }

    /** Waits for the runs launched so far, telling one that fills bins to make do with what it has. */
    synchronized void awaitSettled() throws InterruptedException {
        for (long begun = launched; settled < begun && !broken; wait()) {
            if (filling && !flushRequested) requestFlush();
        }
    }

    synchronized void requestFlush() {
        flushRequested = true;
        notifyAll();
    }

    /** Whether bins should be combined as they are, because no more input will come. */
    synchronized boolean takeFlushRequest() {
        boolean due = flushRequested && beforeTurn.isEmpty();
        if (due) flushRequested = false;
        return due;
    }

    // For the worker that is finishing.

    /** The next run in order, if it is ready. */
    synchronized @Nullable Run next() {
        return !beforeTurn.isEmpty() && beforeTurn.element().ready ? beforeTurn.remove() : null;
    }

    /** The next run for an open transaction. Waits, until the deadline, for one that has been launched. */
    synchronized @Nullable Run nextBefore(long deadline) {
        if (deadline - System.nanoTime() <= 0) return null;
        written++;
        lane.signal.raise();
        try {
            while (!beforeTurn.isEmpty() && !beforeTurn.element().ready && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return next();
    }

    /** The next run, if it is ready and fits, to become part of the one that has the turn. */
    @Nullable
    Run nextIf(Predicate<Run> fits) {
        Run next;
        synchronized (this) {
            next = beforeTurn.peek();
            if (next == null || !next.ready) return null;
        }
        if (!fits.test(next)) return null;
        synchronized (this) {
            merged++;
            return beforeTurn.remove();
        }
    }

    /** Waits a while for the next run, to fill bins with. That run gives up its place, so the lane goes on taking. */
    synchronized @Nullable Run awaitNext(long millis) throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        filling = true;
        try {
            changed();
            Run next = next();
            while (next == null && !(flushRequested && beforeTurn.isEmpty()) && System.nanoTime() < deadline) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
                next = next();
            }
            if (next != null) settled++;
            return next;
        } finally {
            filling = false;
        }
    }

    private void work(Run run) {
        run.computeAhead();
        synchronized (this) {
            run.ready = true;
            computing--;
            changed();
            if (finishing) return;
            finishing = true;
        }
        try {
            for (Run first = nextToFinish(0); first != null; ) {
                first = nextToFinish(new Convoy(lane).complete(first));
            }
        } catch (RuntimeException | Error e) {
            giveUp(e);
        }
    }

    /** The books may be half kept, so only the journal can be trusted: the engine must end, and recover from that. */
    private synchronized void giveUp(Throwable cause) {
        lane.facilities.fatal().complete(cause);
        halt = cause;
        broken = true;
        changed();
    }

    private synchronized @Nullable Run nextToFinish(int justSettled) {
        settled += justSettled + merged;
        merged = 0;
        written = 0;
        if (justSettled > 0 && lane.node.scope() != null) flushRequested = false;
        Run next = next();
        finishing = next != null;
        if (justSettled > 0) changed();
        return next;
    }

    private void changed() {
        lane.signal.raise();
        lane.facilities.progress.changed.raise();
        notifyAll();
    }
}
