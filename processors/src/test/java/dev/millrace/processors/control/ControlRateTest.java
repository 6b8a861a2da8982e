package dev.millrace.processors.control;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processors.Flows;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ControlRateTest {
    private final TestClock clock = new TestClock(Instant.now());

    private static ProcessorAssert routing(String criteria) {
        return assertThatProcessor(ControlRate.class)
                .with("Rate Control Criteria", criteria)
                .with("Rate Exceeded Strategy", "Route to 'rate exceeded'");
    }

    @Test
    void holdsTheRestInOrderUntilTheNextPeriod() {
        var step = Flows.step("ControlRate", "Rate Control Criteria", "flowfile count", "Maximum Rate", "2");
        try (var flow = TestFlow.of(Flows.fed(step, "success", "failure"))
                .withOptions(options -> options.withClock(clock))
                .start()) {
            flow.feed(
                    "in",
                    Stream.of("a", "b", "c", "d", "e").map(Samples::textFile).toList());
            flow.await(
                    "two pass and three wait",
                    () -> flow.at("success").size() == 2
                            && flow.engine().status().queues().stream().anyMatch(queue -> queue.count() == 3));
            Instant start = clock.instant();
            Flows.advanceUntil(flow, clock, Duration.ofSeconds(5), "success", 5);
            assertThat(flow.texts("success")).containsExactly("a", "b", "c", "d", "e");
            assertThat(Duration.between(start, clock.instant())).isGreaterThanOrEqualTo(Duration.ofMinutes(2));
        }
    }

    @Test
    void aFullGroupDoesNotHoldUpAnother() {
        var step = Flows.step(
                "ControlRate",
                "Rate Control Criteria",
                "flowfile count",
                "Maximum Rate",
                "1",
                "Grouping Attribute",
                "g");
        try (var flow = TestFlow.of(Flows.fed(step, "success", "failure"))
                .withOptions(options -> options.withClock(clock))
                .start()) {
            flow.feed("in", textFile("a1", "g", "a"), textFile("a2", "g", "a"), textFile("b1", "g", "b"));
            Flows.advanceUntil(flow, clock, Duration.ofSeconds(5), "success", 3);
            assertThat(flow.texts("success")).containsExactly("a1", "b1", "a2");
        }
    }

    @Test
    void routesWhatIsOverEitherLimit() {
        routing("data rate or flowfile count")
                .with("Maximum Data Rate", "5 B")
                .with("Maximum FlowFile Rate", "9")
                .given(textFile("abc"), textFile("defg"), textFile("h"))
                .sendsExactly(to("success", textFile("abc"), textFile("defg")), to("rate exceeded", textFile("h")));
    }

    @Test
    void countsAnAttributeAndFailsOneThatIsNoAmount() {
        Outcome outcome = routing("attribute value")
                .with("Maximum Rate", "10")
                .with("Rate Controlled Attribute", "n")
                .given(textFile("a", "n", "10"), textFile("b", "n", "x"), textFile("c", "n", "1"), textFile("d"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("a");
        assertThat(outcome.texts("rate exceeded")).containsExactly("c");
        assertThat(outcome.texts("failure")).containsExactly("b", "d");
    }

    @Test
    void makesUpForWhatWentOverTheLimit() {
        var throttle = new Throttle(10, Duration.ofSeconds(1));
        throttle.add(30, 0);
        assertThat(throttle.delay(0)).isEqualTo(3000);
        assertThat(throttle.room(3000)).isEqualTo(10);
    }

    @Test
    void refusesARateOfTheWrongKind() {
        routing("data rate").with("Maximum Rate", "10").isRefused("is not a size");
        routing("flowfile count").with("Maximum Rate", "1 MB").isRefused("not a whole number above 0");
    }
}
