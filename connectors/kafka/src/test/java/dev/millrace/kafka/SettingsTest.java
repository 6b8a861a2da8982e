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
            Record Reader        | Reader     | publishing records takes both a reader and a writer
            """)
    void refusesAPublisher(String property, String value, String message) {
        Group group = Flows.copy(Flows.connection(SERVERS), STRICT, PUBLISH.with(property, value))
                .with(
                        ServiceSpec.of("Other", "Kafka3ConnectionService").with("Bootstrap Servers", "127.0.0.1:9093"),
                        ServiceSpec.of("Reader", "JsonTreeReader"));
        assertRefused(group.stateless(), message);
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
