package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.between;
import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.effect;
import static dev.millrace.testkit.Steps.link;
import static dev.millrace.testkit.Steps.numbers;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.pure;
import static dev.millrace.testkit.Steps.source;
import static dev.millrace.testkit.Steps.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.setting.Property;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Preview;
import dev.millrace.engine.Status;
import dev.millrace.engine.Tapped;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.testkit.Steps.Counter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A flow is changed, stopped and watched while it runs. */
class LiveEditTest {
    static final List<String> LIFE = new CopyOnWriteArrayList<>();

    @TempDir
    Path folder;

    final Planner planner = new Planner(
            Catalog.load(getClass().getClassLoader())
                    .with(
                            Steps.Scripted.class,
                            Steps.Counting.class,
                            Steps.Committing.class,
                            Tagger.class,
                            Label.class),
            Clock.systemUTC());
    final Collector out = new Collector();
    Review review;
    Engine engine;

    public record Text(@Property("Text") String text) {}

    /** A service that notes its life. */
    public record Label(Text settings) implements Service {
        @Override
        public void start(Context context) throws IOException {
            if (settings.text().equals("broken")) throw new IOException("The port is taken");
            LIFE.add("start " + settings.text());
        }

        @Override
        public void close() {
            LIFE.add("close " + settings.text());
        }
    }

    public record Tagging(@Property("Label") Label label) {}

    public record Tagger(Tagging settings) implements Processor {
        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public void start(Context context) {
            LIFE.add("start " + context.id());
        }

        @Override
        public void process(List<FlowFile> batch, Output sent) {
            batch.forEach(file -> sent.send(
                    Route.SUCCESS, file.with("tag", settings.label().settings().text())));
        }
    }

    @AfterEach
    void close() throws IOException {
        if (engine != null) engine.close();
        LIFE.clear();
    }

    @Test
    void onlyWhatDiffersRestarts() throws Exception {
        var counter = new Counter(1, 1);
        Group root = chain(
                        "Test",
                        source("Source", counter),
                        tagger("A", "first"),
                        tagger("B", "second"),
                        Port.output("out"))
                .with(label("first", "one"), label("second", "#{word}"), label("unused", "idle"))
                .withParameterContext("words");
        run(Flow.of(root, ParameterContext.of("words", Parameter.of("word", "two"), Parameter.of("other", "x"))));
        idle();
        LIFE.clear();

        apply(Flow.of(root, ParameterContext.of("words", Parameter.of("word", "two"), Parameter.of("other", "y"))));
        assertThat(LIFE).isEmpty();
        apply(Flow.of(root, ParameterContext.of("words", Parameter.of("word", "three"))));
        counter.limit = 2;
        idle();

        assertThat(LIFE).containsExactly("close two", "start three", "start B");
        assertThat(out.files()).extracting(file -> file.attribute("tag")).containsExactly("two", "three");
        assertThat(step("A").taken()).isEqualTo(2);
    }

    @Test
    void anInvalidStepHoldsItsInputUntilItIsMended() throws Exception {
        Group root = chain("Test", source("Source", new Counter(5, 1)), tagger("A", "missing"), Port.output("out"));
        run(Flow.of(root));
        assertThat(review.errors()).extracting(Problem::elementId).containsExactly("A");
        assertThat(idle())
                .containsExactly("5 FlowFiles wait in Test / Source [success] -> A: Test / A (Tagger) is not valid.");

        assertThatThrownBy(() -> apply(Flow.of(Group.of("Test"))))
                .hasMessage(
                        "The queue Test / Source [success] -> A holds 5 FlowFiles, so it cannot be removed. Let it drain, or empty it.");
        apply(Flow.of(root.with(label("missing", "found"))));
        assertThat(idle()).isEmpty();
        assertThat(out.files()).hasSize(5);
    }

    @Test
    void nothingRunsInAStatelessGroupWithAnErrorNorBeforeABrokenConnection() throws Exception {
        var counter = new Counter(5, 1);
        ProcessorSpec source = source("Source", counter);
        run(Flow.of(chain("Test", source, tagger("A", "missing"), ProcessorSpec.of("Sink", "Committing"))
                .stateless()));
        idle();
        apply(Flow.of(Group.of("Test", source, link("Source", "gone", "success"))));
        idle();
        assertThat(counter.next).hasValue(0);
    }

    @Test
    void aStepThatCannotStartSaysWhyAndRunsOnceItCan() throws Exception {
        Group root = chain("Test", source("Source", new Counter(1, 1)), tagger("A", "label"), Port.output("out"));
        run(Flow.of(root.with(label("label", "broken"))));
        assertThat(step("A").trouble()).isEqualTo("Test / label cannot start: The port is taken.");
        assertThat(step("A").running()).isFalse();
        apply(Flow.of(root.with(label("label", "mended"))));
        assertThat(idle()).isEmpty();
        assertThat(out.files()).hasSize(1);
    }

    @Test
    void aTerminatedCallLeavesItsDataQueued() throws Exception {
        var entered = new CountDownLatch(1);
        ProcessorSpec hanging = effect("Hang", (file, sent) -> {
            try {
                entered.countDown();
                new CountDownLatch(1).await();
            } catch (InterruptedException e) {
                sent.fail(file, "interrupted");
            }
        });
        Group root = chain("Test", source("Source", new Counter(1, 1)), hanging, Port.output("out"));
        run(Flow.of(root));
        entered.await();
        assertThat(step("Hang").activeCalls()).isEqualTo(1);
        engine.terminate(List.of("Hang"));
        assertThat(idle()).singleElement().asString().startsWith("1 FlowFile waits in Test / Source [success] -> Hang");

        apply(Flow.of(root.with(pass("Hang"))));
        engine.startSteps(List.of("Hang"));
        assertThat(idle()).isEmpty();
        assertThat(out.files()).hasSize(1);
    }

    @Test
    void aTapSeesWhatDoesNotRestAndAReplayGoesThroughAgain() throws Exception {
        var counter = new Counter(0, 3);
        run(Flow.of(chain("Test", source("Source", counter), pass("A"), Port.output("out"))));
        var seen = new CopyOnWriteArrayList<Tapped>();
        try (var unused = engine.tap("Source>A", seen::add)) {
            counter.limit = 3;
            idle();
        }
        assertThat(seen).extracting(tapped -> Samples.text(tapped.file())).isEqualTo(texts(3));

        FlowFile first = seen.getFirst().file();
        FlowFileId id =
                engine.replay("Source>A", first.attributes(), first.content().open(), first.id());
        idle();
        assertThat(out.files().getLast().id()).isEqualTo(id);
        assertThat(Samples.text(out.files().getLast())).isEqualTo("0");
        assertThat(engine.status().queues()).extracting(Status.Queue::passed).containsExactly(4L, 4L);
    }

    @Test
    void aPreviewStopsBeforeEffects() throws Exception {
        Group root = between(
                        tagger("A", "label"),
                        pure("B", (file, sent) -> sent.fail(file, "No good.")),
                        effect("Send", (file, sent) -> LIFE.add("sent")))
                .with(label("label", "one"), link("B", "Send", "failure"), link("B", "A", "success"));
        Preview preview = Preview.run(
                planner.plan(Flow.of(root)), "A", numbers(3), new Preview.Limits(2, Duration.ofSeconds(20)));

        assertThat(preview.outputs())
                .extracting(sent -> sent.stepId() + " " + sent.route() + " " + sent.count())
                .containsExactly("A success 3", "B failure 3");
        assertThat(preview.outputs().getFirst().files())
                .extracting(tapped -> tapped.file().attribute("tag"))
                .containsExactly("one", "one");
        assertThat(preview.notRun()).containsExactly("Send");
        assertThat(LIFE).doesNotContain("sent");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void randomEditsStartsAndStopsUnderLoadKeepEveryRecordInOrder(boolean exactlyOnce) throws Exception {
        var random = new Random(3);
        var counter = new Counter(0, 7);
        Element end = exactlyOnce ? ProcessorSpec.of("Sink", "Committing") : Port.output("out");
        Group root = chain("Test", source("Source", counter), pass("A"), pass("B"), end);
        if (exactlyOnce) root = root.stateless();
        run(Flow.of(root));
        List<String> steps = List.of("Source", "A", "B");
        for (int round = 0; round < 150; round++) {
            counter.limit = 100 * round;
            String id = steps.get(random.nextInt(steps.size()));
            switch (random.nextInt(4)) {
                case 0 -> engine.stopSteps(List.of(id));
                case 1 -> {
                    root = root.with(id.equals("Source") ? source(id, counter) : pass(id));
                    apply(Flow.of(root));
                }
                default -> engine.startSteps(List.of(id));
            }
            LockSupport.parkNanos(random.nextInt(2_000_000));
        }
        engine.startSteps(steps);
        assertThat(engine.awaitIdle(Duration.ofSeconds(5))).isEmpty();
        assertThat(
                        exactlyOnce
                                ? counter.transactions
                                : out.files().stream().map(Samples::text).toList())
                .isEqualTo(texts(counter.limit));
    }

    private void run(Flow flow) throws IOException {
        review = planner.revise(flow, null, Set.of());
        engine = new Engine(
                review.runnable(), EngineOptions.of(folder, bulletin -> {}).withPorts(Map.of(), Map.of("out", out)));
        engine.open();
        engine.startSteps(review.runnable().nodes().stream().map(NodePlan::id).toList());
    }

    private void apply(Flow flow) {
        Review next = planner.revise(flow, review, Set.of());
        engine.apply(next.runnable());
        review = next;
    }

    private List<String> idle() throws Exception {
        // A source that was dry has to look again.
        engine.standstill(Duration.ofSeconds(20)).await();
        return engine.awaitIdle(Duration.ofSeconds(5));
    }

    private Status.Step step(String id) {
        return engine.status().steps().stream()
                .filter(step -> step.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static ProcessorSpec tagger(String name, String label) {
        return ProcessorSpec.of(name, "Tagger").with("Label", label);
    }

    private static ServiceSpec label(String name, String text) {
        return ServiceSpec.of(name, "Label").with("Text", text);
    }
}
