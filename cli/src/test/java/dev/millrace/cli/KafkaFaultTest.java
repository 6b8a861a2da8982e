package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.KafkaProxy;
import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.Launched;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.protocol.ApiKeys;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Puts an exactly-once flow through one fault after another, on three brokers and under load. After each, a plain
 * read_committed consumer must have seen every posting once, and in its account's order.
 */
@Tag("slow")
class KafkaFaultTest {
    static final String ROLLED_BACK = "A run was rolled back";
    static final String POISON = "{\"account\": ";

    @TempDir
    static Path shared;

    static LocalKafka kafka;
    static String database;

    /** The network of the process that the faults are aimed at, and that of all the others. */
    static KafkaProxy faulty;

    static KafkaProxy sound;

    @TempDir
    Path folder;

    Drill drill;
    Launched victim;

    @BeforeAll
    static void startServers() throws Exception {
        kafka = LocalKafka.in(shared)
                .nodes(3)
                .proxy("FAULTY")
                .proxy("SOUND")
                .setting("broker.session.timeout.ms", "3000")
                .setting("group.min.session.timeout.ms", "3000")
                .setting("group.consumer.min.session.timeout.ms", "3000")
                .setting("group.consumer.session.timeout.ms", "3000")
                .setting("group.consumer.min.heartbeat.interval.ms", "500")
                .setting("group.consumer.heartbeat.interval.ms", "500")
                .setting("transaction.abort.timed.out.transaction.cleanup.interval.ms", "500")
                .start();
        faulty = kafka.proxy("FAULTY");
        sound = kafka.proxy("SOUND");
        database = "jdbc:sqlite:" + shared.resolve("accounts.db") + "?busy_timeout=500";
        Postings.createAccounts(database);
    }

    @AfterAll
    static void stopServers() {
        kafka.close();
    }

    @AfterEach
    void endTheDrill() throws Exception {
        drill.close();
        faulty.mend();
    }

    @Test
    void exactlyOnceUnderTheClassicProtocol() throws Exception {
        surviveEveryFault("classic");
    }

    @Test
    void exactlyOnceUnderTheConsumerProtocol() throws Exception {
        surviveEveryFault("consumer");
    }

    @Test
    void withoutTheTransactionAKillRepeatsPostingsButLosesNone() throws Exception {
        begin("classic", false);
        cutAt(ApiKeys.OFFSET_COMMIT);
        victim.close();
        drill.start("replacement", sound);

        Ledger.Findings findings = drill.audit();
        assertThat(findings.repeated()).isPositive();
        assertThat(findings.missing()).isZero();
    }

    void begin(String protocol, boolean transactions) throws Exception {
        drill = new Drill(kafka, folder, database, protocol, transactions);
        victim = drill.start("victim", faulty);
        check("the start");
        assertThat(drill.group().type()).isEqualTo(GroupType.parse(protocol));
    }

    void surviveEveryFault(String protocol) throws Exception {
        begin(protocol, true);
        loseCommitResponses();
        lockTheDatabase();
        sendPoison();
        killAndRestart();
        killBeforeItHearsOfItsCommit();
        killBrokers();
        scaleUpAndDown();
        freezeAndWake();
        cutTheNetwork();
        killForGood();

        drill.postings.stopPosting();
        int each = drill.postings.posted();
        drill.await("the last postings", () -> drill.postings.hasArrived(each));
        drill.postings.readToTheEnd();
        assertThat(drill.postings.findings(each)).isEqualTo(Ledger.Findings.NONE);
        assertThat(drill.postings.deadLetters())
                .as("no fault makes a dead letter")
                .hasSize(1);
    }

    void loseCommitResponses() throws Exception {
        loseCommitResponse(KafkaProxy.Loss.HANG_UP);
        check("a commit that was asked for twice");

        drill.awaitSaying(victim, ROLLED_BACK, () -> loseCommitResponse(KafkaProxy.Loss.SILENCE));
        check("a commit that seemed to fail");
    }

    void lockTheDatabase() throws Exception {
        try (Connection connection = DriverManager.getConnection(database.replace("=500", "=60000"));
                Statement sql = connection.createStatement()) {
            drill.awaitSaying(victim, "Check the database.", () -> sql.execute("BEGIN EXCLUSIVE"));
        }
        check("a database outage");
    }

    void sendPoison() throws Exception {
        long offset = drill.postings.post(POISON).offset();
        check("a poison record");
        drill.postings.readToTheEnd();

        assertThat(drill.postings.deadLetters()).singleElement().satisfies(letter -> {
            assertThat(letter.value()).isEqualTo(POISON);
            assertThat(letter.headers().lastHeader("dead.letter.offset").value())
                    .asString(UTF_8)
                    .isEqualTo(String.valueOf(offset));
        });
    }

    /** Its output is with the brokers, and its offsets are not. */
    void killAndRestart() throws Exception {
        cutInATransactionAt(ApiKeys.TXN_OFFSET_COMMIT);
        kill();
        faulty.mend();
        victim = drill.start("victim", faulty);
        check("a kill and a restart");
    }

    void killBeforeItHearsOfItsCommit() throws Exception {
        loseCommitResponse(KafkaProxy.Loss.SILENCE);
        kill();
        PowerCut.cutJournal(folder.resolve("victim/.millrace"));
        victim = drill.start("victim", faulty);
        check("a power cut right after a commit");
    }

    void killBrokers() throws Exception {
        var roles = new LinkedHashMap<String, Callable<Integer>>();
        roles.put(
                "the transaction coordinator", () -> drill.transaction("victim").coordinatorId());
        roles.put("the group coordinator", () -> drill.group().coordinator().id());
        roles.put("an input leader", () -> drill.leader("-in"));
        roles.put("an output leader", () -> drill.leader("-out"));
        // A broker takes every role that it has with it, so few need to die.
        while (!roles.isEmpty()) {
            int broker = roles.firstEntry().getValue().call();
            var lost = new LinkedHashMap<String, Callable<Integer>>();
            for (var role : roles.entrySet())
                if (role.getValue().call() == broker) lost.put(role.getKey(), role.getValue());
            kafka.kill(broker);
            check("the death of " + lost.keySet());
            for (var role : lost.entrySet())
                drill.await(role.getKey() + " move", () -> role.getValue().call() != broker);
            kafka.restart(broker);
            drill.await("the broker catch up", drill::isFullyReplicated);
            roles.keySet().removeAll(lost.keySet());
        }
        check("the brokers' return");
    }

    /** Leaves the victim with one colleague. */
    void scaleUpAndDown() throws Exception {
        drill.start("colleague", sound);
        Launched visitor = drill.start("visitor", sound);
        drill.awaitMembers(3);
        check("scaling up");

        assertThat(visitor.terminate().status()).as(visitor.output()).isIn(0, 143);
        drill.awaitMembers(2);
        check("scaling down");
    }

    /** It has read a batch but begun no transaction, so no time-out fences it: only the group can. */
    void freezeAndWake() throws Exception {
        cutAt(ApiKeys.PRODUCE);
        victim.freeze();
        awaitTakeover("a frozen process");
        drill.awaitSaying(victim, "The consumer group has dropped this member", () -> {
            faulty.mend();
            victim.thaw();
        });
        drill.awaitMembers(2);
        check("its waking");
    }

    /** Its commit reaches the broker after the colleague has done the same work. */
    void cutTheNetwork() throws Exception {
        // The rollback's bulletin is folded if a broker's death has just caused the same. The consumer's follows it.
        drill.awaitSaying(victim, "does not answer", () -> cutInATransactionAt(ApiKeys.END_TXN));
        awaitTakeover("a cut network");
        faulty.mend();
        drill.awaitMembers(2);
        check("its mending");
    }

    /** Its output and its offsets are both pending, and nobody comes back to settle them. */
    void killForGood() throws Exception {
        cutInATransactionAt(ApiKeys.END_TXN);
        kill();
        awaitTakeover("a lost machine");
        assertThat(drill.transaction("victim").state()).isEqualTo(TransactionState.COMPLETE_ABORT);
    }

    void loseCommitResponse(KafkaProxy.Loss loss) throws Exception {
        drill.await("a commit's response", faulty.loseCommitResponse(loss)::isDone);
    }

    void cutAt(ApiKeys request) throws Exception {
        drill.await("a request " + request, faulty.cutAt(request)::isDone);
    }

    void cutInATransactionAt(ApiKeys request) throws Exception {
        cutAt(request);
        assertThat(drill.transaction("victim").state()).isEqualTo(TransactionState.ONGOING);
    }

    void kill() throws Exception {
        victim.close();
        assertThat(victim.status()).as("the status after SIGKILL").isEqualTo(137);
    }

    void awaitTakeover(String fault) throws Exception {
        drill.awaitMembers(1);
        check(fault);
    }

    void check(String fault) throws Exception {
        assertThat(drill.audit()).as("After %s. %s", fault, drill.outputs()).isEqualTo(Ledger.Findings.NONE);
    }
}
