package dev.millrace.cluster.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.cluster.FetchedContent;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What waits in Kafka for one balanced connection, for people to look at. Each call asks Kafka, and may throw {@link OutageException}. */
public final class BalancedQueue {
    private static final Duration LISTING_LIMIT = Duration.ofSeconds(5);
    private static final int SAMPLE_RECORDS = 20_000;
    private static final long SAMPLE_BYTES = 16 << 20;

    private final Kafka kafka;
    private final Topic topic;

    private Map<TopicPartition, Span> measured = Map.of();
    private Size size = Size.NONE;

    /** @param oldest when the first that was seen was queued */
    public record Size(long count, long bytes, @Nullable Instant oldest) {
        static final Size NONE = new Size(0, 0, null);
    }

    /** A FlowFile that no node has worked off. Its content is fetched when it is read. */
    public record Waiting(int partition, long offset, FlowFile file, Instant queuedAt) {}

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

    /** Exact for a short queue. A long one is estimated from a part of it, since Kafka counts only offsets. */
    public synchronized Size size() {
        Map<TopicPartition, Span> spans = spans();
        if (!spans.equals(measured)) size = measure(spans);
        measured = spans;
        return size;
    }

    /** Those from a partition and an offset on that it finds within a few seconds, up to the limit, in that order. */
    public List<Waiting> list(int partition, long offset, int limit) {
        var left = new TreeMap<TopicPartition, Span>(Comparator.comparingInt(TopicPartition::partition));
        spans().forEach((place, span) -> {
            long from = place.partition() == partition ? Math.max(offset, span.from()) : span.from();
            if (place.partition() >= partition && from < span.to()) left.put(place, new Span(from, span.to()));
        });
        var found = new ArrayList<Waiting>();
        long deadline = System.nanoTime() + LISTING_LIMIT.toNanos();
        for (long offsets = 2L * limit;
                found.size() < limit && !left.isEmpty() && System.nanoTime() < deadline;
                offsets *= 2) {
            read(cutOff(left, offsets), deadline, (record, envelope) -> {
                if (envelope != null) found.add(waiting(record, envelope));
                return true;
            });
        }
        return found.stream()
                .sorted(Comparator.comparingInt(Waiting::partition).thenComparingLong(Waiting::offset))
                .limit(limit)
                .toList();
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

    private Size measure(Map<TopicPartition, Span> spans) {
        var sample = new Sample();
        if (read(spans, System.nanoTime() + LISTING_LIMIT.toNanos(), sample::add))
            return new Size(sample.files, sample.bytes, sample.oldest);
        double seen = sample.reached.entrySet().stream()
                .mapToLong(each -> each.getValue()
                        - requireNonNull(spans.get(each.getKey())).from())
                .sum();
        double scale = spans.values().stream()
                        .mapToLong(span -> span.to() - span.from())
                        .sum()
                / Math.max(1, seen);
        return new Size(Math.max(1, Math.round(sample.files * scale)), Math.round(sample.bytes * scale), sample.oldest);
    }

    /** The totals of the records that have been read. */
    private static final class Sample {
        final Map<TopicPartition, Long> reached = new HashMap<>();
        long files;
        long bytes;

        @Nullable
        Instant oldest;

        boolean add(ConsumerRecord<byte[], byte[]> record, @Nullable Envelope envelope) {
            reached.put(Share.partitionOf(record), record.offset() + 1);
            if (envelope != null) files++;
            bytes += envelope != null ? envelope.file().content().size() : record.serializedValueSize();
            if (oldest == null || record.timestamp() < oldest.toEpochMilli())
                oldest = Instant.ofEpochMilli(record.timestamp());
            return files < SAMPLE_RECORDS && bytes < SAMPLE_BYTES;
        }
    }

    /** Takes the first so many offsets away from the spans. */
    private static Map<TopicPartition, Span> cutOff(NavigableMap<TopicPartition, Span> spans, long offsets) {
        var taken = new HashMap<TopicPartition, Span>();
        for (long left = offsets; left > 0 && !spans.isEmpty(); ) {
            Map.Entry<TopicPartition, Span> first = spans.pollFirstEntry();
            Span span = first.getValue();
            long cut = Math.min(span.to(), span.from() + left);
            taken.put(first.getKey(), new Span(span.from(), cut));
            if (cut < span.to()) spans.put(first.getKey(), new Span(cut, span.to()));
            left -= cut - span.from();
        }
        return taken;
    }

    private Waiting waiting(ConsumerRecord<byte[], byte[]> record, Envelope envelope) {
        Envelope.Transfer transfer = envelope.transfer();
        TopicPartition place = Share.partitionOf(record);
        FlowFile file = transfer == null
                ? envelope.file()
                : envelope.file()
                        .withContent(new FetchedContent(
                                (offset, length) -> Chunks.read(kafka, place, transfer, offset, length),
                                Bytes.EMPTY,
                                0,
                                envelope.size()));
        return new Waiting(record.partition(), record.offset(), file, Instant.ofEpochMilli(record.timestamp()));
    }

    /** Returns whether it has read them to their ends. A chunk has no envelope. */
    private boolean read(
            Map<TopicPartition, Span> spans,
            long deadline,
            BiPredicate<ConsumerRecord<byte[], byte[]>, @Nullable Envelope> wantsMore) {
        if (spans.isEmpty()) return true;
        KafkaConsumer<byte[], byte[]> reader = kafka.newBrowser();
        try {
            reader.assign(spans.keySet());
            spans.forEach((partition, span) -> reader.seek(partition, span.from()));
            for (var unread = new HashSet<>(spans.keySet()); !unread.isEmpty(); ) {
                if (System.nanoTime() > deadline) return false;
                for (ConsumerRecord<byte[], byte[]> record : reader.poll(Duration.ofMillis(20))) {
                    if (record.offset()
                            >= requireNonNull(spans.get(Share.partitionOf(record)))
                                    .to()) continue;
                    Bytes plain = record.key() == null ? kafka.seal().open(record.topic(), record.value()) : null;
                    if (!wantsMore.test(record, plain == null ? null : Envelope.decode(plain))) return false;
                }
                List<TopicPartition> done = unread.stream()
                        .filter(each -> reader.position(each)
                                >= requireNonNull(spans.get(each)).to())
                        .toList();
                reader.pause(done);
                done.forEach(unread::remove);
            }
            return true;
        } catch (KafkaException e) {
            throw kafka.outage(e);
        } finally {
            Kafka.close(reader);
        }
    }
}
