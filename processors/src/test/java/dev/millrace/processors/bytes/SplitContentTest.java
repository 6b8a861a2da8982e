package dev.millrace.processors.bytes;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processors.StoredContent;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SplitContentTest {
    @ParameterizedTest
    @CsvSource({
        "false, Trailing, aéébééééc, a b c",
        "true, Trailing, aéébééééc, aéé béé éé c",
        "true, Leading, ééaééb, ééa ééb",
        "false, Trailing, ééé, é",
        "false, Trailing, none, none",
        "false, Trailing, '', ''"
    })
    void splits(String keep, String location, String text, String expected) {
        Outcome outcome = assertThatProcessor(SplitContent.class)
                .with("Byte Sequence Format", "Text")
                .with("Byte Sequence", "éé")
                .with("Keep Byte Sequence", keep)
                .with("Byte Sequence Location", location)
                .given(textFile(text))
                .run();

        assertThat(outcome.texts("splits")).containsExactly(expected.split(" ", -1));
        assertThat(outcome.at("splits").getLast().attribute("fragment.index"))
                .isEqualTo(outcome.only("original").attribute("fragment.count"));
    }

    @Test
    void takesTheSequenceInHexadecimalByDefault() {
        var step = assertThatProcessor(SplitContent.class).given(textFile("a\r\nb\nc"));

        assertThat(step.with("Byte Sequence", "0d0A").run().texts("splits")).containsExactly("a", "b\nc");
        step.with("Byte Sequence", ",").isRefused("set Byte Sequence Format to Text");
    }

    @Test
    void findsOccurrencesAcrossItsWindows() throws IOException {
        var text = new StringBuilder();
        new Random(3).ints(1_500_000, 'a', 'c').forEach(text::appendCodePoint);
        var occurrences = new Occurrences("aba".getBytes(UTF_8), StoredContent.of(text.toString()));

        var found = new ArrayList<Integer>();
        for (long at = occurrences.next(); at >= 0; at = occurrences.next()) found.add((int) at);

        assertThat(found)
                .isEqualTo(Pattern.compile("aba")
                        .matcher(text)
                        .results()
                        .map(match -> match.start())
                        .toList());
    }
}
