package dev.millrace.testkit.cases;

import dev.millrace.api.FlowFile;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.engine.run.Standstill;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.yaml.Yaml;
import dev.millrace.testkit.TestClock;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Runs one case on an engine of its own, whose clock stands still unless the case moves it. */
final class CaseRun implements EngineOptions.Listener {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final String STUCK = "stuck data";

    private final TestCase test;
    private final TestClock time;
    private final Clock clock;
    private final Harness harness;
    private final List<Stage> stages = new ArrayList<>();
    private final Set<Harness.Watch> allowed = new HashSet<>();
    private final Set<String> bulletins = Collections.synchronizedSet(new LinkedHashSet<>());
    private final List<String> failures = new ArrayList<>();
    private boolean allowsStuck;

    /** Finds every mistake in the case before anything starts. */
    CaseRun(TestCase test, Flow flow, Catalog catalog) {
        this.test = test;
        time = new TestClock(test.start());
        clock = time.withZone(ZoneId.systemDefault());
        harness = new Harness(
                new Replacements(test, new Planner(catalog, clock).expand(test.withParameters(flow)), catalog)
                        .plan(clock));
        for (Yaml stage : test.stages()) stages.add(Stage.read(stage, test, harness));
        for (Yaml name : test.items("allow")) {
            if (name.requiredText().equals(STUCK)) allowsStuck = true;
            else allowed.add(harness.watch(name.requiredText(), name));
        }
    }

    /** Returns how the flow fell short; nothing if the case passes. */
    List<String> run(Path dataFolder) throws IOException, InterruptedException {
        var options = EngineOptions.of(dataFolder, this)
                .withClock(clock)
                .withSwitches(Set.of(EngineOptions.TestSwitch.UNSYNCED));
        try (Engine engine = harness.engine(options)) {
            engine.start();
            Standstill standstill = engine.standstill(PATIENCE);
            for (Stage stage : stages) {
                play(stage, standstill);
                check(stage);
            }
            if (!allowsStuck) checkNothingIsLeft(engine.status(), standstill);
        } catch (TimeoutException e) {
            fail(
                    test.node(),
                    "the flow was still busy after a minute. Look for a loop, or a real source that never runs dry.");
        }
        if (!failures.isEmpty() && !bulletins.isEmpty())
            failures.add("Bulletins:\n" + Differences.block(List.copyOf(bulletins)));
        return failures;
    }

    @Override
    public void bulletin(Bulletin bulletin) {
        bulletins.add(bulletin.toString());
    }

    @Override
    public synchronized void pausing(Instant until) {
        if (until.isAfter(time.instant())) time.advance(Duration.between(time.instant(), until));
    }

    private void play(Stage stage, Standstill standstill) throws InterruptedException, TimeoutException {
        standstill.await();
        for (Stage.Send send : stage.sends()) {
            send.entrance().source().add(send.entrance().route(), send.inputs());
            standstill.await();
        }
        // From timer to timer, since each may set the next.
        for (Duration left = stage.advance(); left.isPositive(); ) {
            Duration step =
                    Collections.min(List.of(left, standstill.untilNextTimer().orElse(left)));
            time.advance(step);
            left = left.minus(step);
            standstill.await();
        }
        if (stage.flushes()) standstill.flush();
    }

    private void check(Stage stage) {
        for (Harness.Watch watch : harness.watches()) {
            List<FlowFile> found = watch.news().get();
            Expectation expectation = stage.expectations().get(watch);
            if (expectation != null) {
                failures.addAll(expectation.check(found));
            } else if (!found.isEmpty() && watch.isOutput() && !allowed.contains(watch)) {
                fail(
                        stage.node(),
                        "\"" + watch.name() + "\" got " + Expectation.counted(found.size())
                                + ", which neither \"expect\" nor \"allow\" covers" + Expectation.listed(found));
            }
        }
    }

    private void checkNothingIsLeft(Status status, Standstill standstill) {
        String advice = ". \"advance\" lets time pass, and \"flush: true\" combines open bins.";
        for (Status.Queue queue : status.queues()) {
            if (queue.count() == 0) continue;
            String why =
                    Objects.requireNonNullElse(queue.obstacle(), "a penalty, a yield or a schedule has yet to pass");
            fail(
                    test.node(),
                    "stuck in " + queue.name() + ": " + Expectation.counted(queue.count()) + ", because " + why
                            + advice);
        }
        for (String origin : standstill.fillingRuns()) {
            fail(
                    test.node(),
                    "stuck in the stateless run from " + origin + ": a bin is open. \"flush: true\" combines it.");
        }
        for (Stage stage : stages) {
            for (Stage.Send send : stage.sends()) {
                if (!send.entrance().source().isDry())
                    fail(
                            send.node(),
                            "stuck before \"" + send.node().key() + "\": the flow did not take all of the input.");
            }
        }
    }

    private void fail(Yaml where, String message) {
        failures.add(where.location() + ": " + message);
    }
}
