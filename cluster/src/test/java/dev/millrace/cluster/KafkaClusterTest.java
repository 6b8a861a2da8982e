package dev.millrace.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.SharedMap;
import dev.millrace.api.setting.Secret;
import dev.millrace.broker.LocalKafka;
import dev.millrace.cluster.TestNode.Worked;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.cluster.queue.BalancedQueue;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several nodes in one process, on a real broker. */
@Tag("slow")
class KafkaClusterTest {
    static LocalKafka kafka;
    static final AtomicInteger NAMES = new AtomicInteger();

    @TempDir
    static Path folder;

    final ClusterOptions options =
            new ClusterOptions(kafka.bootstrapServers(), "test-" + NAMES.incrementAndGet(), TestNode.SECRET, Map.of());
    final List<TestNode> nodes = new ArrayList<>();

    @BeforeAll
    static void startKafka() throws IOException {
        kafka = LocalKafka.in(folder.resolve("kafka")).start();
    }

    @AfterAll
    static void stopKafka() {
        kafka.close();
    }

    @AfterEach
    void stopNodes() throws IOException {
        for (TestNode node : nodes) node.close();
        TestNode.LISTABLE.set(0);
        TestNode.WORKED.clear();
    }

    @Test
    void theFirstOfTwoEditsWinsAndAllNodesAgree() throws Exception {
        Document one = start(flow(plain())).cluster.document(1);
        Document other = start(flow(plain())).cluster.document(1);
        long base = one.propose(Document.NONE, text("seed")).orElseThrow();
        assertThat(other.propose(Document.NONE, text("another seed"))).isEmpty();
        assertThat(other.latest().body().text()).isEqualTo("seed");

        for (int edit = 0; edit < 120; edit++)
            base = other.propose(base, text("edit " + edit)).orElseThrow();
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", options.brokers()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(options.name() + ".documents", 1, null, "forged".getBytes(UTF_8)))
                    .get();
        }
        await(
                "the forgery is reported",
                () -> nodes.getFirst().warnings.toString().contains("was not written by a node of this cluster"));

        Document late = start(flow(plain())).cluster.document(1);
        assertThat(List.of(one, late))
                .extracting(document -> document.latest().body().text())
                .containsOnly("edit 119");
        assertThat(late.propose(base, text("next"))).isPresent();
    }

    @Test
    void aNodeWithAnotherSecretIsRefused() throws Exception {
        start(flow(plain()));
        try (var stranger = new KafkaCluster(
                new ClusterOptions(options.brokers(), options.name(), new Secret("some other long secret"), Map.of()),
                warning -> {})) {
            assertThatThrownBy(() -> stranger.connect().join()).hasMessageContaining("has another secret");
        }
    }

    @Test
    void onlyNewNumbersAreListedWhenThePrimaryChangesAndAllNodesAgreeOnEachKey() throws Exception {
        Group flow = flow(balanced("PARTITION_BY_ATTRIBUTE")
                .with(Connection.BALANCING_ATTRIBUTE, "key")
                .with(Connection.COMPRESSION, "COMPRESS_ATTRIBUTES_ONLY"));
        for (int i = 0; i < 3; i++) start(flow);
        awaitReceivers(3);
        TestNode.LISTABLE.set(3000);
        awaitWorked(3000);
        assertThat(TestNode.WORKED)
                .extracting(Worked::nodeId)
                .containsAll(nodes.stream().map(node -> node.engine.nodeId()).toList());
        assertThat(TestNode.WORKED.stream()
                        .map(each -> each.key() + each.nodeId())
                        .distinct())
                .hasSize(50);

        TestNode primary = primary();
        assertThat(primary.engine.state("List")).containsEntry("next", "3000");
        assertThat(nodes).filteredOn(node -> node.step("List").running()).containsExactly(primary);
        nodes.remove(primary);
        primary.close();
        TestNode.LISTABLE.set(3001);
        awaitWorked(3001);
        assertThat(primary().step("List").sent()).containsEntry("success", 1L);
    }

    @Test
    void largeContentArrivesWholeAndWaitsInKafkaWhileItsStepIsStopped() throws Exception {
        int size = 1_700_000;
        Connection link = balanced("SINGLE_NODE").with(Connection.COMPRESSION, "COMPRESS_ATTRIBUTES_AND_CONTENT");
        TestNode node = start(flow(link).with(ProcessorSpec.of("List", "Lister").with("Size", "" + size)), "Work");
        BalancedQueue queue = node.cluster.queue(link.id());
        TestNode.LISTABLE.set(3);
        await("all three wait", () -> queue.list(0, 0, 10).size() == 3);
        assertThat(node.engine.status().queues()).allMatch(local -> local.count() == 0);
        assertThat(queue.size().count()).isEqualTo(3);
        Content first = queue.list(0, 0, 1).getFirst().file().content();
        assertThat(first.bytes().toArray()).isEqualTo(TestNode.content(0, size));
        assertThat(first.slice(1_000_000, 100_000).bytes().toArray())
                .isEqualTo(Arrays.copyOfRange(TestNode.content(0, size), 1_000_000, 1_100_000));

        node.engine.runOnce("Work");
        awaitWorked(1);
        node.engine.startSteps(List.of("Work"));
        awaitWorked(3);
        assertThat(TestNode.WORKED)
                .allMatch(each ->
                        each.checksum() == TestNode.checksum(TestNode.content(Integer.parseInt(each.number()), size)));
        await("nothing waits", () -> queue.offsetsWaiting() == 0);
    }

    @Test
    void aFullConnectionPausesItsSourceUntilItIsEmptied() throws Exception {
        Connection link = balanced("ROUND_ROBIN").with(Connection.MAX_COUNT, "1000");
        TestNode node = start(flow(link), "Work");
        TestNode.LISTABLE.set(1_000_000);
        BalancedQueue queue = node.cluster.queue(link.id());
        await("it is full", () -> queue.offsetsWaiting() >= 1000);
        Thread.sleep(1000);
        int listed = Integer.parseInt(node.engine.state("List").get("next"));
        assertThat(listed).isLessThan(10_000);

        TestNode.LISTABLE.set(listed + 1);
        queue.empty();
        node.engine.startSteps(List.of("Work"));
        await("the last one is worked off", () -> !TestNode.WORKED.isEmpty());
        assertThat(TestNode.WORKED).extracting(Worked::number).containsExactly("" + listed);
    }

    @Test
    void aRetiredNodeHandsOverItsQueuesAndTheSharedMapsStay() throws Exception {
        TestNode leaving = start(flow(plain()), "Work");
        TestNode.LISTABLE.set(1200);
        await(
                "all have rested",
                () -> leaving.engine.status().queues().getFirst().count() == 1200);
        TestNode staying = start(flow(plain()));
        await("both are members", () -> staying.cluster.members().size() == 2);
        SharedMap map = staying.cluster.shared("cache");
        assertThat(map.swap(
                        List.of(
                                SharedMap.Swap.set("old", "0"),
                                SharedMap.Swap.setIf("a", null, "1"),
                                SharedMap.Swap.setIf("a", null, "2")),
                        10,
                        SharedMap.Eviction.OLDEST))
                .containsExactly(null, null, "1");

        assertThat(leaving.cluster.retire(leaving.engine)).isEqualTo(1200);
        nodes.remove(leaving);
        leaving.close();
        awaitWorked(1200);
        map.swap(List.of(SharedMap.Swap.set("b", "3")), 2, SharedMap.Eviction.OLDEST);
        assertThat(map.get(List.of("old", "a", "b"))).isEqualTo(Map.of("a", "1", "b", "3"));
    }

    @Test
    void aCronTriggerMissesAndRepeatsNoFiringWhenThePrimaryChanges() throws Exception {
        Group flow = flow(balanced("SINGLE_NODE"))
                .with(ProcessorSpec.of("List", "Ticker")
                        .with(ProcessorSpec.SCHEDULES, "tick: * * * * * ?")
                        .with(ProcessorSpec.EXECUTION, "PRIMARY"));
        TestNode first = start(flow);
        await("it fires", () -> TestNode.WORKED.size() >= 2);
        nodes.remove(first);
        first.close();
        Thread.sleep(2500);
        int before = TestNode.WORKED.size();
        start(flow);
        await("the next primary fires", () -> TestNode.WORKED.size() >= before + 5);

        List<Instant> times = TestNode.WORKED.stream()
                .map(each -> Instant.parse(each.number()))
                .toList();
        for (int i = 1; i < times.size(); i++)
            assertThat(times.get(i)).isEqualTo(times.get(i - 1).plusSeconds(1));
    }

    private TestNode start(Group root, String... stopped) throws IOException {
        nodes.add(new TestNode(options, folder, root, stopped));
        return nodes.getLast();
    }

    private TestNode primary() {
        await("there is a primary", () -> nodes.stream().anyMatch(node -> node.cluster.isPrimary()));
        return nodes.stream()
                .filter(node -> node.cluster.isPrimary())
                .findFirst()
                .orElseThrow();
    }

    private void awaitReceivers(int count) {
        String group = options.name() + "." + Topic.balanced(plain().id()).suffix();
        try (Admin admin = kafka.admin()) {
            await("the partitions are shared out", () -> {
                try {
                    return Kafka.await(admin.describeConsumerGroups(List.of(group))
                                            .all())
                                    .get(group)
                                    .members()
                                    .stream()
                                    .filter(member -> member.assignment()
                                                    .topicPartitions()
                                                    .size()
                                            == 60 / count)
                                    .count()
                            == count;
                } catch (KafkaException notYet) {
                    return false;
                }
            });
        }
    }

    private void awaitWorked(int count) {
        await(count + " are worked off", () -> TestNode.WORKED.size() >= count);
        assertThat(TestNode.WORKED)
                .extracting(each -> Integer.valueOf(each.number()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, count).boxed().toList());
    }

    private void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(25);
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() > deadline)
                throw new AssertionError("Gave up waiting until " + what + ": "
                        + nodes.stream()
                                .map(node -> node.warnings + " " + node.engine.status())
                                .toList());
            LockSupport.parkNanos(50_000_000);
        }
    }

    private static Bytes text(String text) {
        return Bytes.of(text.getBytes(UTF_8));
    }

    private static Connection plain() {
        return Connection.of("List", "Work", "success");
    }

    private static Connection balanced(String strategy) {
        return plain().with(Connection.BALANCING, strategy);
    }

    private static Group flow(Connection link) {
        return Group.of("Test", ProcessorSpec.of("List", "Lister"), ProcessorSpec.of("Work", "Worker"), link);
    }
}
