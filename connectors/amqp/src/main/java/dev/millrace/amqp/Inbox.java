package dev.millrace.amqp;

import com.rabbitmq.client.Delivery;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Messages that have come from the broker and wait to be polled. Whoever adds to a full one waits. */
final class Inbox {
    private static final long MAX_BYTES = 32 << 20;
    private static final long MAX_BYTES_A_POLL = 8 << 20;
    /** About what a message's envelope and properties take on the heap. */
    private static final long OVERHEAD = 512;

    private final Deque<Delivery> messages = new ArrayDeque<>();
    private long bytes;
    private boolean closed;

    /** @return whether it was empty */
    synchronized boolean add(Delivery message) throws InterruptedException {
        while (bytes >= MAX_BYTES && !closed) wait();
        if (closed) return false;
        messages.add(message);
        bytes += weight(message);
        notifyAll();
        return messages.size() == 1;
    }

    synchronized List<Delivery> take(int most) {
        var taken = new ArrayList<Delivery>();
        long floor = bytes - MAX_BYTES_A_POLL;
        while (taken.size() < most && bytes > floor && !messages.isEmpty()) {
            taken.add(messages.remove());
            bytes -= weight(taken.getLast());
        }
        notifyAll();
        return taken;
    }

    /** Puts messages back at the front. */
    synchronized void restore(List<Delivery> taken) {
        for (Delivery message : taken.reversed()) {
            messages.addFirst(message);
            bytes += weight(message);
        }
    }

    synchronized void await(long count, Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (messages.size() < count && bytes < MAX_BYTES && System.nanoTime() < deadline) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }

    synchronized boolean isEmpty() {
        return messages.isEmpty();
    }

    /** From now on, what is added is dropped. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private static long weight(Delivery message) {
        return message.getBody().length + OVERHEAD;
    }
}
