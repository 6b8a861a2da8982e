package dev.millrace.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;

/** The FlowFile and the environment that the tables of cases assume. */
final class Fixture {
    static final Instant NOW = Instant.parse("2030-05-06T07:08:09.123456Z");

    static final FlowFile FILE = FlowFile.create(Content.of("12345"), 1_000)
            .with("name", "Ada Lovelace")
            .with("order id", "A-17")
            .with("pointer", "name")
            .with("empty", "")
            .with("count", "42")
            .with("price", "19.99")
            .with("flag", "true")
            .with("file", "logs.tar.gz")
            .with("line", "a,\"b,c\",,d\\,e")
            .with("markup", "<b a=\"1\">é, € & co</b>")
            .with("millis", "1700000000123")
            .with("stamp", "2024-07-01 15:30:00")
            .with("template", "${name:toUpper()} $${count}")
            .with("loop", "${loop:evaluateELString()}")
            .with("json", "{\"id\":7,\"note\":null,\"items\":[{\"sku\":\"a\",\"n\":1},{\"sku\":\"b\",\"n\":2}]}");

    private static final Map<String, String> PARAMETERS =
            Map.of("limit", "7", "a b", "spaced", "greeting", "Hi ${name}", "secret", "hunter2${a:b}", "blank", "");

    private Fixture() {}

    static Environment environment() {
        return new Environment(
                Clock.fixed(NOW, ZoneOffset.UTC), PARAMETERS::get, Map.of("REGION", "eu", "name", "hidden"));
    }

    static Expression<String> compile(String text) {
        return ExpressionLanguage.compile(text, environment());
    }

    static String evaluate(String text) {
        return compile(text).evaluate(FILE);
    }

    /** The lines of a table, each split at its arrow. */
    static List<String[]> table(String name) {
        try (InputStream in = Fixture.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("# "))
                    .map(line -> line.split(" {2}=> {2}", 2))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
