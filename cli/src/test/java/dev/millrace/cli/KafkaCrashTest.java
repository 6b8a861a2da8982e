package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import dev.millrace.cli.demo.Audit;
import dev.millrace.cli.demo.Charges;
import dev.millrace.cli.demo.Till;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a flow whose messages wait in a queue, with a power cut each time, and counts what a consumer sees. For flows in a
 * transaction, see {@link KafkaFaultTest}.
 */
@Tag("slow")
class KafkaCrashTest {
    static final int CHARGES = 60_000;

    @TempDir
    static Path shared;

    static LocalKafka kafka;
    static String database;

    @TempDir
    Path folder;

    final String name = UUID.randomUUID().toString();

    @BeforeAll
    static void startServers() throws Exception {
        kafka = LocalKafka.in(shared)
                .setting("group.min.session.timeout.ms", "1000")
                .start();
        kafka.createTopic("charges", 3);
        kafka.createTopic("charges-rejected", 1);
        new Till(kafka.bootstrapServers(), "charges", CHARGES).awaitFinished();
        database = "jdbc:sqlite:" + shared.resolve("customers.db");
        Charges.createTables(database);
    }

    @AfterAll
    static void stopServers() {
        kafka.close();
    }

    @Test
    void whatWaitsInAQueueIsNotLost() throws Exception {
        assertThat(crash(4, List.of())).contains(" 0 missing");
    }

    @Test
    void whatWaitsInAQueueIsLostIfTheJournalIsNotSynced() throws Exception {
        assertThat(crash(2, List.of("-Dmillrace.switches=UNSYNCED"))).doesNotContain(" 0 missing");
    }

    static String flow() throws IOException {
        String flow = Files.readString(Path.of("../examples/charges/flow.yaml"));
        // Small polls, so that kills land in mid-flow; and a short session, so that the next start need not wait.
        flow = replace(
                flow,
                "Bootstrap Servers: \"#{brokers}\"",
                "Bootstrap Servers: \"#{brokers}\", Max Poll Records: 100, session.timeout.ms: 2000, heartbeat.interval.ms: 300");
        flow = replace(flow, "Execution Engine: STATELESS", "");
        flow = replace(flow, "Commit Offsets: false", "Commit Offsets: true");
        // A step on a timer takes its input from its queue, after the offsets have been committed.
        return replace(flow, "    PartitionRecord:", "    Run Schedule: 5 millis\n    PartitionRecord:");
    }

    static String replace(String text, String part, String replacement) {
        assertThat(text).contains(part);
        return text.replace(part, replacement);
    }

    String crash(int times, List<String> javaOptions) throws Exception {
        Files.writeString(folder.resolve("flow.yaml"), flow());
        kafka.createTopic(name, 3);
        var arguments = new ArrayList<>(List.of(
                "run",
                "flow.yaml",
                "brokers=" + kafka.bootstrapServers(),
                "db.url=" + database,
                "group=" + name,
                "output.topic=" + name));
        var random = new Random(4);
        try (Admin admin = kafka.admin()) {
            for (int round = 0; round < times; round++) {
                long target = committed(admin) + 500 + random.nextInt(1500);
                assertThat(target).as("the next kill comes in mid-flow").isLessThan(CHARGES);
                try (var running = Launched.start(folder, javaOptions, arguments.toArray(String[]::new))) {
                    running.await("offsets being committed", () -> committed(admin) >= target);
                    LockSupport.parkNanos(random.nextInt(20_000_000));
                }
                PowerCut.cutJournal(folder.resolve(".millrace"));
            }
        }
        arguments.add("--until-idle");
        try (var last = Launched.start(folder, List.of(), arguments.toArray(String[]::new));
                var audit = new Audit(kafka.bootstrapServers(), name)) {
            assertThat(last.status()).as(last.output()).isZero();
            audit.catchUp();
            return audit.verdict(CHARGES);
        }
    }

    long committed(Admin admin) throws Exception {
        return admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata().get().values().stream()
                .filter(Objects::nonNull)
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }
}
