package dev.millrace.processors.content;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.api.Output;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SplitTextTest {
    private static ProcessorAssert split(int lines) {
        return assertThatProcessor(SplitText.class).with("Line Split Count", String.valueOf(lines));
    }

    static Stream<Arguments> cases() {
        String header = "Header Line Count";
        String marker = "Header Line Marker Characters";
        String remove = "Remove Trailing Newlines";
        String size = "Maximum Fragment Size";
        return Stream.of(
                arguments(1, remove, "true", "é\r\n日本\rc\n\n\r\nd", List.of("é", "日本", "c", "d")),
                arguments(1, remove, "false", "a\r\n\r\r\nb", List.of("a\r\n", "\r", "\r\n", "b")),
                arguments(2, remove, "true", "a\n\n\n\n\nb\nc\n", List.of("a", "\nb", "c")),
                arguments(1, remove, "true", "", List.of()),
                arguments(2, header, "1", "h\r\na\r\nb\r\nc\r\n", List.of("h\r\na\r\nb", "h\r\nc")),
                arguments(1, header, "1", "h\n", List.of("h")),
                arguments(1, header, "1", "h\n\na", List.of("h", "h\na")),
                arguments(1, marker, "#", "#1\n#2\na\n#b\n", List.of("#1\n#2\na", "#1\n#2\n#b")),
                arguments(1, marker, "#", "\uFEFF#1\na\nb", List.of("\uFEFF#1\na", "\uFEFF#1\nb")),
                arguments(2, marker, "#", "a\nb\nc\nd\n", List.of("a\nb", "c\nd")),
                arguments(0, size, "4 B", "a\nb\nlong one\nc\nd\n", List.of("a\nb", "long one", "c\nd")),
                arguments(0, size, "4 B", "abc\nde\r\n", List.of("abc", "de\r\n")));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void splits(int lines, String property, String value, String text, List<String> expected) {
        Outcome outcome =
                split(lines).with(property, value).given(textFile(text)).run();

        assertThat(outcome.texts("splits")).isEqualTo(expected);
        assertThat(outcome.texts("original")).containsExactly(text);
        assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo(String.valueOf(expected.size()));
    }

    @Test
    void numbersTheSplits() {
        Outcome outcome = split(2).given(textFile("a\nb\né\n", "filename", "f.txt", "kind", "x"))
                .run();

        assertThat(outcome.at("splits").getLast().layers().toMap())
                .isEqualTo(Map.of(
                        "filename", "f.txt",
                        "path", "./",
                        "kind", "x",
                        "text.line.count", "1",
                        "fragment.size", "2",
                        "fragment.index", "2",
                        "fragment.count", "2",
                        "fragment.identifier", outcome.only("original").attribute("fragment.identifier"),
                        "segment.original.filename", "f.txt"));
    }

    @Test
    void failsAHeaderThatIsShortOrTooLarge() {
        Outcome outcome = split(1).with("Header Line Count", "2")
                .with("Maximum Fragment Size", "5 B")
                .given(textFile("h\n"), textFile("hhh\nhhh\na"))
                .run();

        assertThat(outcome.at("failure").stream().map(file -> file.attribute(Output.FAILURE_REASON)))
                .containsExactly(
                        "The text ends after line 1, within its header of 2 lines. Check the Header Line Count.",
                        "The header alone is larger than the Maximum Fragment Size of 5 B. Raise it.");
        assertThat(outcome.at("splits")).isEmpty();
    }

    @Test
    void needsACountOrASize() {
        split(0).given().isRefused("Maximum Fragment Size", "nothing ends a split");
    }

    @Test
    void findsTheLinesOfStoredContentAsAReaderDoes() {
        var random = new Random(3);
        var pieces = List.of("\r", "\n", "\r\n", "\t", "\f", "é", "x".repeat(300), "y".repeat(7));
        // The first line ends with a CRLF that straddles two reads.
        var text = new StringBuilder("z".repeat((256 << 10) - 1) + "\r\n");
        while (text.length() < 700_000) text.append(pieces.get(random.nextInt(pieces.size())));
        Group group = Group.of(
                "Text",
                Port.input("in"),
                ProcessorSpec.of("Split", "SplitText")
                        .with("Line Split Count", "1")
                        .with("Remove Trailing Newlines", "false")
                        .terminating("original", "failure"),
                Port.output("out"),
                Connection.of("in", "Split"),
                Connection.of("Split", "out", "splits"));

        try (var flow = TestFlow.of(group).withOptions(options -> options.withMemoryBudget(200_000))) {
            flow.feed("in", textFile(text.toString())).start("Split").awaitIdle(Duration.ZERO);
            flow.start().finish();

            List<String> lines = flow.texts("out");
            assertThat(String.join("", lines).contentEquals(text)).isTrue();
            assertThat(lines).hasSize((int) text.toString().lines().count());
            assertThat(flow.at("out").getFirst().attribute("fragment.count")).isEqualTo(String.valueOf(lines.size()));
        }
    }
}
