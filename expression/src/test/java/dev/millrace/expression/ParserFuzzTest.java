package dev.millrace.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the text, the outcome is a result or a message for the user. */
class ParserFuzzTest {
    private static final List<String> FRAGMENTS = List.of(
            "${",
            "}",
            "#{",
            "$",
            "#",
            "'",
            "\"",
            "\\",
            ":",
            "(",
            ")",
            ",",
            "\n",
            "\0",
            "-",
            ".",
            "9",
            "[",
            "]",
            "*",
            "null",
            "true",
            "${json}",
            "${missing}",
            "${millis}",
            "1e400",
            "-99999999999999999999",
            "\uD83D");

    @Test
    void survivesDamagedExpressions() {
        var random = new Random(2);
        List<String> seeds = Stream.of("as-in-nifi.txt", "differences.txt")
                .flatMap(table -> Fixture.table(table).stream())
                .map(row -> row[0])
                .filter(text -> !text.matches(".*(repeat|pad|toRadix).*"))
                .toList();
        int results = 0;
        for (int i = 0; i < 20_000; i++) {
            String text = damage(seeds.get(random.nextInt(seeds.size())), random);
            try {
                Fixture.evaluate(text);
                results++;
            } catch (BadDataException e) {
                assertThat(e.getMessage()).as(text).contains("column");
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(results).as("texts that still evaluate").isGreaterThan(2_000);
    }

    private static String damage(String seed, Random random) {
        var text = new StringBuilder(seed);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int start = random.nextInt(text.length() + 1);
            int end = Math.min(text.length(), start + random.nextInt(4));
            text.replace(start, end, random.nextInt(4) == 0 ? "" : FRAGMENTS.get(random.nextInt(FRAGMENTS.size())));
        }
        return text.toString();
    }
}
