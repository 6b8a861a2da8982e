package dev.millrace.expression.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SyntaxException;
import dev.millrace.api.record.RecordPath;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordPathSyntaxTest {
    @Test
    void pointsAtAMistypedFunction() {
        assertThatThrownBy(() -> RecordPaths.compile("concat(toUperCase(/name))"))
                .isInstanceOf(SyntaxException.class)
                .hasMessage("""
                        there is no function "toUperCase" (column 8).
                            concat(toUperCase(/name))
                                   ^^^^^^^^^^
                        Did you mean toUpperCase?""");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            ``                       => but found the end (column 1)            => A path starts with a slash
            name                     => neither a path nor a call (column 1)    => Write /name for a field
            /unit price              => but found "price" (column 7)            => Put quotes around a name
            /a/                      => expected a field name                   => after the slash
            /a/0                     => but found "0" (column 4)                => Write an index as [0]
            /a[0                     => expected "]"                            => Close the bracket
            /a[1.5]                  => expected an index                       => a whole number
            /a['b]                   => never closed (column 4)                 => End the text with '
            /a[./b]                  => not true or false (column 4)            => Compare it
            /a[. == 1]               => but found "=" (column 7)                => a single =
            /a[?(@.b)]               => "?" has no meaning here (column 4)      => Put quotes
            not(/a)                  => not needs true or false                 => Compare it
            substring(/a, 1)         => substring cannot take 2 arguments       => Write substring(value, start, end).
            trim(/a, /b)             => trim cannot take 2 arguments            => Write trim(value).
            mapOf('a', 1, 'b')       => this name has no value (column 15)      => in pairs
            matchesRegex(/a, '(')    => Unclosed group (column 18)              => is not a regular expression
            toDate(/a, 'yyyy-bb')    => not a date or time pattern              => Write one such as
            format(/a, 'y', 'Paris') => no time zone "Paris" (column 17)        => Europe/Paris
            toBytes(/a, 'UTF-9')     => no character set "UTF-9" (column 13)    => UTF-8
            add(/a, 'one')           => this is not a number (column 9)         => Write digits
            """)
    void saysWhereWhatAndWhatToDo(String path, String problem, String advice) {
        assertThatThrownBy(() -> RecordPaths.compile(path))
                .isInstanceOf(SyntaxException.class)
                .hasMessageContainingAll(problem, advice);
    }

    @Test
    void refusesPathsPastItsLimits() {
        assertThatThrownBy(() -> RecordPaths.compile("trim(".repeat(5000))).hasMessageContaining("more than 64 deep");
        assertThatThrownBy(() -> RecordPaths.compile("/a".repeat(300))).hasMessageContaining("more than 256 steps");
        assertThatThrownBy(() -> RecordPaths.compile("/" + "a".repeat(70_000)))
                .hasMessageContaining("longer than 65536 characters");
    }

    @Test
    void anyTextIsCompiledOrRefusedAndThenEvaluatedOrRefused() {
        String[] pieces = ("/ // . .. [ ] [*] [0] [-1..2] ( ) , * = != < >= ' \" \\ - 0 -7 1.5 '1e9999' 'a' '' é /name"
                        + " /items /tags /at /total /note /home not( isEmpty( count( concat( substring( padLeft( toDate("
                        + " format( add( divide( recordOf( arrayOf( anchored( escapeJson( unescapeJson( uuid5( hash(")
                .split(" ", -1);
        var random = new Random(1);
        int evaluated = 0;
        for (int i = 0; i < 40_000; i++) {
            var text = new StringBuilder();
            for (int n = random.nextInt(6); n >= 0; n--) text.append(pieces[random.nextInt(pieces.length)]);
            if (text.indexOf("(") >= 0) text.append(random.nextBoolean() ? ")" : ", /rate)");
            try {
                RecordPath path = RecordPaths.compile(text.toString());
                assertThat(path.select(Samples.ORDER)).hasSameSizeAs(path.values(Samples.ORDER));
                assertThat(path.update(Samples.ORDER, RecordPath.Match::value)
                                .schema()
                                .fields())
                        .hasSizeGreaterThanOrEqualTo(
                                Samples.ORDER.schema().fields().size());
                evaluated++;
            } catch (BadDataException refusal) {
                assertThat(refusal.getMessage()).as(text.toString()).containsAnyOf("column", "RecordPath");
            }
        }
        assertThat(evaluated).isGreaterThan(1000);
    }
}
