package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.records.avro.AvroRecordSetWriter;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(Cluster.Shared.class)
@Timeout(120)
class ConsumeKafkaTest {
    private final Cluster cluster;

    ConsumeKafkaTest(Cluster cluster) {
        this.cluster = cluster;
    }

    private ProcessorAssert consume(String topic) {
        return assertThatProcessor(ConsumeKafka.class)
                .withService(
                        "Kafka Connection Service",
                        Kafka3ConnectionService.class,
                        "Bootstrap Servers",
                        cluster.servers())
                .with("Topics", topic)
                .with("Group ID", topic)
                .with("Auto Offset Reset", "earliest");
    }

    private ProcessorAssert records(String topic) {
        return consume(topic)
                .with("Processing Strategy", "RECORD")
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class);
    }

    @Test
    void describesEachMessageAndGoesOnWhereItStopped() {
        String topic = cluster.newTopic(2);
        List<Header> headers = List.of(new RecordHeader("trace", bytes("t-1")), new RecordHeader("other", bytes("x")));
        cluster.send(List.of(new ProducerRecord<>(topic, 1, 1_700_000_000_000L, bytes("k"), bytes("hello"), headers)));

        Outcome outcome = consume(topic)
                .with("Header Name Pattern", "tr.*")
                .with("Header Name Prefix", "in.")
                .run();

        assertThat(outcome.texts("success")).containsExactly("hello");
        assertThat(outcome.only("success").attributes())
                .containsAllEntriesOf(Map.of(
                        "kafka.topic",
                        topic,
                        "kafka.partition",
                        "1",
                        "kafka.offset",
                        "0",
                        "kafka.key",
                        "k",
                        "kafka.timestamp",
                        "1700000000000",
                        "kafka.header.count",
                        "2",
                        "in.trace",
                        "t-1",
                        "kafka.consumer.offsets.committed",
                        "true"))
                .doesNotContainKeys("in.other", "kafka.tombstone", "kafka.raw.kafka.key");
        assertThat(outcome.counters()).containsEntry("Records Received from " + topic, 1L);

        cluster.send(List.of(message(topic, 0, "k", "again", new RecordHeader("kafka.tombstone", bytes("true")))));
        FlowFile next = consume(topic)
                .with("Key Attribute Encoding", "hex")
                .with("Header Name Pattern", ".*")
                .run()
                .only("success");
        assertThat(next.attributes()).containsEntry("kafka.key", "6b").doesNotContainKey("kafka.tombstone");
    }

    @Test
    void joinsMessagesWithADemarcatorAndCommitsPastTheLast() {
        String topic = cluster.topicWith("a", "b");

        Outcome outcome = consume(topic)
                .with("Processing Strategy", "DEMARCATOR")
                .with("Message Demarcator", ";")
                .run();

        assertThat(outcome.texts("success")).containsExactly("a;b");
        assertThat(outcome.only("success").attributes())
                .containsAllEntriesOf(Map.of("kafka.offset", "0", "kafka.max.offset", "1", "kafka.count", "2"));
        assertThat(cluster.committed(topic)).isEqualTo(2);
    }

    @Test
    void separatesByKeyAndKeepsATombstoneInItsPlace() {
        String topic = cluster.newTopic(1);
        cluster.send(List.of(
                message(topic, 0, "x", "1"),
                message(topic, 0, "y", "2"),
                message(topic, 0, "x", "3"),
                message(topic, 0, "x", null),
                message(topic, 0, "x", "4")));

        Outcome outcome = consume(topic)
                .with("Processing Strategy", "DEMARCATOR")
                .with("Message Demarcator", "\n")
                .with("Separate By Key", "true")
                .run();

        assertThat(outcome.texts("success")).containsExactly("1\n3", "", "2", "4");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("kafka.key") + " " + file.attribute("kafka.tombstone"))
                .containsExactly("x null", "x true", "y null", "x null");
    }

    @Test
    void sendsAMalformedMessageToParseFailureUnchanged() {
        String topic = cluster.topicWith("{\"n\":1}", "{\"n\": oops", "{\"n\":3}");

        Outcome outcome = records(topic).run();

        assertThat(outcome.texts("success")).containsExactly("[{\"n\":1},{\"n\":3}]");
        assertThat(outcome.only("success").attributes())
                .containsAllEntriesOf(Map.of("record.count", "2", "kafka.max.offset", "2"));
        assertThat(outcome.texts("parse failure")).containsExactly("{\"n\": oops");
        assertThat(outcome.only("parse failure").attribute("failure.reason"))
                .startsWith("topic \"" + topic + "\", partition 0, offset 1: ");
        assertThat(cluster.committed(topic)).isEqualTo(3);
    }

    @Test
    void failsWholeMessagesThatTheWriterRefuses() {
        String topic = cluster.topicWith("{\"id\":1}", "{\"name\":\"x\"}", "[{\"id\":2},{\"name\":\"y\"}]");
        String schema = "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"id\",\"type\":\"int\"}]}";

        Outcome outcome = records(topic)
                .withService(
                        "Record Writer",
                        AvroRecordSetWriter.class,
                        "Schema Access Strategy",
                        "schema-text-property",
                        "Schema Text",
                        schema)
                .run();

        assertThat(outcome.only("success").attribute("record.count")).isEqualTo("1");
        assertThat(outcome.at("parse failure"))
                .hasSize(2)
                .allSatisfy(file -> assertThat(file.attribute("failure.reason")).contains("\"id\""));
        assertThat(cluster.committed(topic)).isEqualTo(3);
    }

    @Test
    void startsANewFlowFileAtAChangeOfSchemaOrMergesThem() {
        String topic = cluster.topicWith("{\"a\":1}", "{\"b\":2}", "{\"a\":3}");

        assertThat(records(topic).run().texts("success")).containsExactly("[{\"a\":1}]", "[{\"b\":2}]", "[{\"a\":3}]");
        assertThat(records(topic)
                        .with("Group ID", "merging")
                        .with("Schema Conflict Resolution", "CONTINUE_WITH_MERGED_SCHEMA")
                        .run()
                        .texts("success"))
                .containsExactly("[{\"a\":1,\"b\":null},{\"a\":null,\"b\":2},{\"a\":3,\"b\":null}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            USE_WRAPPER     | record | {"metadata":{PLACE},"headers":{"h":"v","none":null,"kafka.raw.none":"null"},"key":{"id":7},"value":{"n":1}}
            INJECT_METADATA | string | {"n":1,"kafkaMetadata":{PLACE,"key":"{\\"id\\":7}","headers":{"h":"v","none":null,"kafka.raw.none":"null"}}}
            INJECT_OFFSET   | string | {"n":1,"kafkaOffset":0}
            """)
    void addsWhatTheOutputStrategyAsksFor(String strategy, String keyFormat, String expected) {
        String topic = cluster.newTopic(1);
        List<Header> headers = List.of(new RecordHeader("h", bytes("v")), new RecordHeader("none", null));
        cluster.send(List.of(
                new ProducerRecord<>(topic, 0, 1_700_000_000_000L, bytes("{\"id\":7}"), bytes("{\"n\":1}"), headers)));
        String place = "\"topic\":\"" + topic + "\",\"partition\":0,\"offset\":0,\"timestamp\":1700000000000";

        Outcome outcome = records(topic)
                .with("Output Strategy", strategy)
                .with("Key Format", keyFormat)
                .withService("Key Record Reader", JsonTreeReader.class)
                .run();

        assertThat(outcome.texts("success")).containsExactly("[" + expected.replace("PLACE", place) + "]");
    }

    @Test
    void readsTheTopicsThatMatchAPatternButNoAbortedMessage() {
        String first = cluster.topicWith("one");
        String second = cluster.topicWith("two");
        try (var producer = cluster.producer(Map.of("transactional.id", first))) {
            producer.initTransactions();
            producer.beginTransaction();
            assertThat(producer.send(message(first, 0, null, "aborted"))).succeedsWithin(Duration.ofSeconds(30));
            producer.abortTransaction();
        }

        Outcome outcome = consume(first)
                .with("Topic Format", "pattern")
                .with("Topics", first + "|" + second)
                .run();

        assertThat(outcome.texts("success")).containsExactlyInAnyOrder("one", "two");
    }

    @Test
    void aNewGroupThatStartsAtTheEndRemembersWhereThatWas() {
        String topic = cluster.topicWith("old");
        assertThat(consume(topic).with("Auto Offset Reset", "latest").run().at("success"))
                .isEmpty();

        cluster.send(List.of(message(topic, 0, null, "sent while it was down")));

        assertThat(consume(topic).with("Auto Offset Reset", "latest").run().texts("success"))
                .containsExactly("sent while it was down");
    }

    @Test
    void saysWhenThereIsNoPlaceToStart() {
        Outcome outcome = consume(cluster.topicWith("a"))
                .with("Auto Offset Reset", "none")
                .run();

        assertThat(outcome.stuck())
                .singleElement()
                .asString()
                .contains("has no place to start from", "change \"Auto Offset Reset\"");
    }
}
