package dev.millrace.kafka;

import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * One consumer in its group: which partitions it reads, and from where. Used by one thread, on which the engine's calls
 * to {@link #acknowledge} and {@link #rewind} may come from inside a poll.
 */
final class GroupMember implements ConsumerRebalanceListener, AutoCloseable {
    private static final Duration POLL_WAIT = Duration.ofMillis(100);
    private static final Duration CALL_LIMIT = Duration.ofSeconds(5);

    /** A poll with its messages, in one list for each partition. */
    record Taken(Poll poll, List<List<ConsumerRecord<byte[], byte[]>>> messages) {}

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Context context;
    private final Pulse pulse;
    private final Lag lag;
    private final CulpritSearch search = new CulpritSearch();
    private final boolean startsAtEnd;

    /** Partitions that are not read until the broker has said where the group stands. */
    private final Set<TopicPartition> unplaced = new HashSet<>();
    /** Offsets that were acknowledged outside a transaction, and that the broker does not have yet. */
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    private CulpritSearch.@Nullable Probe probe;
    private boolean joined;
    private boolean holding;
    private boolean leaving;

    GroupMember(Map<String, Object> config, Topics topics, Context context) {
        this.consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        this.context = context;
        this.pulse = new Pulse(consumer);
        this.lag = new Lag(consumer, context);
        this.startsAtEnd = "latest".equals(config.get(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG));
        topics.subscribe(consumer, this);
    }

    @Nullable
    Taken take() {
        holding = false;
        // A probe shows something only if it commits or fails alone.
        if (probe != null || search.dueProbe(System.nanoTime()) != null) context.settle();
        probe = search.dueProbe(System.nanoTime());
        Taken start = place();
        if (start != null) return start;
        ConsumerRecords<byte[], byte[]> records = poll(POLL_WAIT);
        if (records.nextOffsets().isEmpty()) {
            pulse.check();
            // Retention may have removed the suspected messages.
            if (probe != null) search.passed(probe.partition(), consumer.position(probe.partition(), CALL_LIMIT));
            return null;
        }
        var next = new HashMap<>(records.nextOffsets());
        var spans = new HashMap<TopicPartition, Poll.Span>();
        var messages = new ArrayList<List<ConsumerRecord<byte[], byte[]>>>();
        for (TopicPartition partition : records.partitions()) {
            var taken = records.records(partition);
            if (probe != null && taken.size() > probe.limit()) {
                var rest = taken.get(probe.limit());
                var position = new OffsetAndMetadata(rest.offset(), rest.leaderEpoch(), "");
                consumer.seek(partition, position);
                next.put(partition, position);
                taken = taken.subList(0, probe.limit());
            }
            spans.put(partition, Poll.Span.of(taken));
            messages.add(taken);
        }
        return new Taken(new Poll(spans, next, consumer.groupMetadata()), messages);
    }

    /** Stays in the group without taking anything. */
    void hold() {
        holding = true;
        poll(Duration.ZERO);
    }

    private ConsumerRecords<byte[], byte[]> poll(Duration wait) {
        commit();
        lag.reportIfDue();
        pauseUnwanted();
        return consumer.poll(wait);
    }

    /**
     * Moves past whatever the group has committed: a commit that seemed to fail may have happened. The broker holds its
     * answer until no transaction has offsets pending for these partitions.
     *
     * @return the starting offsets of a group that is new and starts at the end. They are committed like any others, or
     *     a crash before the first commit would skip to a later end.
     */
    private @Nullable Taken place() {
        if (unplaced.isEmpty()) return null;
        Map<TopicPartition, OffsetAndMetadata> committed;
        try {
            committed = consumer.committed(unplaced, CALL_LIMIT);
        } catch (TimeoutException pendingOrAway) {
            // The partitions stay paused, and the pulse tells which it is.
            return null;
        }
        var starts = new HashMap<TopicPartition, OffsetAndMetadata>();
        for (TopicPartition partition : unplaced) {
            OffsetAndMetadata done = committed.get(partition);
            long position = consumer.position(partition, CALL_LIMIT);
            if (done != null && done.offset() > position) consumer.seek(partition, done);
            if (done == null && startsAtEnd) starts.put(partition, new OffsetAndMetadata(position));
        }
        unplaced.clear();
        return starts.isEmpty() ? null : new Taken(new Poll(Map.of(), starts, consumer.groupMetadata()), List.of());
    }

    private void pauseUnwanted() {
        Set<TopicPartition> paused = consumer.paused();
        var toPause = new ArrayList<TopicPartition>();
        var toResume = new ArrayList<TopicPartition>();
        for (TopicPartition partition : consumer.assignment()) {
            boolean wanted = isWanted(partition);
            if (wanted == paused.contains(partition)) (wanted ? toResume : toPause).add(partition);
        }
        if (!toPause.isEmpty()) consumer.pause(toPause);
        if (!toResume.isEmpty()) consumer.resume(toResume);
    }

    private boolean isWanted(TopicPartition partition) {
        if (holding || unplaced.contains(partition)) return false;
        return probe == null ? !search.suspects(partition) : probe.partition().equals(partition);
    }

    /** The messages are safe. If a transaction has not committed their offsets, this does. */
    void acknowledge(Poll poll, boolean committed) {
        poll.next().forEach((partition, next) -> search.passed(partition, next.offset()));
        if (committed) return;
        uncommitted.putAll(poll.next());
        commit();
    }

    /** Waits for the answer, so that an older commit can never overtake a newer one. */
    private void commit() {
        uncommitted.keySet().retainAll(consumer.assignment());
        if (uncommitted.isEmpty()) return;
        try {
            consumer.commitSync(uncommitted, CALL_LIMIT);
            uncommitted.clear();
        } catch (KafkaException e) {
            context.report(
                    Severity.WARN,
                    "Cannot commit offsets yet, so another consumer could repeat some messages. Kafka says: "
                            + e.getMessage());
        }
    }

    /** Offers the messages again. */
    void giveBack(Poll poll) {
        Set<TopicPartition> owned = consumer.assignment();
        for (TopicPartition partition : poll.next().keySet()) {
            if (!owned.contains(partition)) continue;
            Poll.Span span = poll.spans().get(partition);
            if (span != null) consumer.seek(partition, span.first());
            unplaced.add(partition);
        }
        pauseUnwanted();
    }

    void rewind(Poll poll, Throwable cause) {
        if (!leaving && !Failures.isCausedBy(cause, OutageException.class)) {
            search.failed(poll.spans(), System.nanoTime())
                    .ifPresent(culprit -> context.report(
                            Severity.ERROR,
                            culprit
                                    + ", which is tried again while the other partitions go on. Route its failure onwards, or move the group's offset past it. The cause: "
                                    + cause.getMessage()));
        }
        giveBack(poll);
    }

    boolean isDry() {
        return joined && unplaced.isEmpty() && lag.isNone();
    }

    boolean ownsNothing() {
        return consumer.assignment().isEmpty();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        joined = true;
        if (startsAtEnd) unplaced.addAll(partitions);
        pauseUnwanted();
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!leaving) context.settle();
        commit();
        release(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        if (!leaving) {
            leaving = true;
            try {
                context.abandon("the consumer group gave partitions " + partitions + " to another member");
            } finally {
                leaving = false;
            }
        }
        release(partitions);
    }

    private void release(Collection<TopicPartition> partitions) {
        joined = false;
        probe = null;
        partitions.forEach(unplaced::remove);
        partitions.forEach(uncommitted::remove);
        search.forget(partitions);
        lag.withdraw(partitions);
    }

    /** Leaves the group, so that the others need not wait for a time-out. The engine has settled every poll by now. */
    @Override
    public void close() {
        leaving = true;
        consumer.close(CloseOptions.timeout(CALL_LIMIT));
    }
}
