package dev.millrace.server.provenance;

import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.engine.run.Causes;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Keeps the provenance index up to date in the background, so that searches find little left to do. While the flow
 * writes events it takes at most a tenth of a core; once that stops, it catches up at full speed.
 */
public final class Indexer implements AutoCloseable {
    private static final Duration REST = Duration.ofSeconds(2);
    private static final int REST_PER_WORK = 9;

    private final ProvenanceIndex index;
    private final Consumer<String> errors;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread =
            Thread.ofPlatform().daemon().name("millrace-indexer").unstarted(this::run);

    public Indexer(ProvenanceIndex index, Consumer<String> errors) {
        this.index = index;
        this.errors = errors;
        thread.start();
    }

    /** Waits for the file in hand, so that nothing writes to the data folder once its lock is gone. */
    @Override
    public void close() {
        closing.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            for (Duration rest = REST; !closing.await(rest.toNanos(), TimeUnit.NANOSECONDS); ) rest = step();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns how long to rest. */
    private Duration step() {
        try {
            long written = index.logWritten();
            long start = System.nanoTime();
            if (!index.advance()) return REST;
            return index.logWritten() == written
                    ? Duration.ZERO
                    : Duration.ofNanos(Math.max(REST.toNanos(), REST_PER_WORK * (System.nanoTime() - start)));
        } catch (IOException | RuntimeException e) {
            errors.accept("Provenance could not be indexed. " + Causes.describe(e));
            return Duration.ofMinutes(10);
        }
    }
}
