package dev.millrace.engine.run;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** What the runs tell those who wait for the flow to go idle. */
final class Progress {
    /** Raised whenever a lane may have run out of work. */
    final Signal changed = new Signal();

    /** Whether someone waits for the flow to be idle. */
    volatile boolean awaitingIdle;

    private final AtomicLong commits = new AtomicLong();
    private volatile long advancedAt = System.nanoTime();
    private volatile boolean failedSince;

    /** Counts the commits that moved data. */
    long commits() {
        return commits.get();
    }

    void advanced() {
        commits.incrementAndGet();
        advancedAt = System.nanoTime();
        failedSince = false;
    }

    /** An attempt ended with everything where it was. */
    void fruitless() {
        failedSince = true;
    }

    Duration sinceAdvance() {
        return Duration.ofNanos(System.nanoTime() - advancedAt);
    }

    boolean failedSinceAdvance() {
        return failedSince;
    }
}
