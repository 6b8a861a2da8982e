package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.text;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each has a broker of its own, to kill. */
@Tag("slow")
@Timeout(300)
class OutageTest {
    private Cluster cluster;
    private String from;
    private String to;

    @BeforeEach
    void start() throws IOException {
        cluster = new Cluster(kafka -> kafka.setting("group.min.session.timeout.ms", "1000"));
        from = cluster.newTopic(2);
        to = cluster.newTopic(2);
    }

    @AfterEach
    void stop() throws IOException {
        cluster.close();
    }

    private void awaitBulletin(TestFlow flow, String... parts) {
        flow.await(
                "a bulletin says " + List.of(parts),
                () -> flow.bulletins().stream()
                        .anyMatch(text -> Stream.of(parts).allMatch(text::contains)));
    }

    @Test
    void namesAnAbsentBrokerAndRecovers() throws IOException {
        Flows.fill(cluster, from, 2, 0, 100);
        cluster.kafka.stop(0);
        Group group = Flows.copy(Flows.connection(cluster.servers()), Flows.consume(from), Flows.publish("Publish", to))
                .with(
                        Port.input("in"),
                        Flows.publish("Alone", from).with("Kafka Key", "key 0").with("Partition", "0"),
                        Connection.of("in", "Alone"),
                        Connection.of("Alone", "failed", "failure"));

        try (TestFlow flow = TestFlow.of(group).feed("in", textFile("100")).start()) {
            awaitBulletin(flow, "Consume", "Kafka at " + cluster.servers() + " does not answer");
            awaitBulletin(flow, "Alone", "Kafka at " + cluster.servers() + " does not answer");
            cluster.kafka.restart(0);
            flow.await("all is committed", () -> cluster.committed(from) >= 101);
            assertThat(flow.finish().at("failed")).isEmpty();
        }

        Flows.assertEachOnceInOrder(cluster, to, 101);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void staysExactlyOnceWhenTheBrokerIsKilledUnderLoad(String protocol) throws IOException {
        int half = 40_000;
        int count = 2 * half;
        Flows.fill(cluster, from, 2, 0, half);
        ServiceSpec connection = Flows.connection(cluster.servers())
                .with("group.protocol", protocol)
                .with("Max Poll Records", "100");

        try (TestFlow flow = TestFlow.of(Flows.copy(connection, Flows.consume(from), Flows.publish("Publish", to))
                        .stateless())
                .start()) {
            flow.await("it is under way", () -> cluster.committed(from) > 1_000);
            cluster.kafka.kill(0);
            awaitBulletin(flow, "does not answer");
            cluster.kafka.restart(0);
            // The flow may finish the first half before this thread looks, and the second kill must find work too.
            Flows.fill(cluster, from, 2, half, count);
            flow.await("it goes on", () -> cluster.committed(from) > half);
            cluster.kafka.kill(0);
            cluster.kafka.restart(0);
            flow.await("all is committed", () -> cluster.committed(from) == count);
        }

        Flows.assertEachOnceInOrder(cluster, to, count);
    }

    @Test
    void aFullDestinationDoesNotCostTheConsumerItsPartitions() throws InterruptedException {
        Flows.fill(cluster, from, 2, 0, 100);
        ServiceSpec connection = Flows.connection(cluster.servers())
                .with("Max Poll Records", "10")
                .with("session.timeout.ms", "3000")
                .with("max.poll.interval.ms", "3000");
        Connection narrow = Connection.of("Consume", "Publish", "success").with(Connection.MAX_COUNT, "10");
        Group group = Flows.copy(connection, Flows.consume(from), Flows.publish("Publish", to))
                .with(narrow);
        Supplier<List<String>> members = () ->
                Cluster.answer(cluster.admin
                                .describeConsumerGroups(List.of(from))
                                .all())
                        .get(from)
                        .members()
                        .stream()
                        .map(MemberDescription::consumerId)
                        .toList();

        try (TestFlow flow = TestFlow.of(group).start("Publish")) {
            flow.await("the queue is full", () -> flow.queued(narrow.id()) >= 10);
            List<String> before = members.get();
            Thread.sleep(7_000);
            assertThat(members.get()).hasSize(1).isEqualTo(before);
            assertThat(flow.queued(narrow.id())).isLessThan(100);
            flow.start().finish();
        }

        Flows.assertEachOnceInOrder(cluster, to, 100);
    }

    @Test
    void goesOnWithANewProducerAfterATransactionTimesOut() throws IOException {
        Flows.fill(cluster, from, 2, 0, 20);
        var reached = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();
        Group group = Group.of(
                "Copy",
                Flows.connection(cluster.servers()).with("transaction.timeout.ms", "3000"),
                Flows.consume(from),
                ProcessorSpec.of("Publish", "PublishKafka")
                        .with("Kafka Connection Service", "Kafka")
                        .with("Topic Name", to)
                        .terminating("failure"),
                Checkpoint.holding(reached, released).terminating("success", "failure"),
                Connection.of("Consume", "Publish", "success"),
                Connection.of("Publish", "Check", "success"));

        try (TestFlow flow =
                TestFlow.of(group.stateless()).withComponents(Checkpoint.class).start()) {
            flow.await(
                    "the broker has aborted it",
                    () -> Cluster.answer(cluster.admin.listTransactions().all()).stream()
                            .anyMatch(listed -> listed.state() == TransactionState.COMPLETE_ABORT));
            released.complete(null);
            awaitBulletin(flow, "ended the transaction", "transaction.timeout.ms");
            flow.await("all is committed", () -> cluster.committed(from) == 20);
        } finally {
            released.complete(null);
        }

        Flows.assertEachOnceInOrder(cluster, to, 20);
    }
}
