package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.MisconfiguredException;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Puts a consumer where its group stands, or where a new group is to start, before it reads a partition. */
final class Positioning {
    private final KafkaConsumer<?, ?> consumer;
    private final Clock clock;
    private final @Nullable Position start;
    /** Whether a new group's start depends on when it is asked for. */
    private final boolean startMoves;

    private final Set<TopicPartition> unplaced = new HashSet<>();
    private final Set<TopicPartition> unstarted = new HashSet<>();

    Positioning(KafkaConsumer<?, ?> consumer, Clock clock, @Nullable Position start, boolean startsAtEnd) {
        this.consumer = consumer;
        this.clock = clock;
        this.start = start;
        this.startMoves = startsAtEnd || start != null;
    }

    void assigned(Collection<TopicPartition> partitions) {
        if (!startMoves) return;
        unplaced.addAll(partitions);
        unstarted.addAll(partitions);
    }

    /** After a rollback: a commit that seemed to fail may have happened. */
    void doubt(TopicPartition partition) {
        unplaced.add(partition);
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(unplaced::remove);
        partitions.forEach(unstarted::remove);
    }

    /** The partitions that must not be read yet. */
    Set<TopicPartition> unplaced() {
        return unplaced;
    }

    /**
     * Moves past whatever the group has committed. The broker holds its answer until no transaction has offsets pending for
     * these partitions.
     *
     * @return the starting offsets of a new group. They are committed like any others, or a crash before the first commit
     *     would skip to a later start.
     */
    Map<TopicPartition, OffsetAndMetadata> place() {
        if (unplaced.isEmpty()) return Map.of();
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            committed = consumer.committed(unplaced, GroupMember.CALL_LIMIT);
        } catch (TimeoutException pendingOrAway) {
            // The partitions stay paused, and the pulse tells which it is.
            return Map.of();
        }
        seekToStart(committed);
        var starts = new HashMap<TopicPartition, OffsetAndMetadata>();
        for (TopicPartition partition : unplaced) {
            OffsetAndMetadata done = committed.get(partition);
            long position = consumer.position(partition, GroupMember.CALL_LIMIT);
            if (done != null && done.offset() > position) consumer.seek(partition, done);
            if (done == null && startMoves) starts.put(partition, new OffsetAndMetadata(position));
        }
        unplaced.clear();
        return starts;
    }

    private void seekToStart(Map<TopicPartition, OffsetAndMetadata> committed) {
        unstarted.removeIf(partition -> committed.get(partition) != null);
        if (start == null || unstarted.isEmpty()) return;
        try {
            start.offsets(consumer, unstarted, clock.instant(), GroupMember.CALL_LIMIT)
                    .forEach((partition, offset) -> consumer.seek(partition, offset));
        } catch (BadDataException e) {
            throw new MisconfiguredException("Cannot use \"Start From\": " + e.getMessage(), e);
        }
        unstarted.clear();
    }
}
