package dev.millrace.http.server;

import dev.millrace.api.Context;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands requests from the server's threads to the engine's polls, and turns callers away while there are none. */
final class Inbox {
    private static final int CAPACITY = 10_000;
    private static final int MAX_POLL = 1024;

    /** A slow sync is not back pressure, so callers are kept waiting this long first. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Reads a request, into the spool. */
    interface Reading {
        Delivery read(Spool spool) throws IOException;
    }

    /** Makes a delivery's FlowFiles, and sends them unless it throws a {@link Refusal}. Gives what to settle it by. */
    interface Taking<T> {
        T take(Delivery delivery) throws IOException;
    }

    private final Context context;
    private final Semaphore memory = Spool.newAllowance();
    private final Queue<Delivery> waiting = new ArrayDeque<>();
    private volatile long polledAt = System.nanoTime();
    private volatile boolean stalled;
    private volatile boolean closed;

    Inbox(Context context) {
        this.context = context;
    }

    /** The engine does not call {@code pause} on a source that it has never polled, as when its queue is full at the start. */
    void open() {
        polledAt = System.nanoTime();
        CompletableFuture.delayedExecutor(PATIENCE_NANOS, TimeUnit.NANOSECONDS).execute(this::pause);
    }

    /** Refuses before reading if the flow is full, which spares the caller the upload. */
    Delivery read(Reading reading) throws IOException {
        if (stalled) throw Refusal.busy();
        var spool = new Spool(memory);
        try {
            return reading.read(spool);
        } catch (IOException | RuntimeException e) {
            spool.close();
            throw e;
        }
    }

    void offer(Delivery delivery) {
        int size = add(delivery);
        if (size == 0) turnAway(delivery);
        else if (size == 1) context.wake();
    }

    /** Gives those that were taken; null for none. The others have been answered. */
    <T> @Nullable List<T> poll(Taking<T> taking, Consumer<List<T>> undo) throws IOException {
        polledAt = System.nanoTime();
        stalled = false;
        var batch = new ArrayDeque<>(remove(MAX_POLL));
        var taken = new ArrayList<T>(batch.size());
        try {
            for (; !batch.isEmpty(); batch.remove().spool().close()) {
                Delivery next = batch.element();
                try {
                    taken.add(taking.take(next));
                } catch (Refusal refusal) {
                    next.exchange().refuse(refusal, context);
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            batch.forEach(Inbox::turnAway);
            undo.accept(taken);
            throw e;
        }
        polledAt = System.nanoTime();
        return taken.isEmpty() ? null : taken;
    }

    synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    void pause() {
        if (System.nanoTime() - polledAt < PATIENCE_NANOS) return;
        stalled = true;
        remove(CAPACITY).forEach(Inbox::turnAway);
    }

    void close() {
        closed = true;
        remove(CAPACITY).forEach(Inbox::turnAway);
    }

    /** How many wait now, or 0 if it cannot. */
    private synchronized int add(Delivery delivery) {
        if (stalled || closed || waiting.size() == CAPACITY) return 0;
        waiting.add(delivery);
        return waiting.size();
    }

    private synchronized List<Delivery> remove(int most) {
        var removed = new ArrayList<Delivery>();
        while (removed.size() < most && !waiting.isEmpty()) removed.add(waiting.remove());
        return removed;
    }

    private static void turnAway(Delivery delivery) {
        delivery.exchange().refuse(Refusal.busy());
        delivery.spool().close();
    }
}
