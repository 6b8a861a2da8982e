package dev.millrace.processors.attribute;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import org.junit.jupiter.api.Test;

class LogMessageTest {
    @Test
    void logsThePrefixAndMessageAtTheLevelThatTheFlowFileNames() {
        Outcome outcome = assertThatProcessor(LogMessage.class)
                .with("log-level", "${level}")
                .with("log-prefix", "Orders: ")
                .with("log-message", "${city}")
                .given(flowFile("level", "ERROR", "city", "Zürich"), flowFile("level", "loud"))
                .run();
        assertThat(outcome.logs())
                .extracting(line -> line.severity() + " " + line.message())
                .containsExactly("ERROR Orders: Zürich", "INFO Orders: ");
        assertThat(outcome.bulletins()).singleElement().asString().contains("Orders: Zürich");
        assertThat(outcome.at("success")).hasSize(2);
    }
}
