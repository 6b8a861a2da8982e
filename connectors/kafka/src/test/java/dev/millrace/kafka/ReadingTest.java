package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which partitions a consumer reads, from where, and how it commits. */
@Tag("slow")
@ExtendWith(Cluster.Shared.class)
@Timeout(180)
class ReadingTest {
    private final Cluster cluster;
    private final String from;

    ReadingTest(Cluster cluster) {
        this.cluster = cluster;
        this.from = cluster.newTopic(3);
    }

    private static TestFlow start(ServiceSpec connection, ProcessorSpec consume) {
        return TestFlow.of(Group.of(
                        "Read", connection, consume, Port.output("out"), Connection.of("Consume", "out", "success")))
                .start();
    }

    private List<String> read(ProcessorSpec consume) {
        try (TestFlow flow = start(Flows.connection(cluster.servers()), consume)) {
            assertThat(flow.finish().bulletins()).isEmpty();
            return flow.texts("out");
        }
    }

    @Test
    void readsOnlyItsOwnPartitionsAndRemembersThem() {
        Flows.fill(cluster, from, 3, 0, 6);
        ProcessorSpec consume = Flows.consume(from).with("Partitions", "0, 2");
        assertThat(read(consume)).containsExactlyInAnyOrder("0", "2", "3", "5");
        Flows.fill(cluster, from, 3, 6, 9);
        assertThat(read(consume)).containsExactlyInAnyOrder("6", "8");
    }

    @Test
    void commitsItsOwnPartitionsInATransaction() {
        Flows.fill(cluster, from, 3, 0, 30);
        String to = cluster.newTopic(1);
        for (String partitions : List.of("0-1", "0-2")) {
            ProcessorSpec consume =
                    Flows.consume(from).with("Partitions", partitions).with("Commit Offsets", "false");
            try (TestFlow flow =
                    TestFlow.of(Flows.copy(Flows.connection(cluster.servers()), consume, Flows.publish("Publish", to))
                            .stateless())) {
                flow.start().finish();
            }
        }
        Flows.assertEachOnceInOrder(cluster, to, 30);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aSecondReaderOfAChosenPartitionStandsByUntilTheFirstLeaves(String protocol) {
        String to = cluster.newTopic(1);
        ServiceSpec connection = Flows.connection(cluster.servers()).with("group.protocol", protocol);
        Function<String, TestFlow> copying = partitions -> TestFlow.of(Flows.copy(
                                connection,
                                Flows.consume(from).with("Partitions", partitions),
                                Flows.publish("Publish", to))
                        .stateless())
                .start();
        Flows.fill(cluster, from, 3, 0, 30);
        try (TestFlow first = copying.apply("1-2")) {
            first.await("it has its two", () -> cluster.committed(from) == 20);
            try (TestFlow second = copying.apply("0-1")) {
                second.await("it has the free one", () -> cluster.committed(from) == 30);
                assertThat(second.bulletins())
                        .anyMatch(line -> line.endsWith("Another member of the consumer group reads [" + from
                                + "-1]. This one takes over when that leaves."));
                Flows.fill(cluster, from, 3, 30, 60);
                second.await("both go on", () -> cluster.committed(from) == 60);
                Flows.assertEachOnceInOrder(cluster, to, 60);
                first.stop();
                Flows.fill(cluster, from, 3, 60, 90);
                second.await("it takes over", () -> cluster.committed(from) == 80);
            }
        }
        Flows.assertEachOnceInOrder(cluster, to, 80);
    }

    @Test
    @SuppressWarnings("removal")
    void namesAPartitionWhoseOffsetIsPendingAndGoesOnWhenThatEnds() {
        Flows.fill(cluster, from, 3, 0, 3);
        var clock = new TestClock(Instant.now());
        Group group = Group.of(
                "Read",
                Flows.connection(cluster.servers()),
                Flows.consume(from),
                Port.output("out"),
                Connection.of("Consume", "out", "success"));
        try (var stranger = cluster.producer(Map.of("transactional.id", from));
                TestFlow flow = TestFlow.of(group).withOptions(options -> options.withClock(clock))) {
            stranger.initTransactions();
            stranger.beginTransaction();
            stranger.sendOffsetsToTransaction(
                    Map.of(new TopicPartition(from, 1), new OffsetAndMetadata(1)), new ConsumerGroupMetadata(from));
            flow.start().await("it complains", () -> {
                clock.advance(Duration.ofMinutes(1));
                return !flow.bulletins().isEmpty();
            });
            assertThat(flow.bulletins().getFirst())
                    .contains("Kafka has not said where to go on in", from + "-1", "find-hanging");
            stranger.abortTransaction();
            flow.await("it reads on", () -> cluster.committed(from) == 3);
        }
    }

    @Test
    void namesAPartitionThatTheTopicLacks() {
        try (TestFlow flow =
                start(Flows.connection(cluster.servers()), Flows.consume(from).with("Partitions", "3"))) {
            flow.await("it complains", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst()).contains("has 3 partitions, so none is number 3");
        }
    }

    @Test
    void startsAtGivenOffsetsOnlyTheFirstTime() {
        Flows.fill(cluster, from, 3, 0, 9);
        ProcessorSpec consume = Flows.consume(from)
                .with("Start From", "0=2, " + from + ":1=1, 2=3")
                .with("Auto Offset Reset", "none");
        assertThat(read(consume)).containsExactlyInAnyOrder("6", "4", "7");
        assertThat(read(consume)).isEmpty();
    }

    @Test
    void startsAtATime() {
        Instant now = Instant.now();
        BiFunction<Integer, Integer, ProducerRecord<byte[], byte[]>> aged = (partition, hours) -> new ProducerRecord<>(
                from, partition, now.minus(Duration.ofHours(hours)).toEpochMilli(), null, bytes(hours + " h"));
        cluster.send(List.of(aged.apply(0, 5), aged.apply(0, 1), aged.apply(1, 4)));
        assertThat(read(Flows.consume(from).with("Start From", "2 hours ago"))).containsExactly("1 h");
        assertThat(read(Flows.consume(from)
                        .with("Group ID", from + "-other")
                        .with("Start From", now.minus(Duration.ofHours(4)).toString())))
                .containsExactlyInAnyOrder("1 h", "4 h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void asynchronousCommitsOnlyMoveForwards(String protocol) {
        Flows.fill(cluster, from, 3, 0, 600);
        ServiceSpec connection = Flows.connection(cluster.servers())
                .with("group.protocol", protocol)
                .with("Max Poll Records", "5");
        var seen = new ArrayList<Long>();
        try (TestFlow flow = start(connection, Flows.consume(from).with("Commit Mode", "Asynchronous"))) {
            flow.await("all is committed", () -> seen.add(cluster.committed(from)) && seen.getLast() == 600);
            assertThat(flow.finish().texts("out")).hasSize(600).doesNotHaveDuplicates();
        }
        assertThat(seen).isSorted();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            session.timeout.ms     | 2 hours  | The session timeout is not within the range allowed by the broker
            transaction.timeout.ms | 2 hours  | The transaction timeout is larger than the maximum value allowed
            max.in.flight.requests.per.connection | 9 | max.in.flight.requests.per.connection
            Security Protocol      | SSL      | /no/such/store.p12 does not exist.
            """)
    void stopsWithTheCauseWhenOnlyOtherSettingsCanHelp(String property, String value, String cause) {
        Flows.fill(cluster, from, 3, 0, 1);
        ServiceSpec connection = Flows.connection(cluster.servers())
                .with("ssl.truststore.location", "/no/such/store.p12")
                .with(property, value);
        try (TestFlow flow =
                TestFlow.of(Flows.copy(connection, Flows.consume(from), Flows.publish("Publish", cluster.newTopic(1)))
                        .stateless())) {
            flow.start()
                    .await(
                            "it stops",
                            () -> flow.bulletins().stream().anyMatch(line -> line.contains("It has been stopped")));
            assertThat(flow.awaitIdle(Duration.ofMinutes(1)))
                    .singleElement()
                    .asString()
                    .contains("with these settings", cause);
        }
        assertThat(cluster.committed(from)).isZero();
    }

    @Test
    void aMisconfiguredPublisherStopsAloneAndShowsNoPartOfItsLogin() {
        Flows.fill(cluster, from, 3, 0, 1);
        ServiceSpec other = ServiceSpec.of("Other", "Kafka3ConnectionService")
                .with("Bootstrap Servers", cluster.servers())
                .with("Security Protocol", "SASL_PLAINTEXT")
                .with("SASL Mechanism", "PLAIN")
                .with("sasl.jaas.config", "some.Module required password=correct horse;");
        ProcessorSpec publish = Flows.publish("Publish", "out").with("Kafka Connection Service", "Other");
        try (TestFlow flow = TestFlow.of(Flows.copy(Flows.connection(cluster.servers()), Flows.consume(from), publish)
                .with(other))) {
            assertThat(flow.start().awaitIdle(Duration.ofMinutes(1)))
                    .singleElement()
                    .asString()
                    .contains("1 FlowFile waits", "is stopped");
            assertThat(String.join("\n", flow.bulletins()))
                    .contains("\"sasl.jaas.config\" is malformed")
                    .doesNotContain("horse");
        }
    }
}
