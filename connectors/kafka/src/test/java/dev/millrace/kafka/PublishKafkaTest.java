package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.kafka.Cluster.text;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.Shared.class)
@Timeout(120)
class PublishKafkaTest {
    private static final String PARTITIONERS = "org.apache.nifi.processors.kafka.pubsub.Partitioners.";

    private final Cluster cluster;

    PublishKafkaTest(Cluster cluster) {
        this.cluster = cluster;
    }

    private ProcessorAssert publish(String topic) {
        return assertThatProcessor(PublishKafka.class)
                .withService(
                        "Kafka Connection Service",
                        Kafka3ConnectionService.class,
                        "Bootstrap Servers",
                        cluster.servers())
                .with("Topic Name", topic);
    }

    private ProcessorAssert records(String topic) {
        return publish(topic)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class, "Output Grouping", "output-oneline");
    }

    private List<String> placed(String topic) {
        return cluster.read(topic).stream()
                .map(message -> message.partition() + " " + text(message.key()) + " " + text(message.value()))
                .toList();
    }

    @Test
    void takesKeysHeadersAndTombstonesFromAttributes() {
        String topic = cluster.newTopic(1);

        Outcome outcome = publish(topic)
                .with("FlowFile Attribute Header Pattern", "h.*")
                .with("Header Encoding", "ISO-8859-1")
                .with("Kafka Key Attribute Encoding", "hex")
                .given(
                        textFile("A", "kafka.key", "00ff", "hat", "é", "other", "x"),
                        flowFile(),
                        flowFile("kafka.tombstone", "true"),
                        textFile("B", "kafka.key", "xyz"))
                .run();

        assertThat(cluster.dump(topic)).containsExactly("<00ff> <41> [hat=<e9>]", "null <> []", "null null []");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("msg.count"))
                .containsExactly("1", "1", "1");
        assertThat(outcome.only("failure").attribute("failure.reason"))
                .contains("\"xyz\" should be bytes in hexadecimal");
        assertThat(outcome.counters())
                .containsEntry("Messages Sent", 3L)
                .containsEntry("Messages Sent to " + topic, 3L);
    }

    @ParameterizedTest
    @CsvSource({"all, gzip", "1, zstd", "1, snappy", "all, lz4"})
    void splitsAtADemarcatorAndGivesEveryMessageTheKey(String acks, String compression) {
        String topic = cluster.newTopic(1);

        Outcome outcome = publish(topic)
                .with("Transactions Enabled", "false")
                .with("Delivery Guarantee", acks)
                .with("Compression Type", compression)
                .with("Message Demarcator", "\n")
                .with("Kafka Key", "${customer}")
                .given(textFile("a\n\nb\n", "customer", "c-1"))
                .run();

        assertThat(placed(topic)).containsExactly("0 c-1 a", "0 c-1 b");
        assertThat(outcome.only("success").attribute("msg.count")).isEqualTo("2");
    }

    @Test
    void streamsLargeContentAndSendsNothingOfAFlowFileWithATooLargePart() {
        String topic = cluster.newTopic(1);
        String lines = ("x".repeat(999) + "\n").repeat(9_000);

        Outcome outcome = publish(topic)
                .with("Transactions Enabled", "false")
                .with("Message Demarcator", "\n")
                .with("Max Request Size", "100 KB")
                .given(textFile(lines), textFile(lines + "y".repeat(200_000)))
                .run();

        assertThat(cluster.read(topic).size()).isEqualTo(9_000);
        assertThat(outcome.only("failure").attribute("failure.reason"))
                .contains("message 9001 is larger than the \"Max Request Size\" of 100 KB");
    }

    @Test
    void publishesToThePartitionThatIsNamed() {
        String topic = cluster.newTopic(3);

        Outcome outcome = publish(topic)
                .with("Partition", "${p}")
                .given(textFile("a", "p", "2"), textFile("b", "p", "3"), textFile("c", "p", "two"))
                .run();

        assertThat(placed(topic)).containsExactly("2 null a");
        assertThat(outcome.at("failure"))
                .satisfiesExactly(
                        file -> assertThat(file.attribute("failure.reason"))
                                .contains("has no partition 3. Its partitions are 0 to 2."),
                        file -> assertThat(file.attribute("failure.reason"))
                                .contains("the partition \"two\" is not a number"));
    }

    @Test
    void partitionsInTurnOrByAnExpression() {
        String inTurn = cluster.newTopic(3);
        publish(inTurn)
                .with("partitioner.class", "org.apache.kafka.clients.producer.RoundRobinPartitioner")
                .with("Message Demarcator", ",")
                .given(textFile("a,b,c,d"))
                .run();
        assertThat(placed(inTurn)).containsExactly("0 null a", "0 null d", "1 null b", "2 null c");

        String byText = cluster.newTopic(3);
        publish(byText)
                .with("partitioner.class", PARTITIONERS + "ExpressionLanguagePartitioner")
                .with("partition", "${p}")
                .given(textFile("a", "p", "2"), textFile("b", "p", "d"), textFile("c", "p", "d"))
                .run();
        assertThat(placed(byText)).containsExactly("1 null b", "1 null c", "2 null a");
    }

    @Test
    void publishesEachRecordOrNoneOfAMalformedFlowFile() {
        String topic = cluster.newTopic(1);

        Outcome outcome = records(topic)
                .with("Message Key Field", "id")
                .given(textFile("[{\"id\":7},{\"id\":null}]"), textFile("[{\"id\":8},{\"id\" 9}]"))
                .run();

        assertThat(placed(topic)).containsExactly("0 7 {\"id\":7}", "0 null {\"id\":null}");
        assertThat(outcome.texts("failure")).containsExactly("[{\"id\":8},{\"id\" 9}]");
    }

    @Test
    void unwrapsRecords() {
        String usual = cluster.newTopic(1);
        String other = cluster.newTopic(2);
        String wrapped = """
                {"key":{"id":1},"value":{"n":1},"metadata":{"topic":"%s","partition":1}}
                {"key":{"id":2},"value":null}""".formatted(other);

        Outcome outcome = records(usual)
                .with("Publish Strategy", "USE_WRAPPER")
                .with("Record Metadata Strategy", "FROM_RECORD")
                .withService("Record Key Writer", JsonRecordSetWriter.class)
                .given(textFile(wrapped), textFile("{\"n\":1}"))
                .run();

        assertThat(placed(other)).containsExactly("1 {\"id\":1} {\"n\":1}");
        assertThat(placed(usual)).containsExactly("0 {\"id\":2} null");
        assertThat(outcome.only("failure").attribute("failure.reason"))
                .contains("the record has neither \"key\" nor \"value\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void failsOnlyWhatTheBrokerRefuses(String transactions) {
        String topic = cluster.newTopic(1, Map.of("max.message.bytes", "1000", "cleanup.policy", "compact"));
        String large = "x".repeat(2_000);
        String key = "a key of an ordinary length";

        Outcome outcome = publish(topic)
                .with("Transactions Enabled", transactions)
                .given(
                        textFile("a", "kafka.key", key),
                        textFile(large, "kafka.key", key),
                        textFile("b", "kafka.key", key),
                        textFile("no key"),
                        textFile("c", "kafka.key", key))
                .run();

        assertThat(cluster.values(topic)).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(outcome.texts("failure")).containsExactly(large, "no key");
        assertThat(outcome.at("failure"))
                .allSatisfy(file -> assertThat(file.attribute("failure.reason")).contains("Kafka refused a message"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    @Tag("slow")
    void partsAMessageThatIsTooLargeForItsTopicFromTinyNeighbours(String transactions) {
        String topic = cluster.newTopic(1, Map.of("max.message.bytes", "1000"));
        String large = "x".repeat(2_000);

        Outcome outcome = publish(topic)
                .with("Transactions Enabled", transactions)
                .given(textFile("a"), textFile(large), textFile("b"))
                .run();

        assertThat(cluster.values(topic)).containsExactly("a", "b");
        assertThat(outcome.texts("failure")).containsExactly(large);
    }

    @Test
    void rollbackLetsNothingOvertake() {
        String topic = cluster.newTopic(1);

        Outcome outcome = publish(topic)
                .with("Failure Strategy", "Rollback")
                .with("Max Request Size", "1 KB")
                .given(textFile("x".repeat(2_000), "filename", "large.txt"), textFile("after"))
                .run();

        assertThat(cluster.values(topic)).isEmpty();
        assertThat(outcome.stuck())
                .singleElement()
                .asString()
                .contains("2 FlowFiles wait", "Cannot publish large.txt: message 1 is larger");
    }

    @Test
    void aMissingTopicFailsTheFlowFileOnlyIfTheFlowFileNamedIt() {
        String topic = cluster.newTopic(1);
        UnaryOperator<ProcessorAssert> impatient = step -> step.with("Transactions Enabled", "false")
                .withService(
                        "Kafka Connection Service",
                        Kafka3ConnectionService.class,
                        "Bootstrap Servers",
                        cluster.servers(),
                        "Max Metadata Wait Time",
                        "1500 millis");

        Outcome named = impatient
                .apply(publish("${to}"))
                .given(textFile("a", "to", "absent"), textFile("b", "to", "no/name"), textFile("c", "to", topic))
                .run();
        assertThat(cluster.values(topic)).containsExactly("c");
        assertThat(named.at("failure"))
                .satisfiesExactly(
                        file -> assertThat(file.attribute("failure.reason")).contains("has no topic \"absent\""),
                        file -> assertThat(file.attribute("failure.reason"))
                                .contains("\"no/name\" cannot be the name of a topic"));

        Outcome fixed = impatient.apply(publish("absent")).given(textFile("a")).run();
        assertThat(fixed.stuck()).singleElement().asString().contains("has no topic \"absent\". Create it");
    }
}
