package dev.millrace.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.SyntaxException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FunctionsTest {
    static Stream<Arguments> results() {
        return Stream.concat(rows("as-in-nifi.txt"), rows("differences.txt"));
    }

    static Stream<Arguments> failures() {
        return rows("failures.txt");
    }

    private static Stream<Arguments> rows(String table) {
        return Fixture.table(table).stream().map(row -> Arguments.of(row[0], row[1]));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("results")
    void gives(String text, String expected) {
        assertThat(Fixture.evaluate(text)).isEqualTo(expected);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("failures")
    void fails(String text, String expected) {
        String message = expected.substring(expected.indexOf(' ') + 1);
        if (expected.startsWith("load:")) {
            assertThatThrownBy(() -> Fixture.compile(text))
                    .isInstanceOf(SyntaxException.class)
                    .hasMessageContaining(message);
        } else {
            Expression<String> expression = Fixture.compile(text);
            assertThatThrownBy(() -> expression.evaluate(Fixture.FILE))
                    .isInstanceOf(BadDataException.class)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void suggestsOnlyFunctionsThatExistAndAreDocumented() throws IOException {
        String manual = Files.readString(Path.of("../docs/expression-language.md"));
        for (String name : Functions.NAMES.split(" ")) {
            assertThat(manual).contains("`" + name + "(");
            assertThat(List.of(complaint("${a:" + name + "()}"), complaint("${" + name + "()}")))
                    .as(name)
                    .anyMatch(complaint -> !complaint.contains("subject"));
        }
    }

    private static String complaint(String text) {
        try {
            return Fixture.compile(text).text();
        } catch (SyntaxException e) {
            return e.getMessage();
        }
    }

    @Test
    void makesNewValuesEachTime() {
        for (String text :
                List.of("${UUID()}", "${random()}", "${math('random')}", "${literal('x'):repeat(1, 9999)}")) {
            Expression<String> expression = Fixture.compile(text);
            assertThat(Stream.generate(expression::evaluate).limit(5).distinct())
                    .as(text)
                    .hasSizeGreaterThan(1);
        }
        assertThat(Fixture.evaluate("${thread()}"))
                .isEqualTo(Thread.currentThread().getName());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"yyyyMMdd", "dd HH", "h a", "HH:mm XXX", "dd z", "dd VV", "HH:mm:ss", "ss.SSS", "dd 'Hms'", "B"})
    void remembersPrintedDatesOnlyWhileTheyHold(String pattern) {
        var printer = new DatePrinter(pattern);
        var formatter = DateTimeFormatter.ofPattern(pattern, Locale.US);
        var random = new Random(1);
        List<ZoneId> zones = Stream.of("UTC", "Europe/London", "Australia/Lord_Howe", "Asia/Kathmandu")
                .map(ZoneId::of)
                .toList();
        // Two of the zones change their clocks within these ten days.
        Instant instant = Instant.parse("2024-03-29T00:00:00Z");
        for (int i = 0; i < 10_000; i++) {
            instant = instant.plusMillis(random.nextInt(175_000));
            ZoneId zone = zones.get(random.nextInt(zones.size()));
            assertThat(printer.print(instant, zone)).isEqualTo(formatter.format(instant.atZone(zone)));
        }
    }

    @Test
    @Tag("slow")
    void givesUpOnAPatternThatBacktracksForever() {
        assertThatThrownBy(() -> Fixture.evaluate("${name:repeat(50):matches('(.*a){30}x')}"))
                .hasMessageContaining("backtracks too much");
    }
}
