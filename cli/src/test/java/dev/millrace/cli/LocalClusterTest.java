package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.rig.Launched;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples that need Kafka, and Confluent's client, against {@code millrace kafka}. */
@Tag("slow")
class LocalClusterTest {
    static final int CHARGES = 3000;

    @TempDir
    static Path home;

    static Launched cluster;
    static String brokers;
    static String registry;

    @TempDir
    Path folder;

    @BeforeAll
    static void startCluster() throws Exception {
        var arguments = new ArrayList<>(List.of("kafka", "--port", "0", "--registry-port", "0", "--data", "data"));
        for (String topic : List.of("orders:2", "payments:1", "payments-copied:1", "charges:1:1", "charges-enriched:1"))
            arguments.addAll(List.of("--topic", topic));
        cluster = Launched.start(home, List.of(), arguments.toArray(String[]::new));
        cluster.await("the cluster ready", () -> cluster.output().contains("Ready."));
        brokers = cluster.output().replaceFirst("(?s).*Brokers: +(\\S+).*", "$1");
        registry = cluster.output().replaceFirst("(?s).*registry: +(\\S+).*", "$1");
    }

    @AfterAll
    static void stopCluster() {
        cluster.close();
    }

    @Test
    void bothGenerationsReadBothAndTheSchemasOutlastARestart() throws Exception {
        PathUtils.copyDirectory(Path.of("../examples/schema-evolution"), folder);
        try (var flow = run("flow.yaml", "brokers=" + brokers, "registry=" + registry)) {
            flow.await(
                    "both orders read twice",
                    () -> written("old").size() == 2 && written("new").size() == 2);
        }
        assertThat(written("old"))
                .containsExactly(
                        "{\"id\":1,\"amount\":12.50,\"fax\":\"555-0100\"}", "{\"id\":2,\"amount\":99.00,\"fax\":null}");
        assertThat(written("new"))
                .containsExactly(
                        "{\"id\":1,\"amount\":12.50,\"currency\":\"EUR\"}",
                        "{\"id\":2,\"amount\":99.00,\"currency\":\"USD\"}");

        assertThat(cluster.terminate().status()).isZero();
        URI broker = URI.create("//" + brokers);
        assertThatThrownBy(() -> new Socket(broker.getHost(), broker.getPort()).close())
                .isInstanceOf(ConnectException.class);
        startCluster();
        try (InputStream versions =
                URI.create(registry + "/subjects/orders-value/versions").toURL().openStream()) {
            assertThat(versions).hasContent("[1,2]");
        }
    }

    @Test
    void confluentsClientProducesAndConsumesWithMillraceInBetween() throws Exception {
        String asked = System.getenv("MILLRACE_CONFLUENT_PYTHON");
        String python = asked != null
                ? asked
                : System.getProperty("user.home") + "/.cache/millrace/confluent-python/bin/python";
        assumeTrue(
                asked != null || Files.exists(Path.of(python)),
                "python-confluent-kafka is not installed; .ci/run installs it");
        PathUtils.copyDirectory(Path.of("src/test/resources/confluent"), folder);

        assertThat(client(python, "produce")).contains("versions [1, 2] refused 409");
        try (var flow = run("flow.yaml", "brokers=" + brokers, "registry=" + registry, "--until-idle")) {
            assertThat(flow.status()).as(flow.output()).isZero();
        }
        assertThat(client(python, "consume"))
                .contains("1 12345678901234567.89 '?'\n1099511627776 -0.10 'Zo\\xeb'\n3 5.00 '?'\n");
    }

    /** The broker refuses one charge as too large, so runs are rolled back after they have published. Then comes a kill. */
    @Test
    void nifisRecipeIsExactlyOnceThroughFailures() throws Exception {
        PathUtils.copyDirectory(Path.of("../examples/execute-stateless"), folder);
        Path inner = folder.resolve("enrich-charges.yaml");
        Files.writeString(
                inner,
                KafkaCrashTest.replace(
                        Files.readString(inner),
                        "Commit Offsets: false",
                        "Commit Offsets: false\n          max.poll.records: 20\n          session.timeout.ms: 6000"));
        try (var producer = new KafkaProducer<>(
                        Map.<String, Object>of("bootstrap.servers", brokers),
                        new StringSerializer(),
                        new StringSerializer());
                Admin admin = Admin.create(Map.of("bootstrap.servers", brokers))) {
            for (int id = 0; id < CHARGES; id++) {
                String kind =
                        id % 3 == 0 ? "\"account\",\"identifier\":\"0010001\"" : "\"card\",\"identifier\":\"card-42\"";
                String charge = "{\"id\":%d,\"kind\":%s,\"note\":\"%s\"}"
                        .formatted(id, kind, "x".repeat(id == 110 ? 400_000 : 1));
                var unused = producer.send(new ProducerRecord<>("charges", charge));
            }
            producer.flush();
            limitOutput(admin, 300_000);
            try (var flow = run("flow.yaml", "brokers=" + brokers)) {
                flow.await("a rollback", () -> flow.output().contains("reached the failure port \"failure\""));
                assertThat(flow.output()).contains("Consume: exactly once");
                assertThat(committed(admin)).isLessThanOrEqualTo(110);
                limitOutput(admin, 1_000_000);
                flow.await("progress", () -> committed(admin) > 120);
            }
        }
        try (var flow = run("flow.yaml", "brokers=" + brokers, "--until-idle")) {
            assertThat(flow.status()).as(flow.output()).isZero();
        }
        assertThat(enriched("read_committed"))
                .containsExactlyElementsOf(IntStream.range(0, CHARGES).boxed().toList());
        assertThat(enriched("read_uncommitted"))
                .as("what was rolled back had been sent")
                .hasSizeGreaterThan(CHARGES);
    }

    Launched run(String... arguments) throws IOException {
        return Launched.start(
                folder,
                List.of(),
                Stream.concat(Stream.of("run"), Stream.of(arguments)).toArray(String[]::new));
    }

    List<String> written(String generation) throws IOException {
        var lines = new ArrayList<String>();
        try (Stream<Path> files =
                Files.list(Files.createDirectories(folder.resolve("out").resolve(generation)))) {
            for (Path file : files.filter(each -> !each.getFileName().toString().startsWith("."))
                    .toList()) lines.addAll(Files.readAllLines(file));
        }
        return lines.stream().sorted().toList();
    }

    String client(String python, String action) throws Exception {
        Process client = new ProcessBuilder(python, "client.py", brokers, registry, action)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(client.getInputStream().readAllBytes(), UTF_8);
        assertThat(client.waitFor()).as(output).isZero();
        return output;
    }

    static void limitOutput(Admin admin, int bytes) throws Exception {
        var change = new AlterConfigOp(
                new ConfigEntry("max.message.bytes", String.valueOf(bytes)), AlterConfigOp.OpType.SET);
        admin.incrementalAlterConfigs(
                        Map.of(new ConfigResource(ConfigResource.Type.TOPIC, "charges-enriched"), List.of(change)))
                .all()
                .get();
    }

    static long committed(Admin admin) throws Exception {
        OffsetAndMetadata offset = admin.listConsumerGroupOffsets("enrich-charges")
                .partitionsToOffsetAndMetadata()
                .get()
                .get(new TopicPartition("charges", 0));
        return offset == null ? 0 : offset.offset();
    }

    /** The ids of the charges that got a customer, in order. */
    static List<Integer> enriched(String isolation) {
        var partitions = List.of(new TopicPartition("charges-enriched", 0));
        var ids = new ArrayList<Integer>();
        Map<String, Object> settings =
                Map.of("bootstrap.servers", brokers, "isolation.level", isolation, "auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(partitions);
            long end = requireNonNull(consumer.endOffsets(partitions).get(partitions.getFirst()));
            while (consumer.position(partitions.getFirst()) < end) {
                for (var message : consumer.poll(Duration.ofMillis(100))) {
                    if (message.value().contains("\"last_name\""))
                        ids.add(Integer.valueOf(message.value().replaceFirst("\\{\"id\":(\\d+).*", "$1")));
                }
            }
        }
        return ids.stream().sorted().toList();
    }
}
