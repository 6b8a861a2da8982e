package dev.millrace.testkit;

import static dev.millrace.testkit.Steps.chain;
import static dev.millrace.testkit.Steps.effect;
import static dev.millrace.testkit.Steps.flow;
import static dev.millrace.testkit.Steps.pass;
import static dev.millrace.testkit.Steps.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Route;
import dev.millrace.engine.Status;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Triggers fire when they should: across restarts, failures and a slow flow. */
class SchedulingTest {
    final TestClock clock = new TestClock(Instant.parse("2027-01-04T07:00:00Z"));
    final Steps.Counter counter = new Steps.Counter(1000, 1);
    final ProcessorSpec trigger = source("Trigger", counter).with(ProcessorSpec.TIME_ZONE, "UTC");
    final ProcessorSpec daily =
            trigger.with(ProcessorSpec.STRATEGY, "CRON_DRIVEN").with(ProcessorSpec.RUN_SCHEDULE, "0 0 8 * * ?");

    @Test
    void anIntervalSurvivesARestartAndBeginsAgainWhenTheStepIsRestarted() {
        try (var flow = timed(trigger.with(ProcessorSpec.RUN_SCHEDULE, "1 day")).start()) {
            awaitFirings(flow, 1, "2027-01-05T07:00:00Z");
            clock.advance(Duration.ofHours(5));
            awaitFirings(flow.start(), 1, "2027-01-05T07:00:00Z");
            clock.advance(Duration.ofHours(19));
            awaitFirings(flow, 2, "2027-01-06T07:00:00Z");

            clock.advance(Duration.ofHours(1));
            flow.engine().stopSteps(List.of("Trigger")).await();
            flow.engine().startSteps(List.of("Trigger"));
            awaitFirings(flow, 3, "2027-01-06T08:00:00Z");
            assertThat(status(flow).lastFiring()).isEqualTo(clock.instant());
        }
    }

    @ParameterizedTest
    @CsvSource({"SKIP,0", "FIRE_ONCE,1", "FIRE_ALL,3"})
    void firingsMissedWhileDownFollowThePolicy(String policy, int firings) {
        try (var flow = timed(daily.with(ProcessorSpec.MISSED, policy)).start()) {
            awaitFirings(flow, 0, "2027-01-04T08:00:00Z");
            flow.stop();
            clock.advance(Duration.ofDays(3));
            awaitFirings(flow.start(), firings, "2027-01-07T08:00:00Z");
            assertThat(flow.at("out"))
                    .extracting(file -> file.attribute("schedule.time"))
                    .isEqualTo(List.of("2027-01-04T08:00:00Z", "2027-01-05T08:00:00Z", "2027-01-06T08:00:00Z")
                            .subList(0, firings));
            awaitFirings(flow.start(), firings, "2027-01-07T08:00:00Z");
        }
    }

    @Test
    void namedSchedulesThatFallTogetherEachFire() {
        try (var flow = timed(trigger.with(ProcessorSpec.SCHEDULES, "often: every 2 hours\nmorning: 0 0 8 * * ?"))
                .start()) {
            clock.advance(Duration.ofHours(1));
            awaitFirings(flow, 2, "2027-01-04T10:00:00Z");
            assertThat(flow.at("out"))
                    .extracting(file -> file.attribute("schedule"))
                    .containsExactly("often", "morning");
        }
    }

    @ParameterizedTest
    @CsvSource({"ALLOW,3", "QUEUE,2", "SKIP,1"})
    void firingsDoNotPileUpBehindASlowStep(String policy, int firings) {
        try (var flow = timed(daily.with(ProcessorSpec.OVERLAP, policy)).start("Work")) {
            for (int day = 1; day <= 3; day++) {
                clock.advance(Duration.ofHours(day == 1 ? 1 : 24));
                if (day == 1 || !policy.equals("QUEUE"))
                    flow.await(
                            "it has dealt with the firing",
                            () -> status(flow).nextFiring().isAfter(clock.instant()));
                flow.await("the first has rested", () -> flow.queued("Trigger>Work") > 0);
            }
            flow.engine().startSteps(List.of("Work"));
            awaitFirings(flow, firings, "2027-01-07T08:00:00Z");
        }
    }

    @Test
    void aFiringThatIsRolledBackIsReportedAndTakesPlaceAgain() {
        var failures = new AtomicInteger(1);
        ProcessorSpec work = effect("Work", (file, out) -> {
            if (failures.getAndDecrement() > 0) throw new IllegalStateException("not now");
            out.send(Route.SUCCESS, file);
        });
        Group root = chain("Test", daily.with(ProcessorSpec.YIELD, "0 sec"), work, Port.output("out"))
                .stateless();
        try (var flow =
                flow(root).withOptions(options -> options.withClock(clock)).start()) {
            clock.advance(Duration.ofHours(1));
            awaitFirings(flow, 1, "2027-01-05T08:00:00Z");
            assertThat(flow.bulletins()).singleElement().asString().contains("not now");
        }
    }

    @Test
    void aFlowThatIsRunUntilIdleFiresEachScheduleOnce() {
        try (var flow = timed(trigger.with(ProcessorSpec.SCHEDULES, "a: 0 0 8 1 1 ?\nb: every 1 year"))
                .start()) {
            assertThat(flow.finish().at("out"))
                    .extracting(file -> file.attribute("schedule"))
                    .containsExactlyInAnyOrder("a", "b");
            assertThat(flow.start().finish().at("out")).hasSize(4);
        }
    }

    private TestFlow timed(ProcessorSpec source) {
        return flow(chain("Test", source, pass("Work"), Port.output("out")))
                .withOptions(options -> options.withClock(clock));
    }

    private static void awaitFirings(TestFlow flow, int count, String next) {
        flow.await(
                "it is next due at " + next,
                () -> Instant.parse(next).equals(status(flow).nextFiring())
                        && flow.at("out").size() >= count);
        assertThat(flow.at("out")).hasSize(count);
    }

    private static Status.Step status(TestFlow flow) {
        return flow.engine().status().steps().getFirst();
    }
}
