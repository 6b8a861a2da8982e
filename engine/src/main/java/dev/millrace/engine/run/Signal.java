package dev.millrace.engine.run;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes one waiting thread. A raise before the wait is not lost, and many raises count as one. */
final class Signal {
    static final long NEVER = Long.MAX_VALUE;

    private final Semaphore raised = new Semaphore(0);

    void raise() {
        if (raised.availablePermits() == 0) raised.release();
    }

    void await(long millis) throws InterruptedException {
        if (raised.tryAcquire(millis, TimeUnit.MILLISECONDS)) raised.drainPermits();
    }
}
