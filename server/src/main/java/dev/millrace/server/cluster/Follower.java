package dev.millrace.server.cluster;

import dev.millrace.engine.run.Causes;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A thread that brings this node up to date whenever it is woken, and after a failure until that has worked. */
final class Follower implements AutoCloseable {
    private static final long RETRY_SECONDS = 2;

    private final Semaphore wakings = new Semaphore(0);
    private final Thread thread =
            Thread.ofPlatform().daemon().name("millrace-cluster-follower").unstarted(this::run);
    private final Work work;
    private final Consumer<String> warnings;
    private volatile boolean closed;

    interface Work {
        void keepUp() throws IOException;
    }

    Follower(Work work, Consumer<String> warnings) {
        this.work = work;
        this.warnings = warnings;
    }

    void start() {
        thread.start();
    }

    void wake() {
        wakings.release();
    }

    /** Does the work on the caller's thread, and says whether it succeeded. */
    synchronized boolean attempt() {
        try {
            if (!closed) work.keepUp();
            return true;
        } catch (IOException | RuntimeException e) {
            warnings.accept("This node is not up to date with its cluster, and keeps trying. " + Causes.describe(e));
            return false;
        }
    }

    /** Waits for the work in hand, so that nothing writes to the data folder afterwards. */
    @Override
    public synchronized void close() {
        closed = true;
        wake();
    }

    private void run() {
        try {
            while (!closed) {
                wakings.drainPermits();
                if (attempt()) wakings.acquire();
                else wakings.tryAcquire(RETRY_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
