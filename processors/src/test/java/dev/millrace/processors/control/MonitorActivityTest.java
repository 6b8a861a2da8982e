package dev.millrace.processors.control;

import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestClock;
import dev.millrace.testkit.TestFlow;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitorActivityTest {
    private static final Duration STRIDE = Duration.ofSeconds(20);

    private final TestClock clock = new TestClock(Instant.now());

    private TestFlow monitor(String... properties) {
        return TestFlow.of(Flows.fed(
                        Flows.step("MonitorActivity", properties), "success", "inactive", "activity.restored"))
                .withOptions(options -> options.withClock(clock))
                .start();
    }

    @ParameterizedTest
    @ValueSource(strings = {"node", "cluster"})
    void reportsASilenceOnceAndThenItsEnd(String scope) {
        long start = clock.millis();
        try (var flow = monitor("Copy Attributes", "true", "Monitoring Scope", scope, "Reporting Node", "primary")) {
            Flows.advanceUntil(flow, clock, STRIDE, "inactive", 1);
            FlowFile silence = flow.at("inactive").getFirst();
            assertThat(Samples.text(silence))
                    .matches("Lacking activity as of time: .*; flow has been inactive for \\d+ minutes");
            assertThat(silence.attribute(MonitorActivity.START)).isEqualTo("" + start);
            assertThat(Long.valueOf(silence.attribute(MonitorActivity.DURATION)))
                    .isGreaterThanOrEqualTo(300_000);

            clock.advance(Duration.ofHours(1));
            flow.feed("in", textFile("a", "city", "Oslo")).finish();
            assertThat(flow.at("activity.restored"))
                    .extracting(file -> file.attribute("city"))
                    .containsExactly("Oslo");
            assertThat(flow.texts("success")).containsExactly("a");
            assertThat(flow.at("inactive")).hasSize(1);
            Flows.advanceUntil(flow, clock, STRIDE, "inactive", 2);
        }
    }

    @Test
    void repeatsAndRemembersASilenceAcrossARestart() {
        try (var flow = monitor("Continually Send Messages", "true", "Reset State on Restart", "false")) {
            Flows.advanceUntil(flow, clock, STRIDE, "inactive", 2);
            assertThat(flow.start().feed("in", textFile("a")).finish().at("activity.restored"))
                    .hasSize(1);
        }
    }

    @Test
    void canWaitForTheFirstFlowFile() {
        try (var flow = monitor("Wait for Activity", "true")) {
            clock.advance(Duration.ofHours(1));
            flow.engine().clockChanged();
            assertThat(flow.feed("in", textFile("a")).finish().at("inactive")).isEmpty();
            Flows.advanceUntil(flow, clock, STRIDE, "inactive", 1);
        }
    }
}
