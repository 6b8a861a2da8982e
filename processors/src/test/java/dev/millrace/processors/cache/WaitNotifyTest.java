package dev.millrace.processors.cache;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitNotifyTest {
    private static final ProcessorSpec NOTIFY = CacheFlows.step(
            "Notify",
            Signals.IDENTIFIER,
            "${id}",
            "Signal Counter Name",
            "${counter}",
            "Signal Counter Delta",
            "${delta:replaceNull(1)}",
            "Attribute Cache Regular Expression",
            "note.*");

    private static Group waiting(String... properties) {
        var wait = CacheFlows.step("Wait", properties).with(Signals.IDENTIFIER, "${id}");
        return CacheFlows.beside(Flows.fed(wait, "expired", "failure"), "notify", NOTIFY, "success", "failure")
                .with(CacheFlows.CACHE);
    }

    private static TestFlow flow(String... properties) {
        return TestFlow.of(Flows.exits(waiting(properties), "Wait", "success", "wait"));
    }

    private static FlowFile of(String text, String... attributes) {
        return textFile(text, attributes).with("id", "é");
    }

    @Test
    void usesUpSignalsAndHandsOnTheirAttributes() {
        try (var flow = flow("Target Signal Count", "2").start()) {
            flow.feed("notify", of("", "counter", "x", "note", "hi", "note.own", "theirs"))
                    .finish()
                    .feed("in", of("early"))
                    .finish();
            flow.feed("notify", of(""))
                    .finish()
                    .feed("in", of("a", "note.own", "mine"), of("b"))
                    .finish();
            assertThat(flow.texts("wait")).containsExactly("early", "b");
            assertThat(flow.at("wait").getFirst().attributes())
                    .containsKey(Wait.START)
                    .containsEntry(Wait.TOTAL, "1");
            assertThat(flow.at("wait").getLast().attributes()).doesNotContainKeys("note", Wait.TOTAL);
            assertThat(flow.at("success").getFirst().attributes())
                    .containsAllEntriesOf(Map.of(
                            "note",
                            "hi",
                            "note.own",
                            "mine",
                            "wait.counter.x",
                            "1",
                            "wait.counter.default",
                            "1",
                            Wait.TOTAL,
                            "2"))
                    .doesNotContainKey(Wait.START);
        }
    }

    @Test
    void aGateStaysOpenUntilItsCounterIsReset() {
        try (var flow = flow("Releasable FlowFile Count", "0").start()) {
            flow.feed("notify", of("")).finish().feed("in", of("a"), of("b")).finish();
            flow.feed("notify", of("", "delta", "0"))
                    .finish()
                    .feed("in", of("c"))
                    .finish();
            assertThat(flow.texts("success")).containsExactly("a", "b");
        }
    }

    @Test
    void losesNoSignalWhileBothSidesWorkAtOnce() {
        Group group = Flows.exits(waiting(), "Wait", "success").with(Connection.of("Wait", "Wait", "wait"));
        try (var flow = TestFlow.of(group).start()) {
            for (int i = 0; i < 100; i++) flow.feed("in", of("a"), of("b")).feed("notify", of(""), of(""));
            flow.await("all are released", () -> flow.at("success").size() == 200);
            flow.feed("in", of("one more")).awaitIdle(Duration.ofMillis(50));
            assertThat(flow.at("success")).hasSize(200);
        }
    }

    @Test
    void aKeptFlowFileExpiresAndLosesItsTimer() {
        var clock = new TestClock(Instant.now());
        try (var flow = flow("Wait Mode", "keep", "Wait Penalty Duration", "1 min")
                .withOptions(options -> options.withClock(clock))
                .start()) {
            Flows.advanceUntil(flow.feed("in", of("a")), clock, Duration.ofSeconds(30), "expired", 1);
            assertThat(flow.at("expired").getFirst().attribute(Wait.START)).isNull();
            assertThat(flow.at("wait")).isEmpty();
        }
    }

    @Test
    void aRunThatIsRolledBackGivesItsSignalBack(@TempDir Path folder) throws IOException {
        Group group = Flows.exits(
                waiting()
                        .with(
                                Flows.step("GetFile", "Input Directory", folder.toString()),
                                Flows.step("UpdateAttribute", "id", "é"),
                                Connection.of("GetFile", "UpdateAttribute", "success"),
                                Connection.of("UpdateAttribute", "Wait", "success")),
                "Wait",
                "wait");
        try (var flow = Flows.rollingBackOnce(group, "Wait", "success")) {
            flow.start().feed("notify", of("")).finish().stop();
            Files.writeString(folder.resolve("a"), "data");
            assertThat(flow.start().finish().texts("out")).containsExactly("data");
        }
    }

    @Test
    void failsWhatHasNoUsableSignal() {
        Group group = CacheFlows.beside(
                Flows.exits(waiting(), "Wait", "success", "wait"),
                "put",
                CacheFlows.step("PutDistributedMapCache", Caches.ENTRY, "other"),
                "success",
                "failure");
        try (var flow = TestFlow.of(group).start()) {
            flow.feed("put", textFile("{\"counts\":7}")).finish();
            flow.feed("in", flowFile(), of("", Wait.START, "soon"), flowFile("id", "other"))
                    .feed("notify", of("", "delta", "x"), flowFile("id", "other"))
                    .finish();
            assertThat(flow.at("notify failure"))
                    .extracting(file -> file.attribute("notified"))
                    .containsExactly("false", "false");
            assertThat(flow.at("failure")).hasSize(3);
            assertThat(String.join("\n", flow.bulletins()))
                    .contains("gave nothing", "which is not a time", "\"other\" is not a signal");
        }
    }

    @Test
    void readsAndWritesASignalAsNiFiDoes() {
        String json = "{\"counts\":{\"default\":2},\"attributes\":{\"a\":\"é\"},\"releasableCount\":0}";
        assertThat(Signal.parse("key", json.getBytes(UTF_8)).toBytes())
                .asString(UTF_8)
                .isEqualTo(json);
    }

    @Test
    void aDamagedSignalIsOnlyEverBadData() {
        byte[] whole = "{\"counts\":{\"a\":2},\"attributes\":{\"a\":\"b\"},\"releasableCount\":1}".getBytes(UTF_8);
        var random = new Random(7);
        for (int i = 0; i < 5000; i++) {
            byte[] damaged =
                    Arrays.copyOf(whole, random.nextBoolean() ? whole.length : 1 + random.nextInt(whole.length));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(128);
            try {
                Signal.parse("key", damaged).toBytes();
            } catch (BadDataException e) {
                assertThat(e).hasMessageContaining("is not a signal");
            }
        }
    }
}
