package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.message;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What goes in comes out: nulls, empties and bytes that are not text. */
@ExtendWith(Cluster.Shared.class)
@Timeout(120)
class CopyTest {
    private static final byte[] BINARY = {0, -1, -2, 65};

    private final Cluster cluster;
    private final String from;
    private final String to;

    CopyTest(Cluster cluster) {
        this.cluster = cluster;
        this.from = cluster.newTopic(1);
        this.to = cluster.newTopic(1);
    }

    private void sendOddMessages() {
        cluster.send(List.of(
                message(
                        from,
                        0,
                        "k",
                        "{\"n\":1}",
                        new RecordHeader("text", bytes("é")),
                        new RecordHeader("none", null),
                        new RecordHeader("empty", new byte[0])),
                message(from, 0, "k", null),
                message(from, 0, "k", ""),
                message(
                        from,
                        0,
                        null,
                        "{\"n\":2}",
                        new RecordHeader("twice", bytes("1")),
                        new RecordHeader("twice", bytes("2"))),
                message(from, 0, "", "{\"n\":3}", new RecordHeader("binary", BINARY)),
                new ProducerRecord<>(from, BINARY, bytes("{\"n\":4}"))));
    }

    private void copy(ProcessorSpec consume, ProcessorSpec publish) {
        Group group = Flows.copy(Flows.connection(cluster.servers()), consume, publish)
                .with(ServiceSpec.of("Reader", "JsonTreeReader"), ServiceSpec.of("Writer", "JsonRecordSetWriter"));
        try (TestFlow flow = TestFlow.of(group.stateless())) {
            assertThat(flow.start().finish().bulletins()).isEmpty();
        }
    }

    private ProcessorSpec consumeRecords() {
        return withRecords(Flows.consume(from))
                .with("Processing Strategy", "RECORD")
                .terminating("parse failure");
    }

    private static ProcessorSpec withRecords(ProcessorSpec step) {
        return step.with("Record Reader", "Reader").with("Record Writer", "Writer");
    }

    @Test
    void oneFlowFileForEachMessage() {
        sendOddMessages();
        cluster.send(List.of(new ProducerRecord<>(from, null, BINARY)));

        copy(
                Flows.consume(from).with("Header Name Pattern", ".*"),
                Flows.publish("Publish", to)
                        .with("FlowFile Attribute Header Pattern", "text|none|empty|twice|binary")
                        .with("Kafka Key", "${kafka.key}"));

        assertThat(cluster.dump(to)).isEqualTo(cluster.dump(from));
    }

    @Test
    void withDefaultSettings() {
        sendOddMessages();
        cluster.send(
                List.of(message(from, 0, "k", "v", new RecordHeader("a=b, é", BINARY), new RecordHeader("", null))));

        copy(Flows.consume(from), Flows.publish("Publish", to));

        assertThat(cluster.dump(to)).isEqualTo(cluster.dump(from));
    }

    @Test
    void wrappedRecords() {
        sendOddMessages();

        copy(
                consumeRecords().with("Output Strategy", "USE_WRAPPER"),
                withRecords(Flows.publish("Publish", to)).with("Publish Strategy", "USE_WRAPPER"));

        assertThat(cluster.dump(to)).isEqualTo(cluster.dump(from));
    }

    @Test
    void valuesAsRecords() {
        sendOddMessages();

        copy(consumeRecords(), withRecords(Flows.publish("Publish", to)));

        assertThat(cluster.values(to)).isEqualTo(cluster.values(from));
        assertThat(cluster.read(to).get(1).key()).as("the tombstone's key").isEqualTo(bytes("k"));
    }

    @Test
    void demarcatedValues() {
        sendOddMessages();

        copy(
                Flows.consume(from).with("Processing Strategy", "DEMARCATOR").with("Message Demarcator", "\n"),
                Flows.publish("Publish", to).with("Message Demarcator", "\n"));

        assertThat(cluster.values(to)).isEqualTo(cluster.values(from));
    }
}
