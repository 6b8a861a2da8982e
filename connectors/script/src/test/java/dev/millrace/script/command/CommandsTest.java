package dev.millrace.script.command;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
    @Test
    void contentGoesThroughACommand() {
        String large = "é\n".repeat(300_000);
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "cat")
                .with("Output MIME Type", "text/plain")
                .given(textFile(large), textFile(""))
                .run();
        assertThat(outcome.texts("output stream")).containsExactly(large, "");
        assertThat(outcome.at("original").getFirst().attributes())
                .containsEntry("execution.status", "0")
                .containsEntry("execution.error", "")
                .containsEntry("execution.command", "cat")
                .containsEntry("mime.type", "text/plain");
    }

    @Test
    void anAttributeStaysOneArgument() {
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "printf")
                .with("Command Arguments", "[%s];${name};\"a;b\";")
                .given(textFile("x".repeat(1 << 20), "name", "x;\"y\n$(z)"))
                .run();
        assertThat(outcome.texts("output stream")).containsExactly("[x;\"y\n$(z)][a;b][]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "[%s];a b;;c;          | [a b][][c][]",
                "[%s];\"\";x\"y;\"z       | [][xy;z]",
                "[%s];\"open;x          | [open;x]",
                "[%s]; a ;b\tc          | [ a ][b][c]",
                "[%s];'a;b'            | ['a][b']",
                "[%s];${none};${n};é   | [][one two][é]"
            })
    void splitsArgumentsAsNifiDoes(String arguments, String printed) {
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "printf")
                .with("Command Arguments", arguments)
                .given(textFile("", "n", "one two"))
                .run();
        assertThat(outcome.texts("output stream")).containsExactly(printed);
    }

    @Test
    void theOutputOfAKilledCommandIsKept() {
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "sh")
                .with("Command Arguments", "-c;echo out && kill -9 $$")
                .given(textFile("in"))
                .run();
        assertThat(outcome.texts("nonzero status")).containsExactly("out\n");
        assertThat(outcome.only("original").attribute("execution.status")).isEqualTo("137");
    }

    @Test
    void numberedArgumentsVariablesAndAFailingStatus() {
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "sh")
                .with("argumentsStrategy", "Dynamic Property Arguments")
                .with("command.argument.10", "printf $WORD; printf oops >&2; exit 3")
                .with("command.argument.2", "-c")
                .with("WORD", "aéé")
                .with("Output Destination Attribute", "said")
                .with("Max Attribute Length", "4")
                .given(textFile("x"))
                .run();
        assertThat(outcome.at("original").getFirst().attributes())
                .containsEntry("execution.status", "3")
                .containsEntry("execution.error", "oops");
        assertThat(outcome.at("original").getFirst().attribute("said"))
                .startsWith("a")
                .doesNotContain("\uFFFD");
    }

    @Test
    void aCommandThatHangsIsKilledAndTheFlowGoesOn() {
        Outcome outcome = assertThatProcessor(ExecuteStreamCommand.class)
                .with("Command Path", "sh")
                .with("Command Arguments", "-c;sleep 600 & sleep 600")
                .with("Command Timeout", "100 ms")
                .given(textFile("x"))
                .run();
        assertThat(outcome.at("nonzero status").getFirst().attribute("execution.error"))
                .startsWith("The command had not ended after 100 ms, and was killed.");
    }

    @Test
    void aProcessGivesItsOutputWholeOrInWholeLines() {
        ProcessorSpec step = ProcessorSpec.of("Run", "ExecuteProcess")
                .with("Command", "sh")
                .with("Command Arguments", "-c \"echo one; printf tw; sleep 0.3; echo o\"");
        try (var flow = TestFlow.of(alone(step.with(ProcessorSpec.RUN_SCHEDULE, "1 day")))
                .start()) {
            assertThat(flow.finish().texts("out")).containsExactly("one\ntwo\n");
            assertThat(flow.at("out").getFirst().attribute("command")).isEqualTo("sh");
        }
        try (var flow = TestFlow.of(alone(step.with("Batch Duration", "20 ms"))).start()) {
            flow.await(
                    "both lines have come",
                    () -> String.join("", flow.texts("out")).startsWith("one\ntwo\n"));
            assertThat(flow.texts("out")).allMatch(text -> text.endsWith("\n"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "printf | [%s] a  \"b c\" é                          | false | [a][][b c][é]",
                "sh     | -c \"printf out; printf err >&2; exit 2\" | false | out",
                "sh     | -c \"printf out; printf err >&2\"         | true  | outerr",
                "sh     | -c true                                  | false |"
            })
    void aProcessGivesWhatItDoesInNifi(String command, String arguments, String withErrors, @Nullable String printed) {
        ProcessorSpec step = ProcessorSpec.of("Run", "ExecuteProcess")
                .with("Command", command)
                .with("Command Arguments", arguments)
                .with("Redirect Error Stream", withErrors)
                .with(ProcessorSpec.RUN_SCHEDULE, "1 day");
        try (var flow = TestFlow.of(alone(step)).start()) {
            assertThat(flow.finish().texts("out"))
                    .isEqualTo(Stream.ofNullable(printed).toList());
            assertThat(flow.at("out")).allMatch(file -> arguments.equals(file.attribute("command.arguments")));
        }
    }

    private static Group alone(ProcessorSpec step) {
        return Group.of("Test", step, Port.output("out"), Connection.of("Run", "out", "success"));
    }
}
