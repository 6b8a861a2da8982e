package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Holds the scanner to Jackson, and its idea of UTF-8 to the JDK's. */
class JsonScannerTest {
    private static final JsonFactory JACKSON = new JsonFactory();

    @Test
    void findsTheTokensThatJacksonFinds() {
        var random = new Random(1);
        for (int round = 0; round < 3000; round++) {
            byte[] text = new RandomJson(random).object(4).getBytes(UTF_8);
            assertThat(scanned(text)).as(new String(text, UTF_8)).isNotNull().isEqualTo(parsed(text));
        }
    }

    @Test
    void refusesWhatJacksonRefuses() {
        var random = new Random(2);
        int refused = 0;
        for (int round = 0; round < 30_000; round++) {
            var json = new RandomJson(random);
            byte[] text = json.damage(json.object(3).getBytes(UTF_8));
            List<String> tokens = scanned(text);
            assertThat(tokens).as(new String(text, UTF_8)).isEqualTo(parsed(text));
            if (tokens == null) refused++;
        }
        assertThat(refused).isBetween(15_000, 29_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"80", "c0af", "c2", "e080af", "eda080", "f08080af", "f4908080", "f5808080", "1f"})
    void refusesMalformedCharactersWhereverTheyStandInAWord(String hex) {
        for (int before = 0; before < 17; before++) {
            byte[] text = HexFormat.of().parseHex("22" + "61".repeat(before) + hex + "61".repeat(9) + "22");
            assertThat(scanned(text)).isNull();
        }
    }

    /** Null if it is refused. */
    private static List<String> scanned(byte[] text) {
        var tokens = new ArrayList<String>();
        var in = new JsonScanner().reset(text, 0, text.length);
        try {
            walk(in, tokens);
            return in.peek() == JsonScanner.END ? tokens : null;
        } catch (JsonScanner.Malformed e) {
            return null;
        }
    }

    private static void walk(JsonScanner in, List<String> tokens) {
        int first = in.peek();
        int from = in.position();
        if (first == '{' || first == '[') {
            char closing = first == '{' ? '}' : ']';
            tokens.add(Character.toString(first));
            for (boolean more = in.enter(closing); more; more = in.next(closing)) {
                if (first == '{') tokens.add(in.key());
                walk(in, tokens);
            }
            tokens.add(Character.toString(closing));
        } else if (first == '"') {
            tokens.add(in.string());
        } else {
            in.skipValue();
            tokens.add(JsonScanner.token(in.bytes(), from, in.position()));
        }
    }

    private static List<String> parsed(byte[] text) {
        var tokens = new ArrayList<String>();
        try (JsonParser parser = JACKSON.createParser(
                ObjectReadContext.empty(),
                UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString())) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                tokens.add(parser.getString());
                if (parser.streamReadContext().inRoot()) return parser.nextToken() == null ? tokens : null;
            }
            return null;
        } catch (JacksonException | CharacterCodingException e) {
            return null;
        }
    }
}
