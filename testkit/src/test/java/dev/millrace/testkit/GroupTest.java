package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.effect;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.inner;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.source;
import static dev.millrace.testkit.Steps.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.Route;
import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FlowFile Concurrency, Batch Output and stateless groups. */
class GroupTest {
    static final Duration BRIEFLY = Duration.ofMillis(100);

    final ProcessorSpec triple = pure("Triple", (file, out) -> {
        for (String part : List.of("a", "b", "c"))
            out.send(Route.SUCCESS, file.child(Content.of(Samples.text(file) + part)));
        out.drop(file);
    });

    @Test
    void oneFlowFileAtATimeEntersAGroup() {
        Group gated = inner("G", triple, pass("A")).with(Group.CONCURRENCY, "SINGLE_FLOWFILE_PER_NODE");
        try (var flow = flow(between(gated)).start("A").feed("in", numbers(3))) {
            flow.awaitIdle(Duration.ZERO);
            assertThat(List.of(flow.queued("in>G in"), flow.queued("Triple>A"))).containsExactly(2L, 3L);
            flow.engine().startSteps(List.of("A"));
            assertThat(flow.finish().at("out")).hasSize(9);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void batchOutputWaitsForTheWholeBatchAndCountsIt(boolean stateless) {
        var seen = new CopyOnWriteArrayList<String>();
        var sort = pure(
                "Sort",
                (file, out) -> out.send(Samples.text(file).endsWith("c") ? Route.FAILURE : Route.SUCCESS, file));
        Steps.Behaviour note = (file, out) -> {
            seen.add(Samples.text(file));
            out.send(Route.SUCCESS, file);
        };
        Group batch = inner("G", triple, sort)
                .with(effect("Slow", note), link("Sort", "Slow", "failure"), link("Slow", "G out", "success"))
                .with(Group.CONCURRENCY, "SINGLE_BATCH_PER_NODE")
                .with(Group.OUTBOUND, "BATCH_OUTPUT");
        Group root = between(batch, effect("After", note));
        try (var flow = flow(stateless ? root.stateless() : root)
                .start()
                .feed("in", numbers(2))
                .finish()) {
            assertThat(seen).startsWith("0c", "1c").hasSize(8);
            assertThat(flow.at("out"))
                    .hasSize(6)
                    .allMatch(file -> file.attribute("batch.output.G out").equals("6"));
        }
    }

    @Test
    void aFailurePortGivesBackTheOriginalAndNothingElse() {
        var check = pure("Check", (file, out) -> {
            out.count("checked", 1);
            if (Samples.text(file).equals("1b")) out.fail(file, "It is bad.");
            else out.send(Route.SUCCESS, file);
        });
        Group stateless = inner("G", triple, check)
                .with(Port.failure("G failed"), link("Check", "G failed", "failure"))
                .stateless();
        Group root = between(stateless).with(Port.output("failed"), link("G failed", "failed"));
        try (var flow = flow(root).start().feed("in", numbers(3)).finish()) {
            assertThat(flow.texts("out")).containsExactly("0a", "0b", "0c", "2a", "2b", "2c");
            assertThat(flow.texts("failed")).containsExactly("1");
            assertThat(flow.at("failed").getFirst().attribute("failure.reason"))
                    .isEqualTo("file1 reached the failure port \"G failed\". It is bad.");
            assertThat(flow.engine().status().counters()).isEqualTo(Map.of("checked", 6L));
            assertThat(flow.provenance())
                    .filteredOn(event -> event.kind() == Event.Kind.ROLLBACK)
                    .hasSize(1);
        }
    }

    @Test
    void aTimeOutInterruptsTheRunAndKeepsItsInput() {
        Group stateless = inner("G", pure("Hang", (file, out) -> Thread.sleep(600_000)))
                .stateless()
                .with(Group.TIMEOUT, "50 millis");
        try (var flow = flow(between(stateless)).start().feed("in", numbers(1))) {
            assertThat(flow.awaitIdle(BRIEFLY))
                    .singleElement()
                    .asString()
                    .contains(
                            "1 FlowFile waits in Test / in -> G in",
                            "longer than the group's Stateless Flow Timeout, 50 ms");
        }
    }

    @Test
    void aTransactionHoldsEverythingOnceThroughFailuresBeforeAndAtItsCommit() {
        var counter = new Steps.Counter(3000, 10);
        var calls = new AtomicInteger();
        var flaky = pure("Flaky", (file, out) -> {
            if (calls.incrementAndGet() % 701 == 0) throw new IllegalStateException("now and then");
            out.send(Route.SUCCESS, file);
        });
        Group root = chain("Test", source("Source", counter), flaky, ProcessorSpec.of("Sink", "Committing"))
                .stateless();
        try (var flow = flow(root).start().finish()) {
            flow.stop();
            assertThat(counter.transactions).isEqualTo(texts(3000));
            assertThat(counter.acknowledged).isSorted().hasSize(3000);
            assertThat(counter.rewinds.get()).isGreaterThan(4);
            assertThat(flow.bulletins())
                    .anyMatch(text -> text.contains(
                            "A run was rolled back, and its data stays with its source. Test / Flaky (Scripted): "));
        }
    }

    @Test
    void aStatelessRunPollsAgainToFillABinAndIsAcknowledgedOnlyThen() {
        var counter = new Steps.Counter(23, 1);
        var join = ProcessorSpec.of("Join", "Join").with("Count", "20");
        try (var flow = flow(chain("Test", source("Source", counter), join, Port.output("out"))
                        .stateless())
                .start()) {
            flow.await(
                    "one bin is full and the rest is polled",
                    () -> counter.next.get() == 23 && counter.acknowledged.size() == 20);
            assertThat(flow.finish().texts("out")).containsExactly(String.join("", texts(20)), "202122");
        }
    }

    @Test
    void aStatelessRunFlushesItsBinsBeforeItsDeadline() {
        var join = ProcessorSpec.of("Join", "Join").with("Count", "20");
        Group root = chain("Test", source("Source", new Steps.Counter(3, 3)), join, Port.output("out"))
                .stateless()
                .with(Group.TIMEOUT, "1 sec");
        try (var flow = flow(root).start()) {
            flow.await("the bin is flushed", () -> flow.texts("out").equals(List.of("012")));
        }
    }
}
