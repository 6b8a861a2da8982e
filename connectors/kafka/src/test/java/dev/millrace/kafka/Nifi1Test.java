package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** The processors of NiFi 1, with the keys and values that its exports hold. */
@Tag("slow")
@ExtendWith(Cluster.Shared.class)
@Timeout(180)
class Nifi1Test {
    private static final String PACKAGE = "org.apache.nifi.processors.kafka.pubsub.";

    private final Cluster cluster;
    private final String from;
    private final String to;

    Nifi1Test(Cluster cluster) {
        this.cluster = cluster;
        this.from = cluster.newTopic(2);
        this.to = cluster.newTopic(2);
    }

    private ProcessorSpec step(String name, String type, String topic) {
        ProcessorSpec step = ProcessorSpec.of(name, PACKAGE + type)
                .with("bootstrap.servers", cluster.servers())
                .with("security.protocol", "PLAINTEXT")
                .with("sasl.mechanism", "GSSAPI")
                .with("topic", topic)
                .with("client.id", name)
                .with(ProcessorSpec.YIELD, "20 millis");
        return type.contains("Record") ? step.with("record-reader", "Reader").with("record-writer", "Writer") : step;
    }

    private ProcessorSpec consume(String type) {
        return step("Consume", type, from)
                .with("group.id", from)
                .with("auto.offset.reset", "earliest")
                .with("max-uncommit-offset-wait", "1 secs");
    }

    private static Group group(Element... elements) {
        return Group.of("Old", elements)
                .with(
                        ServiceSpec.of("Reader", "JsonTreeReader"),
                        ServiceSpec.of("Writer", "JsonRecordSetWriter").with("Output Grouping", "One Line Per Object"));
    }

    private static TestFlow reading(ProcessorSpec consume) {
        return TestFlow.of(group(consume, Port.output("out"), Connection.of("Consume", "out", "success")))
                .start()
                .finish();
    }

    @Test
    void commitOffsetsFalseAndTransactionsAreExactlyOnce() {
        cluster.send(List.of(
                message(from, 0, "a", "{\"id\":1}"),
                message(from, 0, "b", "not JSON"),
                message(from, 0, "c", null),
                message(from, 0, "d", "{\"id\":2}")));
        String rejected = cluster.newTopic(1);
        var failures = new AtomicInteger(2);
        Group group = group(
                consume("ConsumeKafkaRecord_2_6").with("Commit Offsets", "false"),
                step("Publish", "PublishKafkaRecord_2_6", to)
                        .with("use-transactions", "true")
                        .with("message-key-field", "id"),
                step("Reject", "PublishKafka_2_6", rejected).terminating("success", "failure"),
                Checkpoint.passing(content -> failures.getAndDecrement() <= 0).terminating("success"),
                Port.failure("failed"),
                Connection.of("Consume", "Publish", "success"),
                Connection.of("Consume", "Reject", "parse.failure"),
                Connection.of("Publish", "Check", "success"),
                Connection.of("Publish", "failed", "failure"),
                Connection.of("Check", "failed", "failure"));
        try (TestFlow flow = TestFlow.of(group.stateless()).withComponents(Checkpoint.class)) {
            flow.start().await("all is committed", () -> cluster.committed(from) == 4);
            assertThat(flow.bulletins()).anyMatch(line -> line.contains("rolled back"));
        }
        assertThat(cluster.read(to))
                .extracting(message -> text(message.key()) + " " + text(message.value()))
                .containsExactlyInAnyOrder("1 {\"id\":1}", "c null", "2 {\"id\":2}");
        assertThat(cluster.values(rejected)).containsExactly("not JSON");
    }

    @Test
    void separatesRecordsByKey() {
        cluster.send(List.of(
                message(from, 0, "a", "{\"n\":1}"),
                message(from, 0, "b", "{\"n\":2}"),
                message(from, 0, "a", "{\"n\":3}")));
        try (TestFlow flow = reading(consume("ConsumeKafkaRecord_2_0")
                .with("separate-by-key", "true")
                .terminating("parse.failure"))) {
            assertThat(flow.texts("out")).map(String::strip).containsExactly("{\"n\":1}\n{\"n\":3}", "{\"n\":2}");
            assertThat(flow.at("out").getFirst().attributes())
                    .containsEntry("kafka.key", "a")
                    .containsEntry("kafka.max.offset", "2")
                    .containsEntry("kafka.consumer.id", from)
                    .containsEntry("kafka.leader.epoch", "0");
        }
    }

    @Test
    void eachHostReadsItsOwnPartitions() throws IOException {
        Flows.fill(cluster, from, 2, 0, 4);
        String here = "partitions." + InetAddress.getLocalHost().getHostName();
        ProcessorSpec consume = consume("ConsumeKafka_2_6").with("message-demarcator", ";");
        try (TestFlow spare = reading(consume.with(here, "").with("partitions.elsewhere", "0,1"))) {
            assertThat(spare.texts("out")).isEmpty();
        }
        try (TestFlow flow = reading(consume.with(here, "1").with("partitions.elsewhere", "0"))) {
            assertThat(flow.texts("out")).containsExactly("1;3");
        }
        assertThatThrownBy(() -> reading(consume.with("partitions.elsewhere", "0,1")))
                .hasMessageContaining("partitions are given to elsewhere, and not to this machine");
    }

    @Test
    void theOldestSpellingsCopyMessages() {
        cluster.send(List.of(message(from, 0, "k", "v", new RecordHeader("h", bytes("1")))));
        Group group = group(
                consume("ConsumeKafka"),
                step("Publish", "PublishKafka", to)
                        .with("acks", "0")
                        .with("partition", "has no effect with this partitioner")
                        .terminating("success", "failure"),
                Connection.of("Consume", "Publish", "success"));
        try (TestFlow flow = TestFlow.of(group)) {
            flow.start().await("it has arrived", () -> !cluster.values(to).isEmpty());
        }
        assertThat(cluster.dump(to)).isEqualTo(cluster.dump(from));
    }
}
