package dev.millrace.engine.run;

import dev.millrace.api.Severity;
import dev.millrace.engine.provenance.Event;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Does what needs doing now and then, off the path of the data: expiry, compaction, and trimming provenance. */
public final class Housekeeper implements AutoCloseable {
    private static final long COMPACTION_SECONDS = 5;

    private final Facilities facilities;
    private final Supplier<Graph> graph;
    private final List<Future<?>> chores = new ArrayList<>();
    private long compactedAt = -1;
    private boolean closed;

    private interface Chore {
        void run() throws IOException;
    }

    public Housekeeper(Facilities facilities, Supplier<Graph> graph) {
        this.facilities = facilities;
        this.graph = graph;
        every(1, this::expire);
        every(COMPACTION_SECONDS, this::compact);
        every(TimeUnit.HOURS.toSeconds(1), facilities.provenance()::trim);
    }

    @Override
    public synchronized void close() {
        closed = true;
        chores.forEach(chore -> chore.cancel(false));
    }

    private void every(long seconds, Chore chore) {
        // On a worker, so that a long chore does not delay a time-out; and never two at once.
        var busy = new AtomicBoolean();
        Runnable start = () -> {
            if (busy.compareAndSet(false, true)) facilities.workers.execute(() -> run(chore, busy));
        };
        chores.add(facilities.timer.scheduleWithFixedDelay(start, seconds, seconds, TimeUnit.SECONDS));
    }

    private synchronized void run(Chore chore, AtomicBoolean busy) {
        try {
            if (!closed) chore.run();
        } catch (IOException | RuntimeException e) {
            facilities
                    .bulletins()
                    .post(Severity.WARN, "", "", "The data folder could not be tidied. " + Causes.describe(e));
        } finally {
            busy.set(false);
        }
    }

    private void expire() {
        long now = facilities.now();
        for (Link link : graph.get().links()) {
            if (link.expires() && link.queue.count() > 0)
                link.discard(file -> link.isExpired(file, now), Event.Kind.EXPIRE);
        }
    }

    private void compact() {
        long commits = facilities.progress.commits();
        if (commits != compactedAt) facilities.store().compact();
        compactedAt = commits;
    }
}
