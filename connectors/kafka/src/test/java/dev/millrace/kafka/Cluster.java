package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/** A real broker, with plain clients that fill its topics and check them. */
final class Cluster implements AutoCloseable {
    final LocalKafka kafka;
    final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Path folder = Files.createTempDirectory("millrace-kafka");
    private int topics;

    /** Gives all tests of a run the same cluster. */
    static final class Shared implements ParameterResolver {
        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Cluster.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Cluster.class, type -> {
                        try {
                            return new Cluster(UnaryOperator.identity());
                        } catch (IOException e) {
                            throw new UncheckedIOException(e);
                        }
                    });
        }
    }

    Cluster(UnaryOperator<LocalKafka.Builder> more) throws IOException {
        kafka = more.apply(LocalKafka.in(folder)
                        .setting("auto.create.topics.enable", "false")
                        .setting("group.consumer.heartbeat.interval.ms", "200")
                        .setting("group.consumer.min.heartbeat.interval.ms", "200"))
                .start();
        admin = kafka.admin();
        producer = producer(Map.of());
    }

    KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
        var config = new HashMap<>(more);
        config.put("bootstrap.servers", servers());
        config.put("retry.backoff.ms", 10);
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    String servers() {
        return kafka.bootstrapServers();
    }

    String newTopic(int partitions) {
        return newTopic(partitions, Map.of());
    }

    String newTopic(int partitions, Map<String, String> config) {
        String name = "topic-" + ++topics;
        try {
            kafka.createTopic(new NewTopic(name, partitions, (short) 1).configs(config));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return name;
    }

    /** A new topic with one partition that holds these values. */
    String topicWith(String... values) {
        String topic = newTopic(1);
        send(Stream.of(values).map(value -> message(topic, 0, null, value)).toList());
        return topic;
    }

    void send(List<ProducerRecord<byte[], byte[]>> messages) {
        var answers = messages.stream().map(producer::send).toList();
        producer.flush();
        answers.forEach(answer -> assertThat(answer).succeedsWithin(Duration.ZERO));
    }

    /** All committed messages, partition by partition. Waits for open transactions, so that none can hide a repeat. */
    List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers",
                servers(),
                "isolation.level",
                "read_committed",
                "fetch.max.wait.ms",
                10,
                "max.poll.records",
                10_000);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            var latest = new HashMap<TopicPartition, OffsetSpec>();
            consumer.partitionsFor(topic)
                    .forEach(info -> latest.put(new TopicPartition(topic, info.partition()), OffsetSpec.latest()));
            var ends = answer(admin.listOffsets(latest).all());
            consumer.assign(ends.keySet());
            consumer.seekToBeginning(ends.keySet());
            var messages = new ArrayList<ConsumerRecord<byte[], byte[]>>();
            while (ends.keySet().stream()
                    .anyMatch(partition ->
                            consumer.position(partition) < ends.get(partition).offset())) {
                consumer.poll(Duration.ofMillis(20)).forEach(messages::add);
            }
            messages.sort(Comparator.comparingInt(ConsumerRecord::partition));
            return messages;
        }
    }

    List<String> values(String topic) {
        return read(topic).stream().map(message -> text(message.value())).toList();
    }

    /** Keys, values and headers, in a form that tells null from empty and shows every byte. */
    List<String> dump(String topic) {
        return read(topic).stream()
                .map(message -> hex(message.key()) + " " + hex(message.value()) + " "
                        + Stream.of(message.headers().toArray())
                                .map(header -> header.key() + "=" + hex(header.value()))
                                .toList())
                .toList();
    }

    /** The sum of a group's committed offsets. */
    long committed(String group) {
        return answer(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).values().stream()
                .filter(Objects::nonNull)
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    static ProducerRecord<byte[], byte[]> message(
            String topic, int partition, String key, String value, Header... headers) {
        return new ProducerRecord<>(topic, partition, bytes(key), bytes(value), List.of(headers));
    }

    static byte[] bytes(String text) {
        return text == null ? null : text.getBytes(UTF_8);
    }

    static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    static <T> T answer(KafkaFuture<T> future) {
        return future.toCompletionStage().toCompletableFuture().join();
    }

    private static String hex(byte[] bytes) {
        return bytes == null ? "null" : "<" + HexFormat.of().formatHex(bytes) + ">";
    }

    @Override
    public void close() throws IOException {
        producer.close(Duration.ZERO);
        admin.close(Duration.ZERO);
        kafka.close();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
