package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(Cluster.Shared.class)
@Timeout(180)
class ExactlyOnceTest {
    private final Cluster cluster;
    private final String from;
    private final String to;

    ExactlyOnceTest(Cluster cluster) {
        this.cluster = cluster;
        this.from = cluster.newTopic(2);
        this.to = cluster.newTopic(2);
    }

    private ServiceSpec connection() {
        return Flows.connection(cluster.servers());
    }

    private ServiceSpec connection(String protocol) {
        ServiceSpec connection = connection().with("group.protocol", protocol).with("Max Poll Records", "50");
        return protocol.equals("classic") ? connection.with("heartbeat.interval.ms", "100") : connection;
    }

    private TestFlow start(ServiceSpec connection, ProcessorSpec step) {
        return TestFlow.of(Flows.through(connection, from, step, to))
                .withComponents(Checkpoint.class)
                .start();
    }

    private int members() {
        return Cluster.answer(
                        cluster.admin.describeConsumerGroups(List.of(from)).all())
                .get(from)
                .members()
                .size();
    }

    @Test
    void commitsOffsetsWhenEverythingIsFilteredOut() {
        Flows.fill(cluster, from, 2, 0, 10);
        Group filter = Group.of(
                "Filter",
                connection(),
                Flows.consume(from),
                Checkpoint.passing(content -> false).terminating("failure"),
                Flows.publish("Publish", to).terminating("success", "failure"),
                Connection.of("Consume", "Check", "success"),
                Connection.of("Check", "Publish", "success"));

        try (TestFlow flow = TestFlow.of(filter.stateless()).withComponents(Checkpoint.class)) {
            flow.start().finish();
            flow.await("the offsets show", () -> cluster.committed(from) == 10);
        }

        assertThat(cluster.values(to)).isEmpty();
    }

    @Test
    void aFailurePortTakesBackWhatEveryPublisherSent() {
        Flows.fill(cluster, from, 2, 0, 100);
        String audit = cluster.newTopic(1);
        var failures = new AtomicInteger(3);
        Group group = Group.of(
                "Copy",
                connection(),
                Flows.consume(from),
                Port.failure("failed"),
                ProcessorSpec.of("Audit", "PublishKafka")
                        .with("Kafka Connection Service", "Kafka")
                        .with("Topic Name", audit)
                        .terminating("failure"),
                Checkpoint.passing(content -> !content.equals("42") || failures.getAndDecrement() <= 0),
                Flows.publish("Publish", to).terminating("success", "failure"),
                Connection.of("Consume", "Audit", "success"),
                Connection.of("Audit", "Check", "success"),
                Connection.of("Check", "Publish", "success"),
                Connection.of("Check", "failed", "failure"));

        try (TestFlow flow = TestFlow.of(group.stateless()).withComponents(Checkpoint.class)) {
            flow.start().await("all is committed", () -> cluster.committed(from) == 100);
            assertThat(flow.bulletins()).anyMatch(bulletin -> bulletin.contains("rolled back"));
            assertThat(flow.finish().engine().status().counters()).containsEntry("Messages Sent", 200L);
        }

        Flows.assertEachOnceInOrder(cluster, audit, 100);
        Flows.assertEachOnceInOrder(cluster, to, 100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void findsTheMessageThatAlwaysFailsAndGoesOnAroundIt(String protocol) {
        Flows.fill(cluster, from, 2, 0, 60);
        var mended = new AtomicBoolean();

        try (TestFlow flow =
                start(connection(protocol), Checkpoint.passing(content -> mended.get() || !content.equals("27")))) {
            String culprit = "Partition 1 of topic \"" + from + "\" is blocked by the message at offset 13";
            flow.await(
                    "the culprit is named",
                    () -> flow.bulletins().stream()
                            .anyMatch(text -> text.contains(culprit) && text.contains("did not pass the check")));
            Flows.fill(cluster, from, 2, 60, 80);
            flow.await("the other partition is done", () -> cluster.committed(from) == 40 + 13);
            flow.await(
                    "the lag shows",
                    () -> flow.engine().status().steps().stream()
                            .anyMatch(step -> step.gauges().getOrDefault("Lag of " + from + "-1", 0L) > 0));
            mended.set(true);
            flow.await("all is committed", () -> cluster.committed(from) == 80);
        }

        Flows.assertEachOnceInOrder(cluster, to, 80);
    }

    @Test
    void aMessageThatTheBrokerRefusesGoesToFailureInTheSameTransaction() {
        String strict = cluster.newTopic(1, Map.of("max.message.bytes", "1000"));
        String large = "x".repeat(2_000);
        String key = "a key of an ordinary length";
        cluster.send(List.of(message(from, 0, key, "a"), message(from, 0, key, large), message(from, 0, key, "b")));
        Group group = Group.of(
                "Copy",
                connection(),
                Flows.consume(from),
                Flows.publish("Publish", strict),
                Flows.publish("Dead letters", to),
                Port.failure("failed"),
                Connection.of("Consume", "Publish", "success"),
                Connection.of("Publish", "Dead letters", "failure"),
                Connection.of("Dead letters", "failed", "failure"));

        try (TestFlow flow = TestFlow.of(group.stateless())) {
            flow.start().await("all is committed", () -> cluster.committed(from) == 3);
        }

        assertThat(cluster.values(strict)).containsExactly("a", "b");
        assertThat(cluster.values(to)).containsExactly(large);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aSecondConsumerJoinsWhileTheFirstHoldsUncommittedMessages(String protocol) {
        Flows.fill(cluster, from, 2, 0, 400);
        var reached = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();

        try (TestFlow first = start(connection(protocol), Checkpoint.holding(reached, released))) {
            first.await("it holds messages", reached::isDone);
            try (TestFlow second = start(connection(protocol), Checkpoint.passing(content -> true))) {
                second.await("both are in the group", () -> members() == 2);
                released.complete(null);
                second.await(
                        "it has a partition",
                        () -> second.engine().status().steps().stream()
                                .anyMatch(step -> !step.gauges().isEmpty()));
                Flows.fill(cluster, from, 2, 400, 500);
                second.await("all is committed", () -> cluster.committed(from) == 500);
            } finally {
                released.complete(null);
            }
        }

        Flows.assertEachOnceInOrder(cluster, to, 500);
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "consumer"})
    void aZombieCannotCommit(String protocol) {
        Flows.fill(cluster, from, 2, 0, 20);
        var reached = new CompletableFuture<Void>();
        var released = new CompletableFuture<Void>();
        // Removing it from the group stands in for the session time-out of a frozen process.
        ServiceSpec evictable = connection(protocol).with("group.instance.id", "zombie");

        try (TestFlow zombie = start(evictable, Checkpoint.holding(reached, released))) {
            zombie.await("it holds messages", reached::isDone);
            Cluster.answer(cluster.admin
                    .removeMembersFromConsumerGroup(from, new RemoveMembersFromConsumerGroupOptions())
                    .all());
            try (TestFlow successor = start(connection(protocol), Checkpoint.passing(content -> true))) {
                successor.await("it has done the work", () -> cluster.committed(from) == 20);
                released.complete(null);
                zombie.await("it has come back", () -> members() == 2);
            } finally {
                released.complete(null);
            }
        }

        Flows.assertEachOnceInOrder(cluster, to, 20);
    }
}
