package dev.millrace.bench;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * The jobs of {@code flows/kafka-*.yaml}, written by hand on kafka-clients with Millrace's client settings and guarantees.
 * It commits ten times a second, or at once when it has caught up. It is called as a {@link Contender} is.
 */
public final class PlainLoop {
    private static final Duration COMMIT_INTERVAL = Duration.ofMillis(100);

    private interface MessageAction {
        void accept(ConsumerRecord<byte[], byte[]> message) throws IOException;
    }

    private final Map<String, String> parameters = new HashMap<>();

    private PlainLoop(List<String> assignments) {
        for (String each : assignments)
            parameters.put(each.substring(0, each.indexOf('=')), each.substring(each.indexOf('=') + 1));
    }

    public static void main(String[] args) throws IOException {
        var loop = new PlainLoop(List.of(args).subList(1, args.length));
        switch (Path.of(args[0]).getFileName().toString()) {
            case "kafka-publish.yaml" -> loop.publish();
            case "kafka-consume.yaml" -> loop.consume();
            case "kafka-copy.yaml" -> loop.copy();
            default -> throw new IllegalArgumentException("No loop does the job of " + args[0]);
        }
    }

    private void publish() throws IOException {
        String topic = parameter("output");
        try (var producer = producer();
                Stream<Path> listing = Files.list(Path.of(parameter("input")))) {
            for (Iterator<Path> files = listing.iterator(); files.hasNext(); ) {
                var sent = new ArrayList<Path>();
                producer.beginTransaction();
                for (long due = nextCommit(); files.hasNext() && System.nanoTime() < due; ) {
                    sent.add(files.next());
                    byte[] lines = Files.readAllBytes(sent.getLast());
                    for (int start = 0, end = 0; end < lines.length; end++) {
                        if (lines[end] != '\n') continue;
                        var unused = producer.send(new ProducerRecord<>(topic, Arrays.copyOfRange(lines, start, end)));
                        start = end + 1;
                    }
                }
                producer.commitTransaction();
                for (Path file : sent) Files.delete(file);
            }
        }
    }

    private void consume() throws IOException {
        Path folder = Files.createDirectories(Path.of(parameter("output")));
        try (var consumer = consumer();
                FileChannel entries = FileChannel.open(folder)) {
            while (true) {
                ConsumerRecords<byte[], byte[]> first = consumer.poll(COMMIT_INTERVAL);
                if (first.isEmpty()) continue;
                try (FileChannel file =
                        FileChannel.open(folder.resolve(UUID.randomUUID().toString()), CREATE_NEW, WRITE)) {
                    var out = new BufferedOutputStream(Channels.newOutputStream(file), 256 << 10);
                    var offsets = takeUntilCommit(consumer, first, message -> {
                        out.write(message.value());
                        out.write('\n');
                    });
                    out.flush();
                    file.force(false);
                    entries.force(true);
                    consumer.commitSync(offsets);
                }
            }
        }
    }

    private void copy() throws IOException {
        String topic = parameter("output");
        try (var consumer = consumer();
                var producer = producer()) {
            while (true) {
                ConsumerRecords<byte[], byte[]> first = consumer.poll(COMMIT_INTERVAL);
                if (first.isEmpty()) continue;
                producer.beginTransaction();
                var offsets = takeUntilCommit(consumer, first, message -> {
                    var unused = producer.send(
                            new ProducerRecord<>(topic, null, message.key(), message.value(), message.headers()));
                });
                producer.sendOffsetsToTransaction(offsets, consumer.groupMetadata());
                producer.commitTransaction();
            }
        }
    }

    /** Returns the offsets to commit. */
    private static Map<TopicPartition, OffsetAndMetadata> takeUntilCommit(
            KafkaConsumer<byte[], byte[]> consumer, ConsumerRecords<byte[], byte[]> first, MessageAction action)
            throws IOException {
        var offsets = new HashMap<TopicPartition, OffsetAndMetadata>();
        long due = nextCommit();
        for (var messages = first; ; messages = consumer.poll(COMMIT_INTERVAL)) {
            for (var message : messages) action.accept(message);
            offsets.putAll(messages.nextOffsets());
            boolean caughtUp = consumer.assignment().stream()
                    .allMatch(partition -> consumer.currentLag(partition).orElse(1) <= 0);
            if (caughtUp || System.nanoTime() >= due) return offsets;
        }
    }

    private static long nextCommit() {
        return System.nanoTime() + COMMIT_INTERVAL.toNanos();
    }

    private KafkaConsumer<byte[], byte[]> consumer() {
        Map<String, Object> config = connection();
        config.put("group.id", parameter("group"));
        config.put("auto.offset.reset", "earliest");
        config.put("enable.auto.commit", false);
        config.put("isolation.level", "read_committed");
        config.put("max.poll.records", 10_000);
        config.put("max.partition.fetch.bytes", 2 << 20);
        config.put("fetch.max.bytes", 16 << 20);
        config.put("fetch.max.wait.ms", 250);
        var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.subscribe(List.of(parameter("input")));
        return consumer;
    }

    private KafkaProducer<byte[], byte[]> producer() {
        Map<String, Object> config = connection();
        config.put("transactional.id", UUID.randomUUID().toString());
        config.put("batch.size", 256 << 10);
        config.put("linger.ms", 100);
        var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        producer.initTransactions();
        return producer;
    }

    private Map<String, Object> connection() {
        return new HashMap<>(Map.of(
                "bootstrap.servers",
                parameter("brokers"),
                "retry.backoff.ms",
                20,
                "send.buffer.bytes",
                -1,
                "receive.buffer.bytes",
                -1,
                "enable.metrics.push",
                false,
                "metric.reporters",
                ""));
    }

    private String parameter(String name) {
        return Objects.requireNonNull(parameters.get(name), name);
    }
}
