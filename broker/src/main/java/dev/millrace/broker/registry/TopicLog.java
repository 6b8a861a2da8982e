package dev.millrace.broker.registry;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A log in the one partition of a topic. Use it from one thread at a time. */
final class TopicLog implements Log, AutoCloseable {
    /** Room for the largest request, however its text is escaped. */
    static final int MAX_ENTRY_BYTES = 8 * Request.MAX_BYTES;

    private static final Duration LIMIT = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(100);

    private final TopicPartition partition;
    private final KafkaProducer<byte[], byte[]> producer;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final List<byte[]> fetched = new ArrayList<>();

    TopicLog(String servers, String topic) {
        int limit = (int) LIMIT.toMillis();
        partition = new TopicPartition(topic, 0);
        producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        servers,
                        "linger.ms",
                        0,
                        "max.request.size",
                        MAX_ENTRY_BYTES,
                        "max.block.ms",
                        limit,
                        "request.timeout.ms",
                        limit / 2,
                        "delivery.timeout.ms",
                        limit),
                new ByteArraySerializer(),
                new ByteArraySerializer());
        // A waiting fetch holds up the next question for the end of the log.
        consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        servers,
                        "auto.offset.reset",
                        "earliest",
                        "default.api.timeout.ms",
                        limit,
                        "fetch.max.wait.ms",
                        10),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(List.of(partition));
    }

    @Override
    public void append(byte[] entry) throws IOException {
        try {
            producer.send(new ProducerRecord<>(partition.topic(), 0, null, entry))
                    .get();
        } catch (ExecutionException | KafkaException e) {
            throw new IOException("Kafka did not store the change: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for Kafka.");
        }
    }

    @Override
    public List<byte[]> unread() throws IOException {
        try {
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            Instant deadline = Instant.now().plus(LIMIT);
            while (consumer.position(partition) < end) {
                if (Instant.now().isAfter(deadline))
                    throw new IOException("Kafka is too slow to give the topic " + partition.topic() + ".");
                for (ConsumerRecord<byte[], byte[]> message : consumer.poll(POLL))
                    fetched.add(Objects.requireNonNullElse(message.value(), new byte[0]));
            }
        } catch (KafkaException e) {
            throw new IOException("The topic " + partition.topic() + " cannot be read: " + e.getMessage(), e);
        }
        List<byte[]> entries = List.copyOf(fetched);
        fetched.clear();
        return entries;
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        consumer.close();
    }
}
