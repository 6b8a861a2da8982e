package dev.millrace.processors.control;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import org.junit.jupiter.api.Test;

class RetryFlowFileTest {
    private static final String COUNT = "flowfile.retries";
    private static final String OWNER = "flowfile.retries.uuid";

    @Test
    void countsUntilTheMaximumAndThenClearsTheCount() {
        assertThatProcessor(RetryFlowFile.class)
                .with("gave.up", "after ${flowfile.retries}")
                .given(flowFile(), flowFile(COUNT, " 2 "), flowFile(COUNT, "many"), flowFile(COUNT, "3", OWNER, "Step"))
                .sendsExactly(
                        to(
                                "retry",
                                flowFile(COUNT, "1", OWNER, "Step"),
                                flowFile(COUNT, "3", OWNER, "Step"),
                                flowFile(COUNT, "1", OWNER, "Step")),
                        to("retries_exceeded", flowFile("gave.up", "after 3")));
    }

    @Test
    void failsWhatItCannotCount() {
        Outcome outcome = assertThatProcessor(RetryFlowFile.class)
                .with("Fail on Non-numerical Overwrite", "true")
                .with("maximum-retries", "${most}")
                .given(flowFile(COUNT, "many"), flowFile(COUNT, "1", OWNER, "Other"), flowFile("most", "x"))
                .run();
        assertThat(outcome.at("failure")).hasSize(3);
        assertThat(String.join("\n", outcome.bulletins()))
                .contains("\"many\", which is not a count", "Another RetryFlowFile");
    }

    @Test
    void startsAnothersCountAnewIfAsked() {
        assertThatProcessor(RetryFlowFile.class)
                .with("Reuse Mode", "reset")
                .given(flowFile(COUNT, "9", OWNER, "Other"))
                .sendsExactly(to("retry", flowFile(COUNT, "1", OWNER, "Step")));
    }
}
