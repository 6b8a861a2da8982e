package dev.millrace.cluster.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** What waits in Kafka for one balanced connection, for people to look at. Each call asks Kafka, and may throw {@link OutageException}. */
public final class BalancedQueue {
    private static final Duration LISTING_LIMIT = Duration.ofSeconds(3);

    private final Kafka kafka;
    private final Topic topic;

    /** A FlowFile that no node has worked off. Its content is not in it. */
    public record Waiting(int partition, long offset, FlowFile file, long size, Instant queuedAt) {}

    private record Span(long from, long to) {}

    public BalancedQueue(Kafka kafka, Topic topic) {
        this.kafka = kafka;
        this.topic = topic;
    }

    /** At least the number of FlowFiles, and zero if there are none: chunks and the markers of transactions count too. */
    public long offsetsWaiting() {
        return spans().values().stream()
                .mapToLong(span -> span.to() - span.from())
                .sum();
    }

    /** Those that it finds within a few seconds, up to the limit, oldest first. */
    public List<Waiting> list(int limit) {
        Map<TopicPartition, Span> spans = spans();
        var found = new ArrayList<Waiting>();
        read(spans, (record, envelope) -> {
            FlowFile file = envelope.file().withContent(Bytes.EMPTY);
            found.add(new Waiting(
                    record.partition(),
                    record.offset(),
                    file,
                    envelope.size(),
                    Instant.ofEpochMilli(record.timestamp())));
            return found.size() < limit;
        });
        found.sort(Comparator.comparing(Waiting::queuedAt));
        return found;
    }

    /** Returns false if the FlowFile is no longer there. */
    public boolean writeContent(int partition, long offset, OutputStream target) throws IOException {
        TopicPartition place = kafka.partitions(topic).get(partition);
        var found = new ArrayList<Envelope>();
        read(Map.of(place, new Span(offset, offset + 1)), (record, envelope) -> !found.add(envelope));
        if (found.isEmpty()) return false;
        Envelope envelope = found.getFirst();
        Envelope.Transfer transfer = envelope.transfer();
        if (transfer == null) envelope.file().content().writeTo(target);
        else Chunks.fetch(kafka, place, transfer, envelope.size(), target);
        return true;
    }

    /** Drops all that no node has in hand. */
    public void empty() {
        var ends = new HashMap<TopicPartition, Long>();
        spans().forEach((partition, span) -> ends.put(partition, span.to()));
        try {
            if (!ends.isEmpty()) Kafka.await(kafka.trim(ends));
        } catch (KafkaException e) {
            throw kafka.outage(e);
        }
    }

    /** By partition, what has not been committed, where there is any. */
    private Map<TopicPartition, Span> spans() {
        try {
            String name = kafka.ensure(topic);
            Map<TopicPartition, OffsetAndMetadata> committed =
                    Kafka.await(kafka.admin().listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata());
            Map<TopicPartition, Long> starts = kafka.offsets(kafka.partitions(topic), OffsetSpec.earliest());
            var spans = new HashMap<TopicPartition, Span>();
            kafka.offsets(kafka.partitions(topic), OffsetSpec.latest()).forEach((partition, end) -> {
                OffsetAndMetadata done = committed.get(partition);
                long from = Math.max(starts.getOrDefault(partition, 0L), done == null ? 0 : done.offset());
                if (from < end) spans.put(partition, new Span(from, end));
            });
            return spans;
        } catch (KafkaException e) {
            throw kafka.outage(e);
        }
    }

    private void read(
            Map<TopicPartition, Span> spans, BiPredicate<ConsumerRecord<byte[], byte[]>, Envelope> wantsMore) {
        if (spans.isEmpty()) return;
        long deadline = System.nanoTime() + LISTING_LIMIT.toNanos();
        KafkaConsumer<byte[], byte[]> reader = kafka.newReader();
        try {
            reader.assign(spans.keySet());
            spans.forEach((partition, span) -> reader.seek(partition, span.from()));
            while (System.nanoTime() < deadline
                    && spans.entrySet().stream()
                            .anyMatch(each -> reader.position(each.getKey())
                                    < each.getValue().to())) {
                for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(100))) {
                    Span span = requireNonNull(spans.get(Share.partitionOf(record)));
                    Bytes plain = record.key() == null && record.offset() < span.to()
                            ? kafka.seal().open(record.topic(), record.value())
                            : null;
                    if (plain != null && !wantsMore.test(record, Envelope.decode(plain))) return;
                }
            }
        } catch (KafkaException e) {
            throw kafka.outage(e);
        } finally {
            Kafka.close(reader);
        }
    }
}
