package dev.millrace.processors.control;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistributeLoadTest {
    private static FlowFile[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(i -> textFile("" + i)).toArray(FlowFile[]::new);
    }

    @Test
    void takesTurnsByWeight() {
        Outcome outcome = assertThatProcessor(DistributeLoad.class)
                .with("Number of Relationships", "2")
                .with("1", "2")
                .given(numbers(6))
                .run();
        assertThat(outcome.texts("1")).containsExactly("0", "1", "3", "4");
        assertThat(outcome.at("2"))
                .extracting(file -> file.attribute(DistributeLoad.ROUTE))
                .containsExactly("2", "2");
    }

    @Test
    void refusesAWeightForNoRoute() {
        assertThatProcessor(DistributeLoad.class).with("2", "1").isRefused("Name a number from 1 to 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"next available", "overflow"})
    void goesRoundAFullQueue(String strategy) {
        Group group = Flows.fed(
                        Flows.step("DistributeLoad", "Number of Relationships", "2", "Distribution Strategy", strategy),
                        "2")
                .with(
                        Flows.step("LogMessage"),
                        Connection.of("DistributeLoad", "LogMessage", "1").with(Connection.MAX_COUNT, "3"));
        try (var flow = TestFlow.of(Flows.exits(group, "LogMessage", "success")).start("LogMessage")) {
            flow.feed("in", numbers(20))
                    .await("the rest take the other route", () -> flow.at("2").size() == 17);
            assertThat(flow.start().finish().at("success")).hasSize(3);
        }
    }
}
