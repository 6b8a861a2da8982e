package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.effect;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.source;
import static dev.millrace.testkit.Steps.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.LateValue;
import dev.millrace.api.Route;
import dev.millrace.engine.provenance.Event;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How runs overlap, keep their order, and write only what has to wait. */
class RunTest {
    @Test
    void dataThatNeedNotWaitIsNotWritten() throws IOException {
        try (var flow = flow(between(pass("A"), pass("B"))).start()) {
            long empty = journalSize(flow);
            assertThat(flow.feed("in", numbers(1000)).finish().texts("out")).isEqualTo(texts(1000));
            assertThat(journalSize(flow)).isEqualTo(empty);
        }
    }

    @Test
    void pureStepsRunSideBySideWithOneConcurrentTask() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
        var both = new CyclicBarrier(2);
        var meeting = pure("A", (file, out) -> {
            both.await(30, TimeUnit.SECONDS);
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(chain("Test", source("Source", new Steps.Counter(2, 1)), meeting, Port.output("out")))
                .start()) {
            assertThat(flow.finish().texts("out")).isEqualTo(texts(2));
        }
    }

    @Test
    void concurrentTasksBoundAStepWithEffects() {
        var inside = new AtomicInteger();
        var most = new AtomicInteger();
        var slow = effect("A", (file, out) -> {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            Thread.sleep(10);
            inside.decrementAndGet();
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(between(slow.with(dev.millrace.flow.model.Option.CONCURRENT_TASKS, "3")))
                .start()
                .feed("in", numbers(30))) {
            assertThat(flow.finish().texts("out")).containsExactlyInAnyOrderElementsOf(texts(30));
            assertThat(most).hasValue(3);
        }
    }

    @Test
    void orderHoldsWhileStepsStopAndStartUnderBackPressure() throws InterruptedException {
        var counter = new Steps.Counter(Integer.MAX_VALUE, 7);
        Steps.Behaviour uneven = (file, out) -> {
            if (Samples.text(file).hashCode() % 101 == 0) Thread.sleep(1);
            out.send(Route.SUCCESS, file);
        };
        var group = chain(
                        "Test",
                        source("Source", counter),
                        pure("A", uneven),
                        pure("B", uneven),
                        effect("C", uneven),
                        pure("D", uneven),
                        Port.output("out"))
                .with(link("B", "C", "success").with(Connection.MAX_COUNT, "200"));
        try (var flow = flow(group).start()) {
            var random = new Random(2);
            for (int round = 0; round < 150; round++) {
                String step = "ABCD".substring(round % 4, round % 4 + 1);
                flow.engine().stopSteps(List.of(step)).await();
                LockSupport.parkNanos(random.nextInt(3_000_000));
                flow.engine().startSteps(List.of(step));
                LockSupport.parkNanos(random.nextInt(5_000_000));
            }
            flow.engine().stopSteps(List.of("Source")).await();
            assertThat(flow.finish().texts("out")).hasSizeGreaterThan(100).isEqualTo(texts(counter.next.get()));
            flow.stop();
            assertThat(counter.acknowledged).isSorted().hasSize(counter.next.get());
        }
    }

    @Test
    void aHungSinkDoesNotDelayACallersAnswer() {
        var counter = new Steps.Counter(50, 1);
        counter.callerWaits = true;
        var release = new CountDownLatch(1);
        var hung = effect("Sink", (file, out) -> {
            release.await();
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(chain("Test", source("Source", counter), pass("A"), hung, Port.output("out")))
                .start()) {
            flow.await("all are answered", () -> counter.acknowledged.size() == 50);
            release.countDown();
            assertThat(flow.finish().texts("out")).isEqualTo(texts(50));
        }
    }

    @Test
    void aSourceIsKeptAliveAndUnacknowledgedWhileItsSinkHangs() {
        var counter = new Steps.Counter(1000, 1);
        var release = new CountDownLatch(1);
        var hung = effect("Sink", (file, out) -> {
            release.await();
            out.send(Route.SUCCESS, file);
        });
        try (var flow = flow(chain("Test", source("Source", counter), hung, Port.output("out")))
                .start()) {
            flow.await("the source is kept alive", () -> counter.pauses.get() >= 2);
            assertThat(counter.acknowledged).isEmpty();
            release.countDown();
            assertThat(flow.finish().texts("out")).isEqualTo(texts(1000));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSplitLargerThanMemorySpillsAndKnowsItsCount(boolean stateless) {
        var names = AttributeNames.of("count");
        var split = pure("Split", (file, out) -> {
            var count = new LateValue();
            for (int i = 0; i < 100_000; i++)
                out.send(Route.SUCCESS, file.child(Content.of("" + i)).with(names, count));
            count.set(100_000);
            out.drop(file);
        });
        var group = between(split, pass("A"));
        try (var flow =
                flow(stateless ? group.stateless() : group).withOptions(options -> options.withMemoryBudget(4 << 20))) {
            assertThat(flow.start().feed("in", numbers(1)).finish().texts("out"))
                    .isEqualTo(texts(100_000));
            assertThat(flow.at("out")).allMatch(file -> file.attribute("count").equals("100000"));
            flow.stop();
            assertThat(flow.dataFolder().resolve("journal").toFile().list()).hasSize(1);
        }
    }

    @Test
    void provenanceHasEveryStepWithItsChangesAndClones() {
        var change = pure("A", (file, out) -> {
            out.send(
                    Route.SUCCESS,
                    file.with("added", "yes").with("removed", null).withContent(Content.of("new")));
        });
        var group = between(change).with(Port.output("copy"), link("A", "copy", "success"));
        FlowFile file = Samples.textFile("old", "removed", "soon");
        try (var flow = flow(group).start().feed("in", file).finish()) {
            List<Event> events = flow.provenance().stream()
                    .filter(event -> event.componentId().equals("A"))
                    .toList();
            assertThat(events)
                    .extracting(Event::flowFile)
                    .containsExactly(file.id(), flow.at("copy").getFirst().id());
            assertThat(events.getFirst().changes())
                    .hasSize(2)
                    .containsEntry("added", "yes")
                    .containsEntry("removed", null);
            assertThat(events.getFirst().content().text()).isEqualTo("new");
            assertThat(events.getLast().parents()).containsExactly(file.id());
            assertThat(flow.provenance())
                    .filteredOn(event -> event.kind() == Event.Kind.DROP)
                    .hasSize(2);
        }
    }

    @Test
    void provenanceReportsTheGapThatACrashLeaves() throws IOException {
        try (var flow = flow(between(pass("A"))).start()) {
            flow.stop();
            Files.createFile(flow.dataFolder().resolve("provenance/running"));
            assertThat(flow.start()
                            .feed("in", numbers(1))
                            .finish()
                            .provenance()
                            .getFirst()
                            .detail())
                    .contains("did not stop cleanly");
        }
    }

    static long journalSize(TestFlow flow) throws IOException {
        try (Stream<Path> files = Files.list(flow.dataFolder().resolve("journal"))) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }
}
