package dev.millrace.bench;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A topic that the harness fills, watches or reads back. */
record Topic(String brokers, Admin admin, String name) {
    private static final int PARTITIONS = 4;

    static Topic create(LocalKafka kafka, Admin admin, String name) throws IOException {
        kafka.createTopic(name, PARTITIONS);
        return new Topic(kafka.bootstrapServers(), admin, name);
    }

    /** Publishes so many messages, to each partition in turn. */
    void fill(int count, IntFunction<String> message) {
        publish(Map.of("bootstrap.servers", brokers, "linger.ms", 50, "batch.size", 256 << 10), count, message);
    }

    /** The same, but sends each as soon as it is made. */
    void trickle(int count, IntFunction<String> message) {
        publish(Map.of("bootstrap.servers", brokers, "linger.ms", 0), count, message);
    }

    /** How many of its messages a group is done with. */
    long committedBy(String group) throws InterruptedException, ExecutionException {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .filter(Objects::nonNull)
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    /** How many offsets lie before its open transactions. Their markers take a few. */
    long committedLength() throws InterruptedException, ExecutionException {
        var ends = partitions().stream().collect(Collectors.toMap(each -> each, each -> OffsetSpec.latest()));
        return admin
                .listOffsets(ends, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .get()
                .values()
                .stream()
                .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::offset)
                .sum();
    }

    /** Goes through all that has been committed. */
    void read(Consumer<String> action) throws InterruptedException {
        // Readers see a transaction only once its markers are in every partition.
        Thread.sleep(1000);
        try (var reader = reader()) {
            Map<TopicPartition, Long> ends = reader.endOffsets(partitions());
            while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                reader.poll(Duration.ofMillis(200)).forEach(message -> action.accept(message.value()));
            }
        }
    }

    /** A read_committed consumer at its beginning, for the caller to close. */
    KafkaConsumer<String, String> reader() {
        Map<String, Object> config =
                Map.of("bootstrap.servers", brokers, "isolation.level", "read_committed", "max.poll.records", 50_000);
        var reader = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        reader.assign(partitions());
        reader.seekToBeginning(partitions());
        return reader;
    }

    void delete() throws InterruptedException, ExecutionException {
        admin.deleteTopics(List.of(name)).all().get();
    }

    private void publish(Map<String, Object> config, int count, IntFunction<String> message) {
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            for (int number = 0; number < count; number++) {
                var unused =
                        producer.send(new ProducerRecord<>(name, number % PARTITIONS, null, message.apply(number)));
            }
        }
    }

    private List<TopicPartition> partitions() {
        return IntStream.range(0, PARTITIONS)
                .mapToObj(number -> new TopicPartition(name, number))
                .toList();
    }
}
