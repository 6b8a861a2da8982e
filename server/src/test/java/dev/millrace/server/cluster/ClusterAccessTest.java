package dev.millrace.server.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cluster.ClusterOptions;
import dev.millrace.cluster.KafkaCluster;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.server.cluster.SecuredKafka.Grant;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a node says when Kafka turns it away. The other tests of this package show that the documented ACLs are enough. */
@Tag("slow")
class ClusterAccessTest {
    @TempDir
    static Path home;

    static SecuredKafka kafka;

    @BeforeAll
    static void start() throws Exception {
        kafka = new SecuredKafka(home);
    }

    @AfterAll
    static void stop() {
        kafka.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sasl.jaas.config        | org.apache.kafka.common.security.plain.PlainLoginModule required username=node password=horse; | do not accept each other: Authentication failed: Invalid username or password. Check the login
            sasl.jaas.config        | some.Module required password=correct horse; | sasl.jaas.config is malformed or missing. Correct --cluster or --cluster-config.
            ssl.truststore.location | /no/such/ca.pem | /no/such/ca.pem does not exist
            security.protocol       | SASL_TLS        | Invalid value SASL_TLS for configuration security.protocol
            client.rack             | has-no-grants   | denies access: Topic authorization failed. Grant the ACLs
            """)
    void aNodeThatIsTurnedAwayDoesNotStart(String property, String value, String cause, @TempDir Path folder) {
        var options = kafka.options("unknown", ClusterTest.SECRET, Map.of(property, value));
        assertThatThrownBy(() -> ClusterTest.node(folder, "name: Any", Map.of(), options))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("horse");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DELETE_RECORDS")
    void noNodeBecomesThePrimaryWithout(Grant lacking) throws Exception {
        var said = new CopyOnWriteArrayList<String>();
        try (var cluster = new KafkaCluster(grantAllBut(lacking), said::add)) {
            var unused = cluster.connect().exceptionally(refusal -> said.add(refusal.getMessage()));
            cluster.join("node", term -> {});
            ClusterTest.await(() -> !said.isEmpty());
            assertThat(said.getFirst()).contains("denies access");
            assertThat(cluster.isPrimary()).isFalse();
        }
    }

    @Test
    void noQueueIsEmptiedWithoutTheRightToDelete() throws Exception {
        var options = grantAllBut(Grant.DELETE_RECORDS);
        try (var link = new Kafka(options);
                var cluster = new KafkaCluster(options, warning -> {})) {
            link.producer()
                    .send(new ProducerRecord<>(link.ensure(Topic.balanced("spread")), new byte[1]))
                    .get();
            assertThatThrownBy(cluster.queue("spread")::empty).hasMessageContaining("denies access");
        }
    }

    private static ClusterOptions grantAllBut(Grant lacking) throws Exception {
        String name = "without-" + lacking.name().replace('_', '-');
        kafka.grant(name, EnumSet.complementOf(EnumSet.of(lacking)));
        return kafka.options(name, ClusterTest.SECRET, Map.of());
    }
}
