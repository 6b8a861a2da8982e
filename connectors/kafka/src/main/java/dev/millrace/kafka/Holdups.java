package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/**
 * Tells of partitions that a consumer cannot begin to read. A broker withholds a group's offset while a transaction has one
 * pending, and the client then asks again for ever without a word.
 */
final class Holdups {
    /** Longer than a dead member's transaction takes to be aborted, with the default time-outs. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration CHECK_INTERVAL = Duration.ofSeconds(1);

    private final KafkaConsumer<?, ?> consumer;
    private final Positioning positioning;
    private final Context context;
    private final Map<TopicPartition, Instant> since = new HashMap<>();
    private long checkedAt = System.nanoTime();

    Holdups(KafkaConsumer<?, ?> consumer, Positioning positioning, Context context) {
        this.consumer = consumer;
        this.positioning = positioning;
        this.context = context;
    }

    void reportIfDue() {
        if (System.nanoTime() - checkedAt < CHECK_INTERVAL.toNanos()) return;
        checkedAt = System.nanoTime();
        Instant now = context.clock().instant();
        List<TopicPartition> held =
                consumer.assignment().stream().filter(this::hasNoPlace).toList();
        since.keySet().retainAll(held);
        held.forEach(partition -> since.putIfAbsent(partition, now));
        List<TopicPartition> overdue = held.stream()
                .filter(partition ->
                        now.isAfter(since.getOrDefault(partition, now).plus(PATIENCE)))
                .toList();
        if (overdue.isEmpty()) return;
        overdue.forEach(since::remove);
        context.report(
                Severity.WARN,
                "For two minutes Kafka has not said where to go on in " + overdue
                        + ", so nothing is read there. If the brokers are up, a transaction with the group's offsets is unfinished."
                        + " Look for it with \"kafka-transactions.sh find-hanging\".");
    }

    private boolean hasNoPlace(TopicPartition partition) {
        return positioning.unplaced().contains(partition)
                || consumer.currentLag(partition).isEmpty();
    }
}
