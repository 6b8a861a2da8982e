package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.effect;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.ordered;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.OutageException;
import dev.millrace.api.Route;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What follows when a step throws, fails or retries. */
class FailureTest {
    static final Duration BRIEFLY = Duration.ofMillis(100);

    @ParameterizedTest
    @ValueSource(strings = {"PURE", "ORDERED", "EFFECT"})
    void onlyTheCulpritOfAnExceptionWaitsAndEarlierStepsStand(String purity) {
        var stamp = pure("A", (file, out) -> out.send(Route.SUCCESS, file.with("stamp", "yes")));
        var fussy = pure("B", (file, out) -> {
            if (Samples.text(file).equals("3")) throw new IllegalStateException("no threes");
            out.send(Route.SUCCESS, file);
        });
        try (var flow =
                flow(between(stamp, fussy.with("Purity", purity))).start().feed("in", numbers(6))) {
            flow.await("the others pass", () -> flow.at("out").size() == 5);
            assertThat(flow.awaitIdle(BRIEFLY))
                    .singleElement()
                    .asString()
                    .contains("1 FlowFile waits in Test / A [success] -> B", "no threes");
            assertThat(flow.texts("out")).containsExactly("0", "1", "2", "4", "5");
            assertThat(flow.engine().listQueue("A>B", 5).getFirst().file().attribute("stamp"))
                    .isEqualTo("yes");
            assertThat(flow.bulletins())
                    .contains(
                            "Test / B (Scripted): java.lang.IllegalStateException: no threes. file3 waits in its queue, penalized.");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PURE", "EFFECT"})
    void anOutageKeepsEverythingInOrder(String purity) {
        var calls = new AtomicInteger();
        var flaky = pure("A", (file, out) -> {
            if (calls.incrementAndGet() % 97 == 0 && calls.get() < 3000)
                throw new OutageException("The database is away");
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(between(flaky.with("Purity", purity))).start()) {
            var files = numbers(2000);
            for (int from = 0; from < files.size(); from += 10) flow.feed("in", files.subList(from, from + 10));
            assertThat(flow.finish().texts("out")).isEqualTo(texts(2000));
            assertThat(flow.bulletins())
                    .containsExactly("Test / A (Scripted): The database is away. The data waits in its queue.");
        }
    }

    @Test
    void aStepThatForgetsAnInputLosesNothing() {
        try (var flow = flow(between(pure("A", (file, out) -> {}))).start().feed("in", numbers(1))) {
            assertThat(flow.awaitIdle(BRIEFLY))
                    .singleElement()
                    .asString()
                    .contains("neither sent, dropped nor kept file0");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PENALIZE_FLOWFILE", "YIELD_PROCESSOR"})
    void aRetriedRouteIsTakenOnlyAfterTheLastAttempt(String backoff) {
        var attempts = new AtomicInteger();
        var failing = effect("A", (file, out) -> {
                    out.send(Route.SUCCESS, file.child(Content.of("part of " + Samples.text(file))));
                    if (Samples.text(file).equals("0"))
                        out.fail(file, "Attempt " + attempts.incrementAndGet() + " failed.");
                    else out.drop(file);
                })
                .retrying("failure")
                .with(ProcessorSpec.RETRY_COUNT, "3")
                .with(ProcessorSpec.BACKOFF, backoff)
                .with(ProcessorSpec.PENALTY, "5 millis");
        var group = between(failing).with(Port.output("failed"), link("A", "failed", "failure"));
        try (var flow = flow(group).start().feed("in", numbers(2)).finish()) {
            assertThat(flow.at("failed"))
                    .singleElement()
                    .matches(file -> file.attribute("failure.reason").equals("Attempt 4 failed."));
            assertThat(flow.texts("out"))
                    .isEqualTo(
                            backoff.startsWith("YIELD")
                                    ? List.of("part of 0", "part of 1")
                                    : List.of("part of 1", "part of 0"));
            assertThat(flow.bulletins())
                    .containsExactly("Test / A (Scripted): file0 went to \"failure\". Attempt 4 failed.");
        }
    }

    @Test
    void aLoopThatChangesNothingIsStuckButOneThatCountsIsNot() {
        var looping = pure("A", (file, out) -> {
            int laps = Integer.parseInt(Objects.requireNonNullElse(file.attribute("laps"), "0"));
            if (Samples.text(file).equals("0")) out.send(Route.FAILURE, file);
            else out.send(laps < 50 ? Route.FAILURE : Route.SUCCESS, file.with("laps", "" + (laps + 1)));
        });
        try (var flow =
                flow(between(looping).with(link("A", "A", "failure"))).start().feed("in", numbers(2))) {
            assertThat(flow.awaitIdle(Duration.ofSeconds(1)))
                    .containsExactly(
                            "1 FlowFile waits in Test / A [failure] -> A: they go round a loop without progress.");
            assertThat(flow.texts("out")).containsExactly("1");
        }
    }

    @Test
    void stateAndCountersHoldCommittedWorkOnly() {
        var summing = ordered("A", (file, out) -> {
            out.state()
                    .merge(
                            "sum",
                            Samples.text(file),
                            (sum, more) -> "" + (Integer.parseInt(sum) + Integer.parseInt(more)));
            out.count("seen", 1);
            if (Samples.text(file).equals("3")) throw new IllegalStateException("no threes");
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(between(summing)).start().feed("in", numbers(5))) {
            flow.await("the others pass", () -> flow.at("out").size() == 4);
            flow.awaitIdle(BRIEFLY);
            assertThat(flow.engine().status().counters()).isEqualTo(Map.of("seen", 4L));
            assertThat(flow.start("A").engine().state("A")).isEqualTo(Map.of("sum", "7"));
        }
    }
}
