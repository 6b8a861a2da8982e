package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Tapped;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What has gone through a connection, whether or not it rested there. It lasts across edits of the flow. */
public final class Meter {
    /** Taps together see at most a hundred FlowFiles a second, after a first burst. */
    private static final long NANOS_PER_SAMPLE = 10_000_000;

    private static final int BURST = 50;

    final AtomicLong passed = new AtomicLong();
    private final List<Consumer<Tapped>> taps = new CopyOnWriteArrayList<>();
    private long paidUntil = System.nanoTime() - BURST * NANOS_PER_SAMPLE;

    public AutoCloseable tap(Consumer<Tapped> tap) {
        taps.add(tap);
        return () -> taps.remove(tap);
    }

    boolean isTapped() {
        return !taps.isEmpty();
    }

    /** Copies the FlowFile, since stored content may be gone once its run has committed. Null if the taps have had enough. */
    @Nullable
    Tapped sample(FlowFile file) {
        if (!maySample()) return null;
        try {
            return Tapped.of(file);
        } catch (IOException | RuntimeException leftToTheNextStep) {
            return null;
        }
    }

    void show(Tapped sample) {
        for (Consumer<Tapped> tap : List.copyOf(taps)) {
            try {
                tap.accept(sample);
            } catch (RuntimeException e) {
                // This is the middle of a commit's bookkeeping, which a watcher must not upset.
                taps.remove(tap);
            }
        }
    }

    private synchronized boolean maySample() {
        long now = System.nanoTime();
        if (paidUntil - now > 0) return false;
        paidUntil = now - Math.min(now - paidUntil, BURST * NANOS_PER_SAMPLE) + NANOS_PER_SAMPLE;
        return true;
    }
}
