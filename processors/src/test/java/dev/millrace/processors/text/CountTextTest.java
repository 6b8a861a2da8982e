package dev.millrace.processors.text;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountTextTest {
    private static final FlowFile TEXT = textFile("\uFEFFone two-three a_b.c\r\n\n  \t\n日本 😀\rx");

    @ParameterizedTest
    @CsvSource({"false, 6", "true, 9"})
    void countsEverything(String onSymbols, String words) {
        assertThatProcessor(CountText.class)
                .with("Count Non-Empty Lines", "true")
                .with("text-word-count", "true")
                .with("Count Characters", "true")
                .with("Split Words on Symbols", onSymbols)
                .given(TEXT)
                .sendsExactly(to(
                        "success",
                        TEXT.with(Map.of(
                                "text.line.count",
                                "5",
                                "text.line.nonempty.count",
                                "3",
                                "text.word.count",
                                words,
                                "text.character.count",
                                "28"))));
    }

    @Test
    void countsLinesByDefault() {
        Outcome outcome = assertThatProcessor(CountText.class)
                .given(TEXT, textFile(""), textFile("a\n"))
                .run();

        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("text.line.count"))
                .containsExactly("5", "0", "1");
        assertThat(outcome.counters().values()).containsExactly(6L);
    }
}
