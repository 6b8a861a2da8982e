package dev.millrace.server.watch;

import dev.millrace.engine.Engine;
import dev.millrace.engine.Tapped;
import dev.millrace.server.http.Feed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One listener's tap on a connection. The flow never waits for it: what it cannot take is skipped. */
final class Tap implements Feed<TappedFlowFile> {
    private static final int BACKLOG = 100;
    private static final long BACKLOG_BYTES = 4 << 20;

    private final Samples samples;
    private final BooleanSupplier isGone;
    private final BlockingQueue<Seen> backlog = new ArrayBlockingQueue<>(BACKLOG);
    private final AtomicLong backlogBytes = new AtomicLong();
    private final AtomicLong skipped = new AtomicLong();
    private final AutoCloseable subscription;

    private record Seen(Instant time, Tapped sample) {}

    /** @param isGone whether the flow no longer has the connection */
    Tap(Engine engine, String connectionId, Samples samples, BooleanSupplier isGone) {
        this.samples = samples;
        this.isGone = isGone;
        this.subscription = engine.tap(connectionId, this::offer);
    }

    @Override
    public @Nullable TappedFlowFile next(Duration patience) throws IOException, InterruptedException {
        Seen seen = backlog.poll(patience.toMillis(), TimeUnit.MILLISECONDS);
        if (seen == null) return null;
        backlogBytes.addAndGet(-seen.sample().file().content().size());
        return new TappedFlowFile(seen.time(), skipped.getAndSet(0), samples.keep(seen.sample()), null);
    }

    @Override
    public boolean isOver() {
        return backlog.isEmpty() && isGone.getAsBoolean();
    }

    @Override
    public void close() {
        try {
            subscription.close();
        } catch (Exception e) {
            throw new IllegalStateException("The tap could not be removed", e);
        }
    }

    private void offer(Tapped sample) {
        if (backlogBytes.get() < BACKLOG_BYTES && backlog.offer(new Seen(Instant.now(), sample))) {
            backlogBytes.addAndGet(sample.file().content().size());
        } else skipped.incrementAndGet();
    }
}
