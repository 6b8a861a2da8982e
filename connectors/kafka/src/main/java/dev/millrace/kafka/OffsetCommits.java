package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The offsets that were acknowledged outside a transaction, on their way to the broker. Only a partition's newest is ever
 * sent, and a failed commit is never repeated as it was, so an older offset cannot overtake a newer one.
 */
final class OffsetCommits {
    private final KafkaConsumer<?, ?> consumer;
    private final Context context;
    private final Reading.CommitMode mode;
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private boolean awaitsAnswer;

    OffsetCommits(KafkaConsumer<?, ?> consumer, Context context, Reading.CommitMode mode) {
        this.consumer = consumer;
        this.context = context;
        this.mode = mode;
    }

    void add(Map<TopicPartition, OffsetAndMetadata> safe) {
        uncommitted.putAll(safe);
        send();
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(uncommitted::remove);
    }

    /** Commits what the broker does not have yet. An asynchronous commit is answered inside a later call of the consumer. */
    void send() {
        if (mode == Reading.CommitMode.SYNCHRONOUS) {
            sendAndWait();
        } else if (!awaitsAnswer && hasAny()) {
            var sent = Map.copyOf(uncommitted);
            consumer.commitAsync(sent, (offsets, failure) -> {
                awaitsAnswer = false;
                answered(sent, failure);
            });
            awaitsAnswer = true;
        }
    }

    void sendAndWait() {
        if (!hasAny()) return;
        var sent = Map.copyOf(uncommitted);
        try {
            consumer.commitSync(sent, GroupMember.CALL_LIMIT);
            answered(sent, null);
        } catch (KafkaException e) {
            answered(sent, e);
        }
    }

    private boolean hasAny() {
        if (!uncommitted.isEmpty()) uncommitted.keySet().retainAll(consumer.assignment());
        return !uncommitted.isEmpty();
    }

    private void answered(Map<TopicPartition, OffsetAndMetadata> sent, @Nullable Exception failure) {
        if (failure == null) {
            sent.forEach(uncommitted::remove);
        } else {
            context.report(
                    Severity.WARN,
                    "Cannot commit offsets yet, so another consumer could repeat some messages. Kafka says: "
                            + failure.getMessage());
        }
    }
}
