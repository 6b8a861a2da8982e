package dev.millrace.processors.control;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CountingAndCopyingTest {
    @Test
    void addsToTheCounterThatEachFlowFileNames() {
        Outcome outcome = assertThatProcessor(UpdateCounter.class)
                .with("counter-name", "${city}")
                .with("delta", "${n}")
                .given(
                        flowFile("city", "Köln", "n", "5"),
                        flowFile("city", "Köln", "n", "-2"),
                        flowFile("city", "Rome", "n", "1"))
                .run();
        assertThat(outcome.counters()).isEqualTo(Map.of("Köln", 3L, "Rome", 1L));
    }

    @Test
    void sendsNumberedCopiesAndThenTheOriginal() {
        assertThatProcessor(DuplicateFlowFile.class)
                .with("Number of Copies", "2")
                .given(textFile("é"))
                .sendsExactly(to(
                        "success",
                        textFile("é", "copy.index", "1"),
                        textFile("é", "copy.index", "2"),
                        textFile("é", "copy.index", "0")));
    }
}
