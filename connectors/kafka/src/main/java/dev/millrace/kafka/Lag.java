package dev.millrace.kafka;

import dev.millrace.api.Context;
import java.time.Duration;
import java.util.Collection;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;

/** How far a consumer is behind, from what its fetches have told it. */
final class Lag {
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);

    private final KafkaConsumer<?, ?> consumer;
    private final Context context;
    private long reportedAt = System.nanoTime();

    Lag(KafkaConsumer<?, ?> consumer, Context context) {
        this.consumer = consumer;
        this.context = context;
    }

    /** False too while a partition's end is unknown. */
    boolean isNone() {
        return consumer.assignment().stream()
                .allMatch(partition -> consumer.currentLag(partition).orElse(1) <= 0);
    }

    void reportIfDue() {
        if (System.nanoTime() - reportedAt < REPORT_INTERVAL.toNanos()) return;
        reportedAt = System.nanoTime();
        for (TopicPartition partition : consumer.assignment()) {
            consumer.currentLag(partition).ifPresent(lag -> context.gauge(gauge(partition), Math.max(0, lag)));
        }
    }

    void withdraw(Collection<TopicPartition> partitions) {
        for (TopicPartition partition : partitions) context.gauge(gauge(partition), null);
    }

    private static String gauge(TopicPartition partition) {
        return "Lag of " + partition;
    }
}
