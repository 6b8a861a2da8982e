package dev.millrace.cli;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.Launched;
import dev.millrace.server.nodes.ClusterView;
import dev.millrace.server.watch.Statistics;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * Three processes under a steady load, through one fault after another. After each, every file must have come out and
 * none have been listed twice, and every Kafka message must have come out exactly once, in order.
 */
@Tag("slow")
@TestMethodOrder(MethodOrderer.MethodName.class)
class ClusterFaultTest {
    /** Only a failing test waits this long. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    @TempDir
    static Path folder;

    static LocalKafka kafka;
    static Admin admin;
    static Mailroom mail;
    static Postings postings;
    static final List<ClusterProcess> NODES = new ArrayList<>();
    static final List<ClusterProcess> EVER = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        kafka = LocalKafka.in(folder.resolve("kafka"))
                .proxy("A")
                .proxy("B")
                .proxy("C")
                .setting("group.min.session.timeout.ms", "1000")
                .start();
        admin = kafka.admin();
        for (String topic : List.of("-in", "-out", "-dead")) kafka.createTopic("postings" + topic, Postings.PARTITIONS);
        String database = "jdbc:sqlite:" + folder.resolve("accounts.db");
        Postings.createAccounts(database);
        Path flows = Path.of("src/test/resources/faults");
        Files.writeString(
                folder.resolve("flow.yaml"),
                Files.readString(flows.resolve("flow.yaml"))
                        .replace("Topic: dead", "Topic: postings-dead")
                        .replaceFirst("(?m)^parameters: .*$", ""));
        Path flow = Files.copy(flows.resolve("cluster.yaml"), folder.resolve("cluster.yaml"));
        mail = new Mailroom(folder);
        postings = new Postings(kafka.bootstrapServers(), "postings");
        List<String> seed = List.of(
                flow.toString(),
                "folder=" + folder,
                "brokers=" + kafka.bootstrapServers(),
                "name=postings",
                "db.url=" + database);
        for (String name : List.of("A", "B", "C"))
            add(ClusterProcess.start(folder.resolve(name), kafka.proxy(name), seed));
        for (ClusterProcess node : NODES) node.ready();
        audit();
    }

    @AfterAll
    static void stop() {
        EVER.forEach(node -> node.process().close());
        mail.close();
        postings.close();
        admin.close();
        kafka.close();
    }

    @AfterEach
    void nothingIsLostOrRepeated() throws Exception {
        audit();
    }

    @Test
    void ofTwoEditsAtOnceOneIsRefused() throws Exception {
        long revision = NODES.getFirst().statistics().revision();
        var edits = NODES.stream()
                .limit(2)
                .map(node -> CompletableFuture.supplyAsync(
                        () -> node.edit(revision, "From " + node.name()), Thread::startVirtualThread))
                .toList();
        assertThat(edits)
                .map(CompletableFuture::join)
                .satisfiesExactlyInAnyOrder(
                        taken -> assertThat(taken).isEmpty(),
                        refused -> assertThat(refused).endsWith("Read it again, and repeat the change."));
        for (ClusterProcess node : NODES)
            await(node.name() + " take the edit", () -> node.statistics().revision() == revision + 1);
    }

    @Test
    void thePrimaryDiesForGoodAndANewNodeJoins() throws Exception {
        ClusterProcess primary = primary();
        kill(primary);
        await(
                "another node list",
                () -> primary().statistics().steps().get("List").running());
        auditLoad();
        replace(primary);
    }

    @Test
    void aWorkerDiesForGoodWhileItsShareWaitsInKafka() throws Exception {
        ClusterProcess worker = worker();
        worker.tell("stop", "Fetch");
        await(
                "every partition hold files",
                () -> worker.call("GET", "/api/statistics", null, Statistics.class)
                                .queues()
                                .get("spread")
                                .count()
                        >= 60);
        kill(worker);
        NODES.getFirst().tell("start", "Fetch");
        auditLoad();
        replace(worker);
    }

    @Test
    void whatRestedOnAKilledWorkerComesOutWhenItRestarts() throws Exception {
        ClusterProcess worker = worker();
        int rested = letFilesRestOn(worker);
        // Until then Kafka has them too, and would give them to another node.
        awaitBalancedOffsetsCommitted();
        kill(worker);
        int posted = mail.posted();
        NODES.getFirst().tell("start", "Name");
        await(
                "it be named as down",
                () -> NODES.getFirst().cluster().nodes().stream()
                        .anyMatch(node ->
                                node.name().equals(worker.name()) && node.state() == ClusterView.NodeState.DOWN));
        // By now the others have its partitions.
        awaitBalancedOffsetsCommitted();
        assertThat(mail.findings(posted).missing()).isGreaterThanOrEqualTo(rested);
        add(ClusterProcess.start(worker.folder(), worker.network(), List.of())).ready();
    }

    @Test
    void thePrimaryIsFrozenForAMinute() throws Exception {
        ClusterProcess primary = primary();
        Instant waking = Instant.now().plusSeconds(60);
        primary.process().freeze();
        NODES.remove(primary);
        try {
            await(
                    "another node list",
                    () -> primary().statistics().steps().get("List").running());
            Thread.sleep(Duration.between(Instant.now(), waking));
        } finally {
            primary.process().thaw();
            NODES.add(primary);
        }
        await("it stop listing", () -> !primary.statistics().steps().get("List").running());
    }

    @Test
    void thePrimaryIsCutOffFromKafka() throws Exception {
        ClusterProcess primary = primary();
        long revision = primary.statistics().revision();
        primary.network().cut();
        NODES.remove(primary);
        try {
            await(
                    "another node list",
                    () -> primary().statistics().steps().get("List").running());
            assertThat(primary.edit(revision, "Unheard"))
                    .contains("cannot reach the cluster's Kafka", "Nothing has changed");
            assertThat(NODES.getFirst().edit(revision, "Missed at first")).isEmpty();
        } finally {
            primary.network().mend();
            NODES.add(primary);
        }
        await("it catch up", () -> primary.statistics().revision() == revision + 1);
    }

    @Test
    void kafkaGoesDownAndANodeBootsFromItsCopy() throws Exception {
        ClusterProcess worker = worker();
        long revision = worker.statistics().revision();
        for (ClusterProcess node : NODES)
            assertThat(node.statistics().steps().get("Postings/Consume").running())
                    .as("the exactly-once group runs on " + node.name())
                    .isTrue();
        kafka.kill(0);
        kill(worker);
        ClusterProcess restarted = add(ClusterProcess.start(worker.folder(), worker.network(), List.of()));
        try {
            restarted.ready();
            assertThat(restarted.process().output()).contains("It starts from its copy of the flow");
            assertThat(restarted.statistics().steps().get("Put").running()).isTrue();
            assertThat(restarted.edit(revision, "Unheard")).contains("cannot reach the cluster's Kafka");
            restarted.tell("stop", "Put");
            assertThat(restarted.statistics().steps().get("Put").running()).isFalse();
        } finally {
            kafka.restart(0);
        }
        await(
                "the stop reach the others",
                () -> !NODES.getFirst().statistics().steps().get("Put").running());
        restarted.tell("start", "Put");
    }

    @Test
    void aNodeRetiresWithFilesInItsQueues() throws Exception {
        ClusterProcess worker = worker();
        letFilesRestOn(worker);
        try (var retire = Launched.start(worker.folder(), List.of(), "retire")) {
            assertThat(retire.status()).as(retire.output()).isZero();
            assertThat(retire.output()).containsPattern("has handed over [1-9]");
        }
        assertThat(worker.process().status()).isZero();
        NODES.remove(worker);
        NODES.getFirst().tell("start", "Name");
        assertThat(NODES.getFirst().cluster().nodes())
                .noneMatch(node -> node.name().equals(worker.name()));
        replace(worker);
    }

    @Test
    void aGigabyteCrossesABalancedConnection() throws Exception {
        Path original = folder.resolve("large");
        try (var file = new RandomAccessFile(original.toFile(), "rw")) {
            file.setLength(1L << 30);
            for (long place = 0; place < file.length(); place += 100_003) {
                file.seek(place);
                file.writeLong(place);
            }
        }
        long start = traffic();
        Files.createLink(folder.resolve("large-in/large"), original);
        Path arrived = folder.resolve("large-out/large");
        while (!Files.exists(arrived)) {
            long before = traffic();
            await("it move on", () -> Files.exists(arrived) || traffic() - before > 64 << 20);
            assertThat(traffic() - start).as("bytes through Kafka").isLessThan(8L << 30);
        }
        assertThat(Files.mismatch(original, arrived)).isEqualTo(-1);
    }

    static long traffic() {
        return NODES.stream()
                .mapToLong(node -> node.network().traffic().bytes())
                .sum();
    }

    /** Returns how many do so far. */
    static int letFilesRestOn(ClusterProcess node) throws Exception {
        node.tell("stop", "Name");
        await("files rest on " + node.name(), () -> restingOn(node) > 0);
        return restingOn(node);
    }

    static int restingOn(ClusterProcess node) throws Exception {
        return Math.toIntExact(node.statistics().queues().get("local").count());
    }

    /** Waits until the nodes have committed all that is in the balanced connections at this moment. */
    static void awaitBalancedOffsetsCommitted() throws Exception {
        for (String topic : admin.listTopics().names().get()) {
            if (!topic.startsWith("millrace.queue.")) continue;
            var latest = admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic).partitions().stream()
                    .collect(toMap(each -> new TopicPartition(topic, each.partition()), each -> OffsetSpec.latest()));
            var ends = admin.listOffsets(latest).all().get();
            await("the offsets of " + topic + " be committed", () -> {
                var committed = admin.listConsumerGroupOffsets(topic)
                        .partitionsToOffsetAndMetadata()
                        .get();
                return ends.entrySet().stream()
                        .allMatch(end -> committed
                                        .getOrDefault(end.getKey(), new OffsetAndMetadata(0))
                                        .offset()
                                >= end.getValue().offset());
            });
        }
    }

    static ClusterProcess add(ClusterProcess node) {
        NODES.add(node);
        EVER.add(node);
        return node;
    }

    static void kill(ClusterProcess node) {
        node.process().close();
        NODES.remove(node);
    }

    /** By one with an empty data folder, which must get its share of the work. */
    static void replace(ClusterProcess gone) throws Exception {
        ClusterProcess joined = add(ClusterProcess.start(
                        folder.resolve("new-" + EVER.size()), gone.network(), List.of()))
                .ready();
        await("the new node work", () -> joined.statistics().steps().get("Put").in() > 0);
    }

    static ClusterProcess primary() throws Exception {
        var found = new ArrayList<ClusterProcess>();
        await("a primary", () -> {
            List<String> names = NODES.getFirst().cluster().nodes().stream()
                    .filter(ClusterView.NodeView::primary)
                    .map(ClusterView.NodeView::name)
                    .toList();
            return found.addAll(
                    NODES.stream().filter(node -> names.contains(node.name())).toList());
        });
        return found.getFirst();
    }

    static ClusterProcess worker() throws Exception {
        ClusterProcess primary = primary();
        return NODES.stream().filter(node -> !node.equals(primary)).findFirst().orElseThrow();
    }

    static void audit() throws Exception {
        await(
                "three nodes up",
                () -> NODES.getFirst().cluster().nodes().stream()
                                .filter(node -> node.state() == ClusterView.NodeState.UP)
                                .count()
                        == 3);
        auditLoad();
    }

    /** Waits until something posted after this moment has come out, and checks all up to it. */
    static void auditLoad() throws Exception {
        int files = mail.posted() + 2;
        int each = postings.posted() + 2;
        await("every file come out", () -> mail.findings(files).missing() == 0);
        await("every account move on", () -> postings.hasArrived(each));
        assertThat(mail.findings(files)).isEqualTo(Ledger.Findings.NONE);
        assertThat(postings.findings(each)).isEqualTo(Ledger.Findings.NONE);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); !condition.call(); Thread.sleep(250)) {
            if (System.nanoTime() < deadline) continue;
            var said = new StringBuilder("Never saw " + what + ". The nodes said:");
            for (ClusterProcess node : EVER)
                said.append("\n--- ")
                        .append(node.name())
                        .append('\n')
                        .append(node.process().output());
            throw new AssertionError(said.toString());
        }
    }
}
