package dev.millrace.cluster;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.setting.DataSize;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Packing;
import dev.millrace.cluster.link.Topic;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * A value that all nodes share, such as the flow. It is one partition that is never compacted: a record names the version
 * that it was made from, and counts only if no other was made from that one first. Every node reads the same order, and
 * so comes to the same result.
 */
public final class Document {
    /** The version of a document that nobody has written yet. */
    public static final long NONE = -1;

    /** Old versions are deleted this far behind, so that nodes that lag still read their own edits back. */
    private static final int VERSIONS_KEPT = 100;

    private final Kafka kafka;
    private final TopicPartition partition;
    private final Executor listeners;
    private final Map<String, CompletableFuture<OptionalLong>> proposals = new ConcurrentHashMap<>();
    private final Deque<Long> versions = new ArrayDeque<>();
    private volatile Version latest = new Version(NONE, Bytes.EMPTY);
    private volatile Consumer<Version> listener = version -> {};
    private long position;
    private long announced = NONE;

    /** @param number grows with each edit, though not always by one */
    public record Version(long number, Bytes body) {}

    Document(Kafka kafka, int number, Executor listeners) {
        this.kafka = kafka;
        this.partition = kafka.partitions(Topic.DOCUMENTS).get(number);
        this.listeners = listeners;
    }

    /** As far as this node has read. */
    public Version latest() {
        return latest;
    }

    /** Hears of each newer version, this node's own too, on a thread that all documents share. It may miss some between. */
    public void listen(Consumer<Version> newer) {
        listener = newer;
    }

    /**
     * Returns once the edit has been read back.
     *
     * @return the new version; empty if another edit was made from the base first, which {@link #latest} then reflects
     * @throws OutageException if Kafka is away. The edit may yet count
     */
    public OptionalLong propose(long base, Bytes body) {
        String id = UUID.randomUUID().toString();
        Bytes plain = Packing.write(new Encoder(256).difference(base).text(id), body, true)
                .written();
        if (plain.length() > Kafka.MAX_RECORD - (1 << 10))
            throw new BadDataException(
                    "It is too large for the cluster: compressed, it may have " + new DataSize(Kafka.MAX_RECORD) + ".");
        var outcome = new CompletableFuture<OptionalLong>();
        proposals.put(id, outcome);
        try {
            Kafka.await(kafka.producer()
                    .send(new ProducerRecord<>(
                            partition.topic(),
                            partition.partition(),
                            null,
                            kafka.seal().close(partition.toString(), plain))));
            return Kafka.await(outcome.orTimeout(Kafka.PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
        } catch (KafkaException e) {
            throw kafka.outage(e);
        } finally {
            proposals.remove(id);
        }
    }

    TopicPartition partition() {
        return partition;
    }

    /** The offset that it reads next. */
    long position() {
        return position;
    }

    /** Returns false if no node of this cluster wrote the record. */
    boolean read(ConsumerRecord<byte[], byte[]> record) {
        // The log is only ever trimmed up to a version that counted.
        boolean followsTrimming = record.offset() != position;
        position = record.offset() + 1;
        Bytes plain = kafka.seal().open(partition.toString(), record.value());
        if (plain == null) return false;
        var in = new Decoder(plain);
        boolean counts = in.difference() == latest.number() || followsTrimming;
        CompletableFuture<OptionalLong> own = proposals.get(in.text());
        if (counts) {
            latest = new Version(record.offset(), Packing.read(in));
            versions.add(record.offset());
            long oldest = versions.size() > VERSIONS_KEPT ? versions.remove() : NONE;
            if (own != null && oldest != NONE) {
                var unused = kafka.trim(Map.of(partition, oldest));
            }
        }
        if (own != null) own.complete(counts ? OptionalLong.of(record.offset()) : OptionalLong.empty());
        return true;
    }

    void announce() {
        if (announced == latest.number()) return;
        Version version = latest;
        announced = version.number();
        listeners.execute(() -> {
            if (version.number() == latest.number()) listener.accept(version);
        });
    }
}
