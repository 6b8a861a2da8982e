package dev.millrace.processors.text;

import static dev.millrace.processors.Checks.bytesFile;
import static dev.millrace.processors.Checks.reasonOf;
import static dev.millrace.processors.Checks.resultOf;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.processors.StoredContent;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReplaceTextTest {
    private static final String LINES = "Line-by-Line";
    private static final String WHOLE = "Entire text";
    private static final String REGEX = "Regex Replace";
    private static final String ALL = "(?s)(^.*$)";

    private static ProcessorAssert replace(String strategy, String mode, String search, String value) {
        return assertThatProcessor(ReplaceText.class)
                .with("Replacement Strategy", strategy)
                .with("Evaluation Mode", mode)
                .with("Regular Expression", search)
                .with("Replacement Value", value);
    }

    static Stream<Arguments> cases() {
        return Stream.of(
                arguments("Prepend", LINES, "", "${w} ", "a\r\n\nb", "wö a\r\nwö \nwö b"),
                arguments("Prepend", WHOLE, "", "h\n", "", "h\n"),
                arguments("Append", LINES, "", ";", "a\r\nb\rc", "a;\r\nb;\rc;"),
                arguments("Always Replace", LINES, "", "$1", "a\nb\r\n", "$1\n$1\r\n"),
                arguments("Always Replace", LINES, "", "x", "", ""),
                arguments("Always Replace", WHOLE, "", "${w}", "", "wö"),
                arguments("Literal Replace", LINES, "${dot}", "$1", "a.日本.", "a$1日本$1"),
                arguments("Literal Replace", LINES, "\n", "", "a\nb\n", "ab"),
                arguments(
                        "Substitute Variables",
                        LINES,
                        "",
                        "",
                        "${w} $${w} ${no} ${no:-d} ${loop}",
                        "wö ${w} ${no} d ${loop}!"),
                arguments(REGEX, WHOLE, ALL, "{\"m\":\"$1\"}", "a\nb", "{\"m\":\"a\nb\"}"),
                arguments(REGEX, LINES, ALL, "[$1]", "a\nb", "[a\n][b]"),
                arguments(REGEX, WHOLE, ALL, "${'$1':escapeJson()}", "a\"b\\ $5 $x", "a\\\"b\\\\ $5 $x"),
                arguments(
                        REGEX,
                        WHOLE,
                        "(\\w) (\\w)",
                        "${'$2':toUpper()}$1 $3 $12 \\$1 \\\\ $0",
                        "a b",
                        "Ba $3 a2 $1 \\ a b"),
                arguments(REGEX, WHOLE, "(e)|(o)", "<$2>", "hello", "h<>ll<o>"),
                arguments(REGEX, WHOLE, "(l+)", "$x $1 \\n", "hello", "he$x $1 \\no"),
                arguments(REGEX, LINES, "a${dot}", "_", "a.ab", "_ab"),
                arguments(REGEX, LINES, ".*", "$1", "a\nb", "$1\n$1"),
                arguments(REGEX, WHOLE, "z", "y", "abc", "abc"));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void replaces(String strategy, String mode, String search, String value, String text, String expected) {
        FlowFile input = textFile(text, "w", "wö", "dot", ".", "loop", "${loop}!");

        assertThat(resultOf(replace(strategy, mode, search, value), input)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "First-Line, [a] b c",
        "Last-Line, a b [c]",
        "Except-First-Line, a [b] [c]",
        "Except-Last-Line, [a] [b] c"
    })
    void changesTheChosenLines(String lines, String expected) {
        var step = replace("Surround", LINES, "", "")
                .with("Text to Prepend", "[")
                .with("Text to Append", "]")
                .with("Line-by-Line Evaluation Mode", lines);

        assertThat(resultOf(step, textFile("a\nb\nc\n"))).isEqualTo(expected.replace(' ', '\n') + "\n");
    }

    @Test
    void readsAndWritesOtherCharacterSets() {
        var step = replace(REGEX, LINES, "é$", "ü").with("Character Set", "UTF-16");

        FlowFile result = step.given(bytesFile("aé\nbé".getBytes(UTF_16))).run().only("success");

        assertThat(Samples.bytes(result).toArray()).isEqualTo("aü\nbü".getBytes(UTF_16));
    }

    @Test
    void streamsStoredContentLineByLine() {
        FlowFile large = flowFile().withContent(StoredContent.of("één twee\r\n".repeat(60_000)));

        assertThat(resultOf(replace(REGEX, LINES, "(één) (twee)", "$2 $1"), large))
                .isEqualTo("twee één\r\n".repeat(60_000));
    }

    @Test
    void neverPutsAnotherCharacterInPlaceOfOneThatItCannotReadOrWrite() {
        assertThat(reasonOf(replace(REGEX, LINES, "a", "b"), bytesFile("a\né".getBytes(ISO_8859_1))))
                .startsWith("Line 2 is not UTF-8 text. Set the Character Set");
        assertThat(reasonOf(replace("Append", WHOLE, "", "€").with("Character Set", "ISO-8859-1"), textFile("a")))
                .startsWith("The result has a character that ISO-8859-1 lacks");
    }

    @Test
    void failsWhatIsLargerThanTheBuffer() {
        FlowFile input = textFile("abc\nabcdef");

        assertThat(reasonOf(replace(REGEX, WHOLE, "a", "b").with("Maximum Buffer Size", "4 B"), input))
                .startsWith("The content, of 10 B, is larger than the Maximum Buffer Size of 4 B");
        assertThat(reasonOf(replace(REGEX, LINES, "a", "b").with("Maximum Buffer Size", "4 B"), input))
                .startsWith("Line 2, of 6 B");
    }

    @Test
    void failsATextThatOverflowsTheStackAndGoesOn() {
        Outcome outcome = replace(REGEX, WHOLE, "(a|b)+", "x")
                .given(textFile("ab".repeat(200_000)), textFile("ab"))
                .run();

        assertThat(outcome.only("failure").attribute(Output.FAILURE_REASON))
                .contains("the text is too long for the pattern");
        assertThat(outcome.texts("success")).containsExactly("x");
    }

    @Test
    @Tag("slow")
    void givesUpOnManyLinesThatEachBacktrackALittleLessThanTheLimit() {
        assertThat(reasonOf(replace(REGEX, LINES, "(.*a){12}b", ""), textFile(("a".repeat(24) + "\n").repeat(10_000))))
                .contains("backtracks too much");
    }

    @Test
    void refusesWhatCanNeverWork() {
        replace(REGEX, LINES, "(a", "").isRefused("Search Value", "is not a regular expression: Unclosed group");
        replace(REGEX, LINES, "a", "$1").isRefused("refers to $1, but the Search Value has no group");
        replace("Literal Replace", LINES, "", "x").isRefused("There is nothing to look for");
        assertThat(reasonOf(replace("Literal Replace", LINES, "${none}", "x"), textFile("a")))
                .startsWith("The Search Value is empty");
    }
}
