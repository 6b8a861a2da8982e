package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.bytes;
import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.OutageException;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.TestFlow;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("slow")
@ExtendWith(Cluster.Shared.class)
@Timeout(180)
class DeadLetterTest {
    private final Cluster cluster;
    private final String from;
    private final String to;
    private final String dead;

    DeadLetterTest(Cluster cluster) {
        this.cluster = cluster;
        this.from = cluster.newTopic(2);
        this.to = cluster.newTopic(2);
        this.dead = cluster.newTopic(1);
    }

    private Group copy(Predicate<String> passes) {
        return Flows.through(Flows.connection(cluster.servers()), from, Checkpoint.passing(passes), to);
    }

    private static TestFlow start(Group group, String deadLetters) {
        return TestFlow.of(group.with(Group.DEAD_LETTER_TOPIC, deadLetters))
                .withComponents(Checkpoint.class)
                .start();
    }

    @Test
    void setsAsideOnlyTheBadMessageUnchangedWithItsCause() {
        Flows.fill(cluster, from, 2, 0, 30);
        cluster.send(List.of(message(from, 1, "k", "poison", new RecordHeader("trace", bytes("t1")))));
        Flows.fill(cluster, from, 2, 30, 60);
        try (TestFlow flow = start(copy(content -> !content.equals("poison")), dead)) {
            flow.await("all is committed", () -> cluster.committed(from) == 61);
            assertThat(flow.finish().engine().status().counters()).containsEntry("Dead Letters", 1L);
            assertThat(flow.bulletins()).anyMatch(line -> line.contains("went to the dead-letter topic"));
        }
        Flows.assertEachOnceInOrder(cluster, to, 60);
        assertThat(cluster.read(dead)).singleElement().satisfies(letter -> {
            var headers = new HashMap<String, String>();
            letter.headers().forEach(header -> headers.put(header.key(), text(header.value())));
            assertThat(text(letter.key()) + " " + text(letter.value())).isEqualTo("k poison");
            assertThat(headers)
                    .containsEntry("trace", "t1")
                    .containsEntry("dead.letter.topic", from)
                    .containsEntry("dead.letter.partition", "1")
                    .containsEntry("dead.letter.offset", "15")
                    .containsEntry("dead.letter.group", from);
            assertThat(headers.get("dead.letter.cause")).contains("it did not pass the check.");
        });
    }

    @Test
    void findsManyBadMessagesWithoutYielding() {
        Flows.fill(cluster, from, 2, 0, 2_000);
        Group group = copy(content -> Integer.parseInt(content) % 199 != 0)
                .with(Flows.consume(from).with(ProcessorSpec.YIELD, "1 hour"));
        try (TestFlow flow = start(group, dead)) {
            flow.await("all is committed", () -> cluster.committed(from) == 2_000);
        }
        Flows.assertEachOnceInOrder(cluster, dead, 11);
        Flows.assertEachOnceInOrder(cluster, to, 2_000 - 11);
    }

    @Test
    void waitsOutAnOutage() {
        Flows.fill(cluster, from, 2, 0, 1);
        var outages = new AtomicInteger(6);
        Group group = copy(content -> {
            if (outages.getAndDecrement() > 0) throw new OutageException("The database is away.");
            return true;
        });
        try (TestFlow flow = start(group, dead)) {
            flow.await("it is committed", () -> cluster.committed(from) == 1);
        }
        assertThat(cluster.values(to)).containsExactly("0");
        assertThat(cluster.values(dead)).isEmpty();
    }

    @Test
    void takesAMessageThatIsTooLargeForThePublisher() {
        String large = "x".repeat(5_000);
        cluster.send(List.of(message(from, 0, null, large), message(from, 0, null, "small")));
        Group group = copy(content -> true).with(Flows.publish("Publish", to).with("Max Request Size", "1 KB"));
        try (TestFlow flow = start(group, dead)) {
            flow.await("both are committed", () -> cluster.committed(from) == 2);
        }
        assertThat(cluster.values(to)).containsExactly("small");
        assertThat(cluster.values(dead)).containsExactly(large);
    }

    @Test
    void blocksThePartitionIfTheDeadLetterTopicRefusesIt() {
        String strict = cluster.newTopic(1, Map.of("max.message.bytes", "1000"));
        cluster.send(List.of(message(from, 0, null, "x".repeat(5_000))));
        try (TestFlow flow = start(copy(content -> content.length() < 100), strict)) {
            flow.await(
                    "it says why",
                    () -> flow.bulletins().stream()
                            .anyMatch(line -> line.contains("blocked by the message at offset 0")
                                    && line.contains(
                                            "It cannot go to the dead-letter topic: Kafka refused a message")));
            cluster.send(List.of(message(from, 1, null, "next")));
            flow.await("the other partition goes on", () -> cluster.committed(from) == 1);
        }
        assertThat(cluster.values(to)).containsExactly("next");
        assertThat(cluster.values(strict)).isEmpty();
    }

    @Test
    void worksInAGroupThatPublishesNothing() {
        Flows.fill(cluster, from, 2, 0, 6);
        Group group = Group.of(
                "Store",
                Flows.connection(cluster.servers()),
                Flows.consume(from),
                Checkpoint.passing(content -> !content.equals("3")),
                Port.output("stored"),
                Port.failure("failed"),
                Connection.of("Consume", "Check", "success"),
                Connection.of("Check", "stored", "success"),
                Connection.of("Check", "failed", "failure"));
        try (TestFlow flow = start(group.stateless(), dead)) {
            flow.await("all is committed", () -> cluster.committed(from) == 6);
            assertThat(flow.finish().texts("stored")).containsExactlyInAnyOrder("0", "1", "2", "4", "5");
        }
        assertThat(cluster.values(dead)).containsExactly("3");
    }
}
