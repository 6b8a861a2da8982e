package dev.millrace.bench;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.json.JsonMapper;

/**
 * A workload from the topic "charges" to "charges-enriched", in the group "charges". Each attempt gets a new broker, and
 * is timed until the group's offsets reach the end.
 */
record KafkaTrack(Workload workload, long seed, int records, List<String> parameters) implements Track {
    private static final String INPUT = "charges";
    private static final String OUTPUT = "charges-enriched";
    private static final String GROUP = "charges";
    private static final int PARTITIONS = 4;
    private static final Duration LIMIT = Duration.ofMinutes(10);

    @Override
    public Duration time(Contender engine, Path flow, Path folder)
            throws IOException, InterruptedException, ExecutionException {
        try (LocalKafka kafka = LocalKafka.in(folder.resolve("kafka")).start();
                Admin admin = kafka.admin()) {
            kafka.createTopic(INPUT, PARTITIONS);
            kafka.createTopic(OUTPUT, PARTITIONS);
            Tally expected = load(kafka.bootstrapServers());
            committed(admin);
            var all = new ArrayList<>(parameters);
            all.add("brokers=" + kafka.bootstrapServers());
            long start = System.nanoTime();
            Process process = engine.start(flow, all, folder);
            try {
                for (; committed(admin) < records; Thread.sleep(50)) {
                    if (!process.isAlive() || System.nanoTime() - start > LIMIT.toNanos())
                        throw engine.failure("did not finish", folder);
                }
                Duration took = Duration.ofNanos(System.nanoTime() - start);
                // Readers see a transaction only once its markers are in every partition.
                Thread.sleep(1000);
                expected.require(read(kafka.bootstrapServers()), engine.name());
                return took;
            } finally {
                process.destroyForcibly().waitFor();
            }
        }
    }

    private Tally load(String brokers) {
        var expected = new Tally();
        var dice = new Dice(seed);
        Map<String, Object> config = Map.of("bootstrap.servers", brokers, "linger.ms", 50, "batch.size", 256 << 10);
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            for (int number = 0; number < records; number++) {
                Workload.Sample sample = workload.sample(dice, number);
                var unused = producer.send(new ProducerRecord<>(INPUT, number % PARTITIONS, null, sample.input()));
                expected.add("", sample.output());
            }
        }
        return expected;
    }

    private static long committed(Admin admin) throws InterruptedException, ExecutionException {
        return admin.listConsumerGroupOffsets(GROUP).partitionsToOffsetAndMetadata().get().values().stream()
                .filter(Objects::nonNull)
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    private static Tally read(String brokers) {
        var found = new Tally();
        Map<String, Object> config =
                Map.of("bootstrap.servers", brokers, "isolation.level", "read_committed", "max.poll.records", 50_000);
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            var partitions = IntStream.range(0, PARTITIONS)
                    .mapToObj(number -> new TopicPartition(OUTPUT, number))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(Duration.ofMillis(200))
                        .forEach(message -> found.add("", JsonMapper.shared().readValue(message.value(), Map.class)));
            }
        }
        return found;
    }
}
