package dev.millrace.cluster.queue;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.flow.plan.ConnectionPlan;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;

/**
 * Tells whether a balanced connection is at its threshold, which as in NiFi counts for each node. It asks Kafka only while
 * this node sends or waits, and between answers adds what it has sent itself.
 */
final class Pressure {
    private static final Duration WHILE_SENDING = Duration.ofMillis(100);
    private static final Duration WHILE_STUCK = Duration.ofSeconds(1);

    private final BalancedQueue queue;
    private final ConnectionPlan connection;
    private final IntSupplier nodes;
    private final AtomicLong waiting = new AtomicLong();
    private final AtomicLong sentSinceAsking = new AtomicLong();
    private volatile Runnable relief = () -> {};
    private volatile long averageSize;
    private volatile int nodeCount = 1;
    private volatile boolean closed;
    private boolean watching;

    Pressure(BalancedQueue queue, ConnectionPlan connection, IntSupplier nodes) {
        this.queue = queue;
        this.connection = connection;
        this.nodes = nodes;
    }

    void onRelief(Runnable wake) {
        relief = wake;
    }

    boolean isFull() {
        long share = (waiting.get() + sentSinceAsking.get()) / nodeCount;
        return (connection.maxCount() > 0 && share >= connection.maxCount())
                || (connection.maxBytes() > 0 && share * averageSize >= connection.maxBytes());
    }

    synchronized void sent(List<FlowFile> files) {
        long bytes = 0;
        long records = 0;
        for (FlowFile file : files) {
            bytes += file.content().size();
            records += 1 + file.content().size() / Chunks.SIZE;
        }
        if (records == 0) return;
        averageSize = bytes / records;
        sentSinceAsking.addAndGet(records);
        if (!watching) Thread.ofVirtual().start(this::watch);
        watching = true;
    }

    void close() {
        closed = true;
    }

    private void watch() {
        for (Duration pause = WHILE_SENDING; goesOn(); ) {
            LockSupport.parkNanos(pause.toNanos());
            long counted = sentSinceAsking.get();
            boolean wasFull = isFull();
            try {
                nodeCount = Math.max(1, nodes.getAsInt());
                long now = queue.offsetsWaiting();
                pause = now == waiting.getAndSet(now) && counted == 0 ? WHILE_STUCK : WHILE_SENDING;
                sentSinceAsking.addAndGet(-counted);
            } catch (OutageException reportedBySending) {
                pause = WHILE_STUCK;
            }
            if (wasFull && !isFull()) relief.run();
        }
    }

    private synchronized boolean goesOn() {
        watching = !closed && (isFull() || sentSinceAsking.get() > 0);
        return watching;
    }
}
