package dev.millrace.processors.attribute;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Severity;
import dev.millrace.testkit.ProcessorAssert;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LogAttributeTest {
    private final FlowFile file =
            FlowFile.create(Content.of("hello"), 0).with(Map.of("a", "1", "b", "two\nlines", "card", "4111"));

    private ProcessorAssert log() {
        return assertThatProcessor(LogAttribute.class).given(file);
    }

    private static String entry(ProcessorAssert step) {
        var logs = step.run().logs();
        assertThat(logs).hasSize(1);
        return logs.getFirst().message();
    }

    @Test
    void sendsTheFileOnUnchanged() {
        log().sendsExactly(to("success", file));
    }

    @Test
    void logsTheChosenAttributesAndTheContent() {
        assertThat(entry(log().with("Attributes to Log", "a, card")
                        .with("Attributes to Ignore", "card")
                        .with("Log prefix", "step ${a}")
                        .with("Log FlowFile Properties", "false")
                        .with("Log Payload", "true")))
                .endsWith("""
                        ----------------------step 1----------------------
                        FlowFile Attribute Map Content
                        Key: 'a'
                        \tValue: '1'
                        ----------------------step 1----------------------
                        hello""");
    }

    @Test
    void keepsASingleLineSingle() {
        assertThat(entry(log().with("Output Format", "Single Line")
                        .with("attributes-to-log-regex", "[abc].*")
                        .with("attributes-to-ignore-regex", "c.*")))
                .containsPattern(
                        "FlowFile Properties: \\{a=1, b=two\\\\nlines, entryDate=\\S+Z, fileSize=5, lineageStartDate=\\S+Z}$");
    }

    @Test
    void logsAtTheChosenLevel() {
        assertThat(log().with("Log Level", "warn").run().logs().getFirst().severity())
                .isEqualTo(Severity.WARN);
    }

    @Test
    void raisesABulletinFromTheBulletinLevelUp() {
        assertThat(log().with("Log Level", "warn").run().bulletins())
                .singleElement()
                .asString()
                .contains("Key: 'card'");
        assertThat(log().with("Log Level", "info").run().bulletins()).isEmpty();
    }

    @Test
    void makesNoEntryThatNobodyWouldSee() {
        var outcome = log().with("Log Level", "debug")
                .with("Log Payload", "true")
                .with("Character Set", "${card}")
                .run();
        assertThat(outcome.at("success")).hasSize(1);
        assertThat(outcome.logs()).isEmpty();
        assertThat(outcome.bulletins()).isEmpty();
    }

    @Test
    void leavesOutLargeContent() {
        FlowFile large = file.withContent(Content.of(new byte[1 << 20]));
        assertThat(entry(assertThatProcessor(LogAttribute.class)
                        .with("Log Payload", "true")
                        .given(large)))
                .endsWith("The content is left out, since it is 1 MB or more.");
    }
}
