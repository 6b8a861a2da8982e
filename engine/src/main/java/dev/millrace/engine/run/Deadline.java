package dev.millrace.engine.run;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A stateless run's time-out. It counts the time that the run works or fills bins, not the wait for its turn. */
final class Deadline {
    private final Duration limit;
    private final ScheduledExecutorService timer;
    private long spent;
    private long startedAt;
    private @Nullable Thread working;

    interface Work {
        void run() throws IOException, InterruptedException;
    }

    static final class Exceeded extends IOException {
        private static final long serialVersionUID = 1;

        Exceeded(Duration limit, @Nullable Exception cause) {
            super("The run took longer than the group's Stateless Flow Timeout, " + limit.toMillis() + " ms", cause);
        }
    }

    Deadline(Duration limit, ScheduledExecutorService timer) {
        this.limit = limit;
        this.timer = timer;
    }

    Duration limit() {
        return limit;
    }

    Duration left() {
        return limit.minusNanos(spent + System.nanoTime() - startedAt);
    }

    void check() throws IOException {
        if (left().isNegative()) throw timedOut(null);
    }

    /** Does the work, interrupting it when the time is up. */
    void run(Work work) throws IOException, InterruptedException {
        startedAt = System.nanoTime();
        setWorking(Thread.currentThread());
        Future<?> alarm = timer.schedule(this::interrupt, left().toMillis() + 1, TimeUnit.MILLISECONDS);
        try {
            work.run();
            check();
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (left().isNegative()) throw timedOut(e);
            throw e;
        } finally {
            alarm.cancel(false);
            setWorking(null);
            // An interrupt must not reach the commit, where it would close the journal.
            Thread.interrupted();
            spent += System.nanoTime() - startedAt;
        }
    }

    private IOException timedOut(@Nullable Exception cause) {
        return new Exceeded(limit, cause);
    }

    private synchronized void setWorking(@Nullable Thread thread) {
        working = thread;
    }

    private synchronized void interrupt() {
        if (working != null) working.interrupt();
    }
}
