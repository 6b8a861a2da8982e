package dev.millrace.records.json;

import static dev.millrace.records.json.Rewrite.schema;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordStream;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Holds the short cut for fields that come in the schema's order, with no space, to Jackson. */
class PlainFieldsTest {
    private record Column(String name, String type, List<String> values) {}

    private static final List<String> WHOLE = List.of(
            "0",
            "-0",
            "7",
            "-7",
            "12345678",
            "999999999",
            "2147483647",
            "2147483648",
            "-2147483648",
            "-2147483649",
            "9223372036854775807",
            "9223372036854775808",
            "-922337203685477580",
            "-9223372036854775808",
            "null",
            "1.0");
    private static final List<String> FRACTIONS =
            List.of("0.5", "-0.25", "12345678.125", "7", "1.5e3", "1" + "0".repeat(36) + ".5", "null");
    private static final List<String> TEXTS = List.of(
            "\"\"", "\"seven b\"", "\"longer than two words, {\"", "\"a\\\"b\"", "\"Zoë\"", "\"\u007f\"", "null");

    /** The labels are shorter than a word, one word, two, and longer with the same first and last. */
    private static final List<Column> COLUMNS = List.of(
            new Column("a", "'int'", WHOLE.subList(0, 7)),
            new Column("eight", "'long'", WHOLE),
            new Column("sixteen_bytes", "'string'", TEXTS),
            new Column("the_same_1_at_its_end", "'boolean'", List.of("true", "false", "null")),
            new Column("the_same_2_at_its_end", "'double'", FRACTIONS),
            new Column("sum", "{'type':'bytes','logicalType':'decimal','precision':60,'scale':3}", FRACTIONS),
            new Column("ab", "'int'", WHOLE));

    private static final String FIELDS = COLUMNS.stream()
            .map(column -> "{'name':'" + column.name() + "','type':['null'," + column.type() + "]}")
            .collect(Collectors.joining(","));

    private static final Rewrite STEP =
            Rewrite.of(schema(FIELDS), List.of("Serialized JSON Input Handling", "DISABLED"));
    private static final JsonMapper JACKSON =
            JsonMapper.builder().enable(SerializationFeature.INDENT_OUTPUT).build();

    @Test
    void damagedRecordsAreReadAsJacksonReadsThem() throws IOException {
        var random = new Random(1);
        int read = 0;
        for (int round = 0; round < 6000; round++) {
            var json = new RandomJson(random);
            byte[] text = (object(json, random) + "\n" + object(json, random)).getBytes(UTF_8);
            for (int harms = round % 3; harms > 0 && text.length > 0; harms--) text = json.damage(text);
            String shown = new String(text, UTF_8);
            List<String> values = values(text);
            assertThat(values).as(shown).isEqualTo(valuesThroughJackson(text));
            if (values == null) continue;
            read++;
            // The writer copies what the scanner has passed.
            byte[] written = STEP.result(Content.of(text)).getBytes(UTF_8);
            assertThat(valuesThroughJackson(written)).as(shown).isEqualTo(values);
        }
        assertThat(read).isBetween(1000, 5000);
    }

    /** Now and then a field is left out, or another's name comes in its place. */
    private static String object(RandomJson json, Random random) {
        return COLUMNS.stream()
                .filter(column -> random.nextInt(12) > 0)
                .map(column -> random.nextInt(20) == 0 ? json.any(COLUMNS) : column)
                .map(column -> '"' + column.name() + "\":" + json.any(column.values()))
                .collect(Collectors.joining(",", "{", "}"));
    }

    /** Jackson prints the tokens that it finds with spaces between, which keeps the reader off the short cut. */
    private static List<String> valuesThroughJackson(byte[] text) throws IOException {
        var spaced = new StringWriter();
        try (JsonParser parser = JACKSON.createParser(
                        UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString());
                JsonGenerator printer = JACKSON.writer().createGenerator(spaced)) {
            while (parser.nextToken() != null) {
                if (parser.currentToken().isNumeric()) printer.writeNumber(parser.getString());
                else printer.copyCurrentEvent(parser);
            }
        } catch (JacksonException | CharacterCodingException refused) {
            return null;
        }
        assertThat(spaced.toString()).doesNotContain("\"a\":");
        return values(spaced.toString().getBytes(UTF_8));
    }

    /** The writer spells out a decimal's exponent. */
    private static Object plain(Object value) {
        return value instanceof BigDecimal decimal ? decimal.toPlainString() : value;
    }

    /** Null if the text is refused. */
    private static List<String> values(byte[] text) throws IOException {
        var values = new ArrayList<String>();
        try (RecordStream records =
                STEP.settings().reader().read(Samples.flowFile().withContent(Content.of(text)))) {
            for (DataRecord record = records.next(); record != null; record = records.next()) {
                for (Column column : COLUMNS) values.add(column.name() + "=" + plain(record.get(column.name())));
            }
            return values;
        } catch (BadDataException refused) {
            return null;
        }
    }
}
