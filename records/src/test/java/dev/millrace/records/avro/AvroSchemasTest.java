package dev.millrace.records.avro;

import static dev.millrace.api.record.Type.Simple.BIGINT;
import static dev.millrace.api.record.Type.Simple.DATE;
import static dev.millrace.api.record.Type.Simple.INT;
import static dev.millrace.api.record.Type.Simple.STRING;
import static dev.millrace.api.record.Type.Simple.TIMESTAMP;
import static dev.millrace.records.Formats.avroRecord;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema.Parser;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvroSchemasTest {
    @Test
    void readsTypesDefaultsAndAliases() {
        Schema schema = AvroSchemas.parse(avroRecord("""
                {'name':'total','type':{'type':'bytes','logicalType':'decimal','precision':9,'scale':2},'default':'\\u00ff'},
                {'name':'day','type':[{'type':'int','logicalType':'date'},'null'],'default':1,'aliases':['Day of sale']},
                // Avro allows comments.
                {'name':'kind','type':{'type':'enum','name':'a.kind','symbols':['CARD','CASH']}},
                {'name':'again','type':{'type':'map','values':['null','a.kind']},'default':{'x':'CASH'}},
                {'name':'either','type':['null','int','string'],'default':null}"""));

        var kind = new Type.Symbols("kind", List.of("CARD", "CASH"));
        assertThat(schema.fields())
                .containsExactly(
                        new Field("total", new Type.Decimal(9, 2), false, new BigDecimal("-0.01"), List.of()),
                        new Field("day", DATE, true, LocalDate.of(1970, 1, 2), List.of("Day of sale")),
                        Field.required("kind", kind),
                        new Field("again", new Type.MapOf(kind, true), false, Map.of("x", "CASH"), List.of()),
                        Field.optional("either", new Type.OneOf(List.of(INT, STRING))));
        assertThat(schema.origin().name()).isEqualTo("sale");
        assertThat(AvroSchemas.print(schema)).doesNotContain("comments", "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'a','type':'date'}                   | at field "a": there is no type "date"
            {'name':'a b','type':'int'}                  | does not allow the name "a b". Write "a_b"
            {'name':'a'}                                 | at field "a": "type" is missing
            {'name':'a','type':['int','int']}            | a union holds int twice
            {'name':'a','type':'int','default':'1'}      | the default "1" is not of the field's type
            {'name':'a','type':'int','default':null}     | the default null is not of the field's type
            {'name':'a','type':'int'},{'name':'a','type':'int'} | two fields are named "a"
            {'name':'a','type':'int'},                   | not valid JSON at line 1, column 68
            """)
    void saysWhatIsWrongWithASchema(String fields, String message) {
        assertThatThrownBy(() -> AvroSchemas.parse(avroRecord(fields)))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining(message);
    }

    @Test
    void followsARecursiveRecordToAStatedDepth() {
        Schema list = AvroSchemas.parse(avroRecord("{'name':'next','type':['null','sale']}"));
        Map<String, Object> value = Map.of();
        for (int depth = 1; depth < 32; depth++) value = Map.of("next", value);
        assertThat(Values.convert(value, list)).isInstanceOf(DataRecord.class);

        Object tooDeep = Map.of("next", value);
        assertThatThrownBy(() -> Values.convert(tooDeep, list))
                .hasMessageContaining("depth that a recursive schema allows");
    }

    @Test
    void refusesASchemaThatDoublesAtEveryLevel() {
        String type = "'int'";
        for (int level = 1; level < 40; level++) {
            type = "{'type':'record','name':'r%d','fields':[{'name':'a','type':%s},{'name':'b','type':%s}]}"
                    .formatted(level, type, level == 1 ? "'int'" : "'r" + (level - 1) + "'");
        }
        String text = avroRecord("{'name':'all','type':" + type + "}");
        assertThatThrownBy(() -> AvroSchemas.parse(text)).hasMessageContaining("the Avro schema is too large");
    }

    @Test
    void derivesLegalNamesAndKeepsTheRealOnesAsAliases() {
        var schema = new Schema(List.of(
                Field.optional("unit price", BIGINT),
                Field.required("unit_price", new Type.OneOf(List.of(INT, DATE))),
                new Field("1st", TIMESTAMP, false, Instant.ofEpochSecond(1), List.of()),
                Field.required("a-b", new Schema(List.of(Field.required("größe", INT))))));

        assertThat(AvroSchemas.print(schema).replace('"', '\'')).isEqualToIgnoringWhitespace("""
                {'type':'record','name':'nifiRecord','namespace':'org.apache.nifi','fields':[
                  {'name':'unit_price_2','type':['string','null'],'aliases':['unit price']},
                  {'name':'unit_price','type':['int','string']},
                  {'name':'_st','type':{'type':'long','logicalType':'timestamp-millis'},'default':1000,'aliases':['1st']},
                  {'name':'a_b','type':{'type':'record','name':'a_bType','namespace':'org.apache.nifi',
                    'fields':[{'name':'größe','type':'int'}]},'aliases':['a-b']}]}""");
    }

    @Test
    void agreesWithAvrosParser() {
        for (int seed = 0; seed < 300; seed++) {
            var expected = new RandomAvro(seed).record(0);
            String text = expected.toString();
            assertSame(ParsedSchema.ofUser(text).root(), expected, new HashSet<>());

            Schema schema = AvroSchemas.parse(text);
            assertThat(new Parser().parse(AvroSchemas.print(schema))).isEqualTo(expected);
            assertThat(new Parser()
                            .parse(AvroSchemas.print(new Schema(schema.fields())))
                            .getFields())
                    .hasSameSizeAs(schema.fields());
        }
    }

    @Test
    void readsADamagedSchemaAsAvroDoesOrRefusesIt() {
        String[] parts = {
            "\"null\"",
            "\"int\"",
            "\"r0\"",
            "\"record\"",
            "\"array\"",
            "\"name\"",
            "\"default\"",
            "[]",
            "{}",
            "-1",
            "null"
        };
        var random = new Random(1);
        int read = 0;
        for (int seed = 0; seed < 2000; seed++) {
            String text = new RandomAvro(seed % 200).record(0).toString();
            var tokens =
                    Pattern.compile("\"[^\"]*\"|\\d+").matcher(text).results().toList();
            var token = tokens.get(random.nextInt(tokens.size()));
            String damaged = text.substring(0, token.start())
                    + parts[random.nextInt(parts.length)]
                    + text.substring(token.end());
            AvroType actual = attempt(() -> ParsedSchema.ofUser(damaged).root(), BadDataException.class);
            var expected = attempt(() -> new Parser().parse(damaged), RuntimeException.class);
            if (actual == null || expected == null) continue;
            assertSame(actual, expected, new HashSet<>());
            read++;
        }
        assertThat(read).isGreaterThan(100);
    }

    private static <T> @Nullable T attempt(Supplier<T> parse, Class<? extends RuntimeException> refusal) {
        try {
            return parse.get();
        } catch (RuntimeException e) {
            if (refusal.isInstance(e)) return null;
            throw e;
        }
    }

    private static void assertSame(AvroType actual, org.apache.avro.Schema expected, Set<AvroType> seen) {
        if (!expected.isUnion()) assertThat(actual.name()).isEqualTo(expected.getFullName());
        var logical = expected.getLogicalType();
        switch (actual) {
            case AvroType.Primitive(AvroType.Scalar scalar) ->
                assertThat(scalar.logicalType).isEqualTo(logical == null ? null : logical.getName());
            case AvroType.Fixed fixed -> assertThat(fixed.size()).isEqualTo(expected.getFixedSize());
            case AvroType.Decimal decimal ->
                assertThat(LogicalTypes.decimal(
                                decimal.type().precision(), decimal.type().scale()))
                        .isEqualTo(logical);
            case AvroType.Symbols symbols -> assertThat(symbols.symbols()).isEqualTo(expected.getEnumSymbols());
            case AvroType.ArrayOf array -> assertSame(array.items(), expected.getElementType(), seen);
            case AvroType.MapOf map -> assertSame(map.values(), expected.getValueType(), seen);
            case AvroType.Union(List<AvroType> branches) -> {
                assertThat(branches).hasSameSizeAs(expected.getTypes());
                for (int i = 0; i < branches.size(); i++)
                    assertSame(branches.get(i), expected.getTypes().get(i), seen);
            }
            case AvroType.Struct record -> {
                if (!seen.add(record)) return;
                assertThat(record.members).hasSameSizeAs(expected.getFields());
                for (var field : expected.getFields()) {
                    AvroType.Member member = record.members.get(field.pos());
                    assertThat(member.name()).isEqualTo(field.name());
                    assertThat(member.aliases()).hasSameElementsAs(field.aliases());
                    assertSame(member.type(), field.schema(), seen);
                }
            }
        }
    }
}
