package dev.millrace.testkit;

import static dev.millrace.testkit.Samples.textFile;
import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.source;
import static dev.millrace.testkit.Steps.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Route;
import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queues, thresholds and timers mean what they mean in NiFi. */
class QueueTest {
    final TestClock clock = new TestClock(Instant.now());

    @Test
    void theInputOfAStoppedStepQueuesUpAndSurvivesARestart() {
        try (var flow = flow(between(pass("A"), pass("B"))).start("B").feed("in", numbers(5))) {
            assertThat(flow.awaitIdle(Duration.ZERO))
                    .containsExactly("5 FlowFiles wait in Test / A [success] -> B: Test / B (Scripted) is stopped.");
            flow.start("B");
            assertThat(flow.engine().listQueue("A>B", 2))
                    .extracting(entry -> Samples.text(entry.file()))
                    .containsExactly("0", "1");

            flow.engine().runOnce("B");
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.texts("out")).containsExactly("0");

            flow.engine().startSteps(List.of("B"));
            assertThat(flow.finish().texts("out")).isEqualTo(texts(5));
        }
    }

    @Test
    void aQueueCanBeEmptied() {
        try (var flow = flow(between(pass("A"))).start("A").feed("in", numbers(30_000))) {
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.engine().emptyQueue("in>A")).isEqualTo(30_000);
            assertThat(flow.start().finish().at("out")).isEmpty();
        }
    }

    @Test
    void backPressureFillsEachQueueInTurnAndThenPausesTheSource() {
        var counter = new Steps.Counter(100, 1);
        Group group = chain("Test", source("Source", counter), pass("A"), pass("B"), Port.output("out"))
                .with(link("Source", "A", "success").with(Connection.MAX_COUNT, "20"))
                .with(link("A", "B", "success").with(Connection.MAX_COUNT, "10"));
        try (var flow = flow(group).start("B")) {
            assertThat(flow.awaitIdle(Duration.ZERO))
                    .anyMatch(stuck -> stuck.endsWith("Test / A [success] -> B is full."));
            assertThat(List.of(flow.queued("Source>A"), flow.queued("A>B"))).containsExactly(20L, 10L);
            flow.await("the source is kept alive", () -> counter.pauses.get() > 0);

            flow.engine().startSteps(List.of("B"));
            assertThat(flow.finish().texts("out")).isEqualTo(texts(100));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void prioritizersOrderWhatRestsAndWhatGoesStraightThrough(boolean rests) {
        Group group = between(pass("A")).with(link("in", "A").prioritizedBy("PriorityAttributePrioritizer"));
        try (var flow = flow(group).start(rests ? new String[] {"A"} : new String[0])) {
            flow.feed(
                    "in",
                    textFile("none"),
                    textFile("ten", "priority", "10"),
                    textFile("word", "priority", "a"),
                    textFile("two", "priority", "2"));
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.start().finish().texts("out")).containsExactly("two", "ten", "word", "none");
        }
    }

    @Test
    void prioritizersSeeLargeFlowFilesWithoutHoldingThem() {
        Group group = between(pass("A")).with(link("in", "A").prioritizedBy("NewestFlowFileFirstPrioritizer"));
        var files = texts(200).stream()
                .map(text -> textFile(text + " ".repeat(100_000)))
                .toList();
        try (var flow = flow(group).start("A").feed("in", files)) {
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.start().finish().texts("out").stream().map(String::strip))
                    .isEqualTo(texts(200).reversed());
        }
    }

    @Test
    void oldFlowFilesExpireEvenBeforeAStoppedStep() {
        Group group = between(pass("A")).with(link("in", "A").with(Connection.EXPIRY, "1 min"));
        try (var flow = flow(group)
                .withOptions(options -> options.withClock(clock))
                .start("A")
                .feed("in", numbers(3))) {
            flow.awaitIdle(Duration.ZERO);
            assertThat(flow.queued("in>A")).isEqualTo(3);
            clock.advance(Duration.ofMinutes(2));
            flow.await("they expire", () -> flow.queued("in>A") == 0);

            assertThat(flow.start().feed("in", numbers(2)).finish().at("out")).isEmpty();
            assertThat(flow.provenance())
                    .filteredOn(event -> event.kind() == Event.Kind.EXPIRE)
                    .hasSize(5);
        }
    }

    @Test
    void aPenalizedFlowFileWaitsWhileOthersPass() {
        var penalize = pure("A", (file, out) -> {
            if (Samples.text(file).equals("0")) out.sendPenalized(Route.SUCCESS, file);
            else out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(between(penalize, pass("B")))
                .withOptions(options -> options.withClock(clock))
                .start()) {
            flow.feed("in", numbers(3)).await("two pass", () -> flow.at("out").size() == 2);
            flow.start()
                    .feed("in", textFile("later"))
                    .await("another passes", () -> flow.at("out").size() == 3);
            advance(flow, Duration.ofSeconds(31));
            assertThat(flow.finish().texts("out")).containsExactly("1", "2", "later", "0");
        }
    }

    @Test
    void aStepOnATimerTakesOneFlowFileAFiring() {
        var paced = pass("A").with(ProcessorSpec.RUN_SCHEDULE, "1 min");
        try (var flow = flow(between(paced))
                .withOptions(options -> options.withClock(clock))
                .start()
                .feed("in", numbers(3))) {
            for (int firings = 1; firings <= 3; firings++) {
                int expected = firings;
                flow.await("it fires", () -> flow.at("out").size() == expected && flow.queued("in>A") == 3 - expected);
                advance(flow, Duration.ofMinutes(1));
            }
            assertThat(flow.finish().texts("out")).isEqualTo(texts(3));
        }
    }

    @Test
    void queuesOfAnotherFlowAreKeptAndShown() throws IOException {
        try (var first = flow(between(pass("A"))).start("A").feed("in", numbers(2));
                var second = flow(between(pass("B")))) {
            first.awaitIdle(Duration.ZERO);
            first.stop();
            second.withOptions(options -> options.withDataFolder(first.dataFolder()))
                    .start();
            assertThat(second.awaitIdle(Duration.ZERO))
                    .singleElement()
                    .asString()
                    .contains("2 FlowFiles wait in the queue in>A: this flow has no such connection");
            second.stop();
            assertThat(first.start().finish().texts("out")).isEqualTo(texts(2));
        }
    }

    void advance(TestFlow flow, Duration time) {
        clock.advance(time);
        flow.engine().clockChanged();
    }
}
