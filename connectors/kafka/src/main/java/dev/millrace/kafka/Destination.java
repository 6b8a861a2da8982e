package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes.
 *
 * @param partition the one that was asked for by number, if any
 * @param partitionKey text that stands for a partition, and always for the same
 */
record Destination(
        String topic, @Nullable Integer partition, @Nullable String partitionKey) {
    void check(int partitions) {
        if (partition == null || (partition >= 0 && partition < partitions)) return;
        throw new BadDataException("topic \"%s\" has no partition %d. Its partitions are 0 to %d."
                .formatted(topic, partition, partitions - 1));
    }
}
