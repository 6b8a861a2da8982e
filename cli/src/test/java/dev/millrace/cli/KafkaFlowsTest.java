package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.Partitioner;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The Kafka examples and the offsets command on a real broker, with kcat as the independent client. */
@Tag("slow")
@Timeout(300)
class KafkaFlowsTest {
    private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();

    @TempDir
    static Path shared;

    private static LocalKafka kafka;

    @TempDir
    Path folder;

    @BeforeAll
    static void startKafka() throws IOException {
        kafka = LocalKafka.in(shared).start();
    }

    @AfterAll
    static void stopKafka() {
        kafka.close();
    }

    /** Bytes pass as ISO-8859-1, which has a character for each. */
    private String kcat(String input, String... arguments) throws Exception {
        var command = new ArrayList<>(List.of("kcat", "-q", "-b", kafka.bootstrapServers()));
        command.addAll(List.of(arguments));
        Path in = Files.write(folder.resolve("kcat-input"), input.getBytes(StandardCharsets.ISO_8859_1));
        Process process = new ProcessBuilder(command)
                .redirectInput(in.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private List<String> read(String topic, String format) throws Exception {
        return kcat("", "-C", "-e", "-X", "fetch.wait.max.ms=10", "-t", topic, "-f", format + "\\n")
                .lines()
                .toList();
    }

    private static String brokers() {
        return "brokers=" + kafka.bootstrapServers();
    }

    private void run(Path flow, Object... more) {
        Typed typed = millrace(Stream.concat(
                        Stream.of("run", flow, "--until-idle", "--data", folder.resolve("data"), brokers()),
                        Stream.of(more))
                .toArray());
        assertThat(typed.status()).as("%s", typed).isZero();
    }

    private void runExample(String name, String... more) {
        Path example = EXAMPLES.resolve(name);
        run(
                example.resolve("flow.yaml"),
                Stream.concat(Stream.of("input.dir=" + example.resolve("in")), Stream.of(more))
                        .toArray());
    }

    /** From the topic NAME to NAME-copy, in the group NAME. */
    private Path copyFlow(String name, String clientProperties) throws IOException {
        kafka.createTopic(name, 2);
        kafka.createTopic(name + "-copy", 2);
        return Files.writeString(folder.resolve("copy.yaml"), """
                name: Copy
                parameters: {brokers: ""}
                services:
                  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"%2$s}}
                steps:
                  Consume:
                    ConsumeKafka: {Kafka Connection Service: Kafka, Group ID: %1$s, Topics: %1$s, Auto Offset Reset: earliest}
                    routes: {success: Publish}
                  Publish:
                    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: %1$s-copy}
                    terminate: [success, failure]
                """.formatted(name, clientProperties));
    }

    @Test
    void kcatSeesMessagesUnchangedThroughACopyWithDefaultSettings() throws Exception {
        Path flow = copyFlow("odd", "");
        kcat(
                "k:text\nk:\n:no key text\n\u00ff\u0000:\u0000\u00fe\u0001\n",
                "-P",
                "-t",
                "odd",
                "-K:",
                "-H",
                "trace=1",
                "-H",
                "trace=2");
        kcat("gone:\n:null key\n", "-P", "-t", "odd", "-K:", "-Z", "-H", "null", "-H", "empty=");

        run(flow);

        String everything = "%K %k %S %s [%h]";
        assertThat(read("odd-copy", everything))
                .containsExactlyInAnyOrderElementsOf(read("odd", everything))
                .contains(
                        "1 k 0  [trace=1,trace=2]",
                        "2 \u00ff\u0000 3 \u0000\u00fe\u0001 [trace=1,trace=2]",
                        "4 gone -1  [null=NULL,empty=]",
                        "-1  8 null key [null=NULL,empty=]");
    }

    @Test
    void aPartitionerComesFromThePluginsFolder() throws Exception {
        Path source = Files.writeString(folder.resolve("ByLength.java"), """
                package com.acme;
                public class ByLength implements org.apache.kafka.clients.producer.Partitioner {
                    public int partition(String topic, Object key, byte[] keyBytes, Object value, byte[] bytes,
                            org.apache.kafka.common.Cluster cluster) {
                        return bytes.length % cluster.partitionCountForTopic(topic);
                    }
                    public void configure(java.util.Map<String, ?> config) {}
                    public void close() {}
                }
                """);
        Path plugins = folder.resolve("plugins");
        PluginTest.build(
                Files.createDirectories(plugins.resolve("lib")).resolve("acme.jar"), folder, source, Partitioner.class);
        Path flow = copyFlow("lengths", ", partitioner.class: com.acme.ByLength");
        kcat("a\nbb\nccc\n", "-P", "-t", "lengths");

        assertThat(millrace("check", flow, brokers()).out()).contains("there is no class com.acme.ByLength");
        run(flow, "--plugins", plugins);

        assertThat(read("lengths-copy", "%p %s")).containsExactlyInAnyOrder("1 a", "0 bb", "1 ccc");
    }

    @Test
    void offsetsAreShownAndReset() throws Exception {
        Path flow = copyFlow("visits", "");
        Function<String, Typed> reset = position -> millrace("offsets", flow, brokers(), "--reset", position);
        kcat("a\nb\nc\n", "-P", "-t", "visits", "-p", "0");
        assertThat(millrace("offsets", flow, brokers()).out()).containsIgnoringWhitespaces("visits 0 0 - 3 -");
        run(flow);
        kcat("d\n", "-P", "-t", "visits", "-p", "0");
        Typed shown = millrace("offsets", flow, brokers());
        assertThat(shown.out()).startsWith("""
                Copy / Consume: group "visits", 0 members
                Topic   Partition  Start  Committed  End  Lag
                visits          0      0          3    4    1
                """);

        assertThat(millrace("offsets", flow, brokers(), "--reset", "earliest", "--dry-run")
                        .out())
                .containsIgnoringWhitespaces("visits 0 3 0 4")
                .contains("nothing was changed");
        assertThat(reset.apply("0=9").err()).contains("has no offset 9. Choose one from 0 to 4.");
        assertThat(reset.apply("5=0").err()).contains("the step reads no partition 5.");
        assertThat(millrace("offsets", flow, brokers())).isEqualTo(shown);

        assertThat(reset.apply("1 hour ago").out()).containsIgnoringWhitespaces("visits 0 3 0 4");
        assertThat(reset.apply("latest").out()).containsIgnoringWhitespaces("visits 0 0 4 0");
        assertThat(reset.apply("visits:0=2").out()).contains("The offsets have been reset.");
        run(flow);
        assertThat(read("visits-copy", "%s")).containsExactlyInAnyOrder("a", "b", "c", "c", "d");
    }

    @Test
    void aFileOfAMillionLinesIsStreamed() throws Exception {
        kafka.createTopic("lines", 3);
        Path in = Files.createDirectory(folder.resolve("in"));
        IntFunction<String> line = number -> number + " " + "x".repeat(100);
        try (Writer file = Files.newBufferedWriter(in.resolve("large.log"))) {
            for (int number = 0; number < 1_000_000; number++) file.write(line.apply(number) + "\n");
        }
        String flow = EXAMPLES.resolve("kafka-lines/flow.yaml").toString();

        try (var run = Launched.start(folder, List.of("-Xmx96m"), "run", flow, brokers(), "--until-idle")) {
            assertThat(run.status()).as(run.output()).isZero();
        }

        // The offset before the end is the transaction's marker.
        assertThat(kcat("", "-C", "-e", "-t", "lines", "-o", "-2", "-f", "%o %s"))
                .isEqualTo("999999 " + line.apply(999_999));
    }

    @Test
    void oneSensorHasThreePartitionsToItself() throws Exception {
        kafka.createTopic("sensors", 10);

        runExample("kafka-sensors");

        assertThat(read("sensors", "%k %p"))
                .hasSize(12)
                .contains("TSS 0", "TSS 1", "TSS 2")
                .allMatch(line -> line.matches("TSS [0-2]|SSP\\d [3-9]"));
    }

    @Test
    void oneFlowPublishesAndConsumes() throws Exception {
        kafka.createTopic("orders", 1);
        kafka.createTopic("replies", 1);
        kcat("{\"id\":1,\"state\":\"sent\"}\n", "-P", "-t", "replies");

        runExample("kafka-both-ways", "from.topic=replies", "output.dir=" + folder.resolve("out"));

        assertThat(read("orders", "%k %s")).hasSize(2).startsWith("1 {\"id\":1,\"item\":\"kettle\",\"quantity\":2}");
        assertThat(folder.resolve("out/replies-0-0.csv")).hasContent("id,state\n1,sent\n");
    }

    @Test
    void twoProcessesShareATopicAndALiveGroupIsNotReset() throws Exception {
        for (String topic : List.of("invoices", "invoices-booked", "invoices-dead")) kafka.createTopic(topic, 2);
        String flow = EXAMPLES.resolve("kafka-group/flow.yaml").toString();
        try (var admin = kafka.admin();
                var first = Launched.start(folder, List.of(), "run", flow, brokers(), "--data", "first");
                var second = Launched.start(
                        folder, List.of(), "run", flow, brokers(), "--data", "second", "member=second")) {
            second.await("a partition with each", () -> {
                Thread.sleep(200);
                return admin.describeConsumerGroups(List.of("billing"))
                        .all()
                        .toCompletionStage()
                        .toCompletableFuture()
                        .thenApply(groups -> groups.get("billing").members().stream()
                                        .filter(member -> member.assignment()
                                                        .topicPartitions()
                                                        .size()
                                                == 1)
                                        .count()
                                == 2)
                        .exceptionally(notFormedYet -> false)
                        .join();
            });
            kcat("{\"id\":1}\n", "-P", "-t", "invoices", "-p", "0");
            kcat("torn\n{\"id\":2}\n", "-P", "-t", "invoices", "-p", "1");
            first.await("both invoices", () -> read("invoices-booked", "%s").size() == 2);

            Typed refused = millrace("offsets", flow, brokers(), "--reset", "earliest");
            assertThat(refused.status()).isEqualTo(2);
            assertThat(refused.err()).contains("the group \"billing\" is in use. Stop the flow");
        }
        assertThat(String.join("\n", read("invoices-booked", "%h"))).contains("member=first", "member=second");
        assertThat(read("invoices-dead", "%s")).containsExactly("torn");
    }
}
