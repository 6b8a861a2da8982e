package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.message;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flows that are refused before anything connects. */
class SettingsTest {
    private static final String SERVERS = "127.0.0.1:9092";
    private static final ProcessorSpec STRICT = Flows.consume("in").with("Commit Offsets", "false");
    private static final ProcessorSpec PUBLISH = Flows.publish("Publish", "out");

    private static void assertRefused(Group group, String message) {
        assertThatThrownBy(() -> new Planner(Catalog.load(SettingsTest.class.getClassLoader()), Clock.systemUTC())
                        .plan(Flow.of(group)))
                .isInstanceOf(InvalidFlowException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Bootstrap Servers     | kafka          | "kafka" is not a broker's address
            enable.auto.commit    | true           | offsets would be committed before their messages are safe
            transactional.id      | mine           | Set "Transactional ID Prefix" on PublishKafka
            enable.idempotence    | false          | transactions need it
            linger.ms             | soon           | Kafka's client refuses it: Invalid value soon
            Security Protocol     | SASL_PLAINTEXT | GSSAPI needs its login in the client property "sasl.jaas.config"
            interceptor.classes   | com.acme.Spy   | there is no class com.acme.Spy. Put its jar in plugins/lib
            kerberos-user-service | 1234           | Millrace does not support it
            isolation.level       | read_uncommitted | lets aborted messages in
            """)
    void refusesAConnection(String property, String value, String message) {
        assertRefused(
                Flows.copy(Flows.connection(SERVERS).with(property, value), STRICT, PUBLISH)
                        .stateless(),
                message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            acks                 | 1          | transactions need Guarantee Replicated Delivery
            Transactions Enabled | false      | "Transactions Enabled" is false
            Topic Name           | two words  | "two words" cannot be the name of a topic
            Partition            | first      | the partition "first" is not a number
            Kafka Connection Service | Other  | it writes to 127.0.0.1:9093 and the source reads from 127.0.0.1:9092
            Reserved Partitions  | TSS        | "TSS" is not a rule. Write partitions, a colon
            Reserved Partitions  | 2-0: TSS   | "2-0" is neither a partition nor a range
            Partitioner Class    | RecordPath Partitioner | it is required by the RecordPath Partitioner
            Record Reader        | Reader     | publishing records takes both a reader and a writer
            """)
    void refusesAPublisher(String property, String value, String message) {
        Group group = Flows.copy(Flows.connection(SERVERS), STRICT, PUBLISH.with(property, value))
                .with(
                        ServiceSpec.of("Other", "Kafka3ConnectionService").with("Bootstrap Servers", "127.0.0.1:9093"),
                        ServiceSpec.of("Reader", "JsonTreeReader"));
        assertRefused(group.stateless(), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Partitions | ,         | it names no partition
            Start From | yesterday | "yesterday" is not a position
            Start From | on:0=5    | the step does not read the topic "on"
            """)
    void refusesAConsumer(String property, String value, String message) {
        assertRefused(
                Flows.copy(Flows.connection(SERVERS), Flows.consume("in").with(property, value), PUBLISH), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0, 1 | partition 0 is in "partitions.a" too
            2    | no host has partition 1
            """)
    void refusesHostsThatDoNotShareOutThePartitions(String second, String message) {
        ProcessorSpec consume = ProcessorSpec.of("Consume", "ConsumeKafka_2_6")
                .with("topic", "in")
                .with("group.id", "readers")
                .with("partitions.a", "0")
                .with("partitions.b", second);
        assertRefused(Flows.copy(Flows.connection(SERVERS), consume, PUBLISH), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            STATELESS | in        | it reads "in" itself, so a dead letter would come round for ever
            STATELESS | two words | "two words" cannot be the name of a topic
            STANDARD  | dead      | only the outermost stateless group can have one
            """)
    void refusesADeadLetterTopic(String engine, String topic, String message) {
        Group group = Flows.copy(Flows.connection(SERVERS), Flows.consume("in"), PUBLISH);
        assertRefused(group.with(Group.ENGINE, engine).with(Group.DEAD_LETTER_TOPIC, topic), message);
    }

    @Test
    void refusesToLeaveOffsetsToATransactionThatThereCannotBe() {
        assertRefused(Flows.copy(Flows.connection(SERVERS), STRICT, PUBLISH), "it is not in a stateless group");
    }

    @Test
    void refusesPublishersThatCannotShareAProducer() {
        Group group = Flows.copy(Flows.connection(SERVERS), STRICT, PUBLISH)
                .with(
                        Flows.publish("Archive", "old")
                                .with("Compression Type", "zstd")
                                .terminating("success", "failure"),
                        Connection.of("Consume", "Archive", "success"));

        assertRefused(
                group.stateless(),
                "it cannot share a transaction with Copy / Publish: they differ in \"Compression Type\". Set it the same on both.");
    }
}
