package dev.millrace.cluster.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** The partitions of a topic of FlowFiles that one node is given: how far they are read, safe and committed. For one thread. */
final class Share implements ConsumerRebalanceListener {
    static final Duration SESSION = Duration.ofSeconds(10);

    private static final Duration POLL_WAIT = Duration.ofMillis(100);
    private static final long TRIM_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long MAX_BYTES = 4 << 20;

    private final Kafka kafka;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Owner owner;
    private final Deque<ConsumerRecord<byte[], byte[]>> fetched = new ArrayDeque<>();

    /** Where what was fetched ends, which is past the markers of transactions. */
    private final Map<TopicPartition, Long> fetchedTo = new HashMap<>();

    private final Map<TopicPartition, Mark> taken = new HashMap<>();
    private final Map<TopicPartition, Mark> safe = new HashMap<>();
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();
    private final Map<TopicPartition, Long> untrimmed = new HashMap<>();
    private long trimmedAt = System.nanoTime();
    private boolean wasHeld;
    private boolean leaving;

    record Mark(long offset, Unfinished unfinished) {}

    /** How far one {@link #take} read. */
    record Taken(Map<TopicPartition, Mark> marks) {}

    /** Whoever works on what is taken. */
    interface Owner {
        /** Partitions are about to go: acknowledge or rewind all that was taken. If they are lost, they have gone already. */
        void settle(boolean lost);

        void warn(String message);
    }

    interface Taker {
        void take(String connectionId, FlowFile file) throws IOException;
    }

    Share(Kafka kafka, Topic topic, KafkaConsumer<byte[], byte[]> consumer, Owner owner) {
        this.kafka = kafka;
        this.consumer = consumer;
        this.owner = owner;
        consumer.subscribe(List.of(kafka.ensure(topic)), this);
    }

    /** Waits a moment for FlowFiles. Null if there was nothing; if it throws, nothing has been taken. */
    @Nullable
    Taken take(int limit, Contents contents, Taker taker) throws IOException {
        if (wasHeld) skipDeleted();
        poll(fetched.isEmpty());
        learnCommitted();
        var marks = new HashMap<TopicPartition, Mark>();
        int read = 0;
        int files = 0;
        long bytes = 0;
        for (Iterator<ConsumerRecord<byte[], byte[]>> records = fetched.iterator();
                records.hasNext() && files < limit && bytes < MAX_BYTES;
                read++) {
            ConsumerRecord<byte[], byte[]> record = records.next();
            TopicPartition partition = partitionOf(record);
            Unfinished unfinished = requireNonNull(marks.getOrDefault(partition, taken.get(partition)))
                    .unfinished();
            Envelope envelope = record.key() == null ? open(record) : null;
            if (envelope != null) {
                Envelope.Transfer transfer = envelope.transfer();
                if (transfer != null)
                    unfinished = unfinished.without(each -> each.getKey().equals(transfer.id()));
                deliver(partition, envelope, contents, taker);
                files++;
                bytes += envelope.size();
            } else if (record.key() != null) {
                unfinished = pastChunk(record, unfinished);
            }
            marks.put(partition, new Mark(record.offset() + 1, unfinished));
        }
        for (; read > 0; read--) fetched.remove();
        taken.putAll(marks);
        if (fetched.isEmpty()) {
            fetchedTo.forEach((partition, end) -> marks.put(
                    partition,
                    new Mark(end, requireNonNull(taken.get(partition)).unfinished())));
            fetchedTo.clear();
        }
        return marks.isEmpty() ? null : new Taken(marks);
    }

    /** Stays in the group without taking anything. */
    void hold() {
        wasHeld = true;
        poll(false);
    }

    void acknowledge(List<Taken> polls) {
        long expired = System.currentTimeMillis()
                - Chunks.LONGEST_TRANSFER.multipliedBy(2).toMillis();
        for (Taken poll : polls) {
            poll.marks().forEach((partition, mark) -> {
                if (safe.replace(partition, mark) == null) return;
                Unfinished left =
                        mark.unfinished().without(each -> each.getValue().time() < expired);
                uncommitted.put(partition, new OffsetAndMetadata(mark.offset(), left.toString()));
            });
        }
        commit();
    }

    /** Goes back to all that has not been acknowledged. */
    void rewind() {
        fetched.removeIf(record -> safe.containsKey(partitionOf(record)));
        fetchedTo.keySet().removeAll(safe.keySet());
        taken.putAll(safe);
        safe.forEach((partition, mark) -> consumer.seek(partition, mark.offset()));
    }

    /** Call it before the consumer is closed, when nothing is on its way. */
    void leave() {
        leaving = true;
        commit();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        // Only a poll that is meant to fetch resumes them.
        consumer.pause(partitions);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (leaving || partitions.isEmpty()) return;
        owner.settle(false);
        commit();
        forget(partitions);
    }

    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        forget(partitions);
        if (!leaving) owner.settle(true);
    }

    private void poll(boolean fetches) {
        commit();
        trim();
        if (fetches) consumer.resume(consumer.assignment());
        else consumer.pause(consumer.assignment());
        ConsumerRecords<byte[], byte[]> records = consumer.poll(fetches ? POLL_WAIT : Duration.ZERO);
        records.forEach(fetched::add);
        records.nextOffsets().forEach((partition, next) -> fetchedTo.put(partition, next.offset()));
    }

    private void learnCommitted() {
        var unknown = new HashSet<>(fetchedTo.keySet());
        unknown.removeAll(safe.keySet());
        if (unknown.isEmpty()) return;
        Map<TopicPartition, OffsetAndMetadata> committed = consumer.committed(unknown);
        for (TopicPartition partition : unknown) {
            OffsetAndMetadata done = committed.get(partition);
            Mark mark = done == null
                    ? new Mark(0, Unfinished.NONE)
                    : new Mark(done.offset(), Unfinished.parse(done.metadata()));
            safe.put(partition, mark);
            taken.put(partition, mark);
        }
    }

    /** The queue may have been emptied while its step was stopped, and the client may hold records from before that. */
    private void skipDeleted() {
        Map<TopicPartition, Long> starts = consumer.beginningOffsets(consumer.assignment());
        fetched.removeIf(record -> record.offset() < starts.getOrDefault(partitionOf(record), 0L));
        starts.forEach((partition, start) -> {
            if (consumer.position(partition) < start) consumer.seek(partition, start);
        });
        wasHeld = false;
    }

    private @Nullable Envelope open(ConsumerRecord<byte[], byte[]> record) {
        Bytes plain = kafka.seal().open(record.topic(), record.value());
        if (plain == null) owner.warn(Kafka.forged(record));
        return plain == null ? null : Envelope.decode(plain);
    }

    private void deliver(TopicPartition partition, Envelope envelope, Contents contents, Taker taker)
            throws IOException {
        FlowFile file = envelope.file();
        Envelope.Transfer transfer = envelope.transfer();
        if (transfer != null) {
            ContentWriter content = contents.newContent(envelope.size());
            try {
                Chunks.fetch(kafka, partition, transfer, 0, envelope.size(), content);
            } catch (Chunks.GoneException e) {
                owner.warn(file + " was dropped, since the queue was emptied while its content was being sent.");
                return;
            }
            file = file.withContent(content.finish());
        }
        taker.take(envelope.connectionId(), file);
    }

    private Unfinished pastChunk(ConsumerRecord<byte[], byte[]> record, Unfinished unfinished) {
        String begun = Envelope.Transfer.begunBy(record.key());
        if (begun == null
                || kafka.seal().open(Envelope.Transfer.place(record.topic(), record.key()), record.value()) == null)
            return unfinished;
        return unfinished.with(begun, record.offset(), System.currentTimeMillis());
    }

    private void commit() {
        if (uncommitted.isEmpty()) return;
        try {
            consumer.commitSync(uncommitted, Duration.ofSeconds(2));
        } catch (RebalanceInProgressException | CommitFailedException | RetriableException triedAgainWithTheNextPoll) {
            return;
        }
        uncommitted.forEach((partition, done) ->
                untrimmed.put(partition, Unfinished.parse(done.metadata()).keepFrom(done.offset())));
        uncommitted.clear();
    }

    private void trim() {
        if (untrimmed.isEmpty() || System.nanoTime() - trimmedAt < TRIM_NANOS) return;
        trimmedAt = System.nanoTime();
        var unused = kafka.trim(untrimmed).whenComplete((done, cause) -> {
            if (cause != null)
                owner.warn("What has been worked off could not be deleted from Kafka: " + cause.getMessage());
        });
        untrimmed.clear();
    }

    static TopicPartition partitionOf(ConsumerRecord<?, ?> record) {
        return new TopicPartition(record.topic(), record.partition());
    }

    private void forget(Collection<TopicPartition> partitions) {
        fetched.removeIf(record -> partitions.contains(partitionOf(record)));
        for (Map<TopicPartition, ?> each : List.of(fetchedTo, taken, safe, uncommitted))
            each.keySet().removeAll(partitions);
    }
}
