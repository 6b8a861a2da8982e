package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.Transaction;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** The Kafka transactions of a stateless group: all that its steps publish, with the offsets that it consumed. */
final class SharedTransaction implements Transaction, Outlet {
    /**
     * When a process dies, readers and its successor wait for its transaction to time out, and then for the broker's
     * next sweep, which comes every 10 s.
     */
    private static final int TIMEOUT_MILLIS = 10_000;

    private static final int MAX_REFUSALS = 16;

    private record Refusal(Message message, Exception cause) {}

    /**
     * Messages that a broker refused since the last commit. A refusal ruins its transaction, so the FlowFile can go to
     * "failure" only when the message comes by again.
     */
    private final Deque<Refusal> refusals = new ArrayDeque<>();
    /** Only the first of a transaction is to blame: the producer fails the messages after it with the same error. */
    private final AtomicReference<@Nullable Refusal> firstRefusal = new AtomicReference<>();

    /** Whether a message of this transaction was failed from memory, without asking the broker. */
    private boolean recalled;

    private Publisher publisher;

    SharedTransaction(ProducerSettings settings, Context context) {
        Map<String, Object> config = settings.config(context);
        // Each step holds its own messages to its own limit.
        config.put(
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                Math.max(settings.maxRequestBytes(), DeadLetter.MAX_REQUEST_BYTES));
        config.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TIMEOUT_MILLIS);
        publisher = new Publisher(settings.cluster(), config);
    }

    @Override
    public synchronized void publish(List<Delivery> batch) throws IOException {
        for (Delivery delivery : batch) delivery.check(publisher, refusals.isEmpty() ? null : this::checkNotRefused);
        for (Delivery delivery : batch) delivery.send(publisher, this::noteRefusal);
    }

    private void checkNotRefused(Message message) {
        for (Refusal refusal : refusals) {
            if (!refusal.message().saysTheSameAs(message)) continue;
            recalled = true;
            throw Failures.refusal(refusal.cause());
        }
    }

    private void noteRefusal(Message message, Exception cause) {
        firstRefusal.compareAndSet(null, new Refusal(message, cause));
    }

    @Override
    public synchronized void commit(List<?> polls) {
        Poll consumed = polls.isEmpty()
                ? null
                : Poll.join(polls.stream().map(Poll.class::cast).toList());
        if (consumed != null) consumed.deadLetters().forEach(letter -> letter.send(publisher));
        publisher.commit(consumed);
        refusals.clear();
        recalled = false;
    }

    @Override
    public synchronized void abort() {
        publisher = publisher.abort();
        Refusal refusal = firstRefusal.getAndSet(null);
        // If "failure" rolls back too, the broker must be asked again, or raising its limit would never free the
        // partition.
        if (refusal == null && recalled) refusals.clear();
        recalled = false;
        if (refusal == null) return;
        if (refusals.size() == MAX_REFUSALS) refusals.removeFirst();
        refusals.addLast(refusal);
    }

    @Override
    public synchronized void close() {
        publisher.close();
    }
}
