package dev.millrace.records.avro;

import static dev.millrace.records.Formats.avroRecord;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Values;
import dev.millrace.records.Formats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResolverTest {
    @Test
    void evolvedSchemasAreResolvedAsAvroDoes() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            var avro = new RandomAvro(seed);
            Schema written = avro.record(3);
            Schema wanted = evolve(written, new Random(seed));
            byte[] data = encode(written, avro.value(written, 3));
            Object byAvro = new GenericDatumReader<>(written, wanted)
                    .read(null, DecoderFactory.get().binaryDecoder(data, null));
            Object expected = ValueDecoder.of(ParsedSchema.ofData(wanted.toString()))
                    .read(new AvroInput(Bytes.of(encode(wanted, byAvro))));
            assertThat(plain(resolve(written.toString(), wanted.toString(), data)))
                    .as("seed %d", seed)
                    .isEqualTo(plain(expected));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int' | 'double' | 06 | 3.0
            'string' | ['null','bytes','string'] | 0261 | a
            'bytes' | 'string' | 0261 | a
            ['null','int'] | 'long' | 0206 | 3
            {'type':'enum','name':'e','symbols':['A','B']} | {'type':'enum','name':'e','symbols':['X','A'],'default':'X'} | 02 | X
            {'type':'long','logicalType':'timestamp-millis'} | {'type':'long','logicalType':'timestamp-micros'} | d00f | 1970-01-01T00:00:01Z
            {'type':'bytes','logicalType':'decimal','precision':4,'scale':1} | {'type':'bytes','logicalType':'decimal','precision':9,'scale':2} | 020f | 1.5
            """)
    void valuesKeepTheirMeaning(String written, String wanted, String data, String expected) throws IOException {
        assertThat(Values.text(resolveField(written, wanted, data))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ['null','int'] | 'int' | 00 | it was written as null
            'long' | 'int' | 06 | it was written as long
            {'type':'enum','name':'e','symbols':['A','B']} | {'type':'enum','name':'e','symbols':['A']} | 02 | lacks the symbol B
            {'type':'record','name':'r','fields':[]} | {'type':'record','name':'r','fields':[{'name':'b','type':'int'}]} | 00 | Give it a default
            """)
    void whatCannotBeResolvedIsBadData(String written, String wanted, String data, String reason) {
        assertThatThrownBy(() -> resolveField(written, wanted, data))
                .isInstanceOf(BadDataException.class)
                .hasMessageContaining(reason);
    }

    static @Nullable Object resolveField(String written, String wanted, String data) throws IOException {
        return resolve(
                        avroRecord("{'name':'a','type':" + written + "}"),
                        avroRecord("{'name':'a','type':" + wanted + "}"),
                        HexFormat.of().parseHex(data))
                .get(0);
    }

    static DataRecord resolve(String written, String wanted, byte[] data) throws IOException {
        return Resolver.of(ParsedSchema.ofData(written), ParsedSchema.ofData(wanted))
                .read(new AvroInput(Bytes.of(data)));
    }

    /** Drops, renames, widens, adds and reorders the fields of the outermost record. */
    static Schema evolve(Schema record, Random random) {
        var fields = new ArrayList<Schema.Field>();
        boolean holdsItself = record.toString().split(Pattern.quote(record.getName() + "\""), -1).length > 2;
        for (Schema.Field field : record.getFields()) {
            if (random.nextInt(5) == 0) continue;
            Schema type = field.schema().equals(Schema.create(Schema.Type.INT))
                    ? Schema.create(Schema.Type.LONG)
                    : field.schema();
            boolean renames = !holdsItself && random.nextBoolean();
            fields.add(new Schema.Field(field.name() + (renames ? "_renamed" : ""), type));
            if (renames) fields.getLast().addAlias(field.name());
        }
        fields.add(new Schema.Field("added", Schema.create(Schema.Type.STRING), null, "usual"));
        Collections.shuffle(fields, random);
        return Schema.createRecord(holdsItself ? "Evolved" : record.getFullName(), null, null, false, fields);
    }

    static byte[] encode(Schema schema, @Nullable Object value) throws IOException {
        var out = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(out, null));
        return out.toByteArray();
    }

    static @Nullable Object plain(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case DataRecord record -> plain(Formats.values(record));
            case List<?> list -> list.stream().map(ResolverTest::plain).toList();
            case Map<?, ?> map ->
                new TreeMap<>(map)
                        .entrySet().stream()
                                .map(entry -> Arrays.asList(entry.getKey(), plain(entry.getValue())))
                                .toList();
            case byte[] bytes -> HexFormat.of().formatHex(bytes);
            default -> value;
        };
    }
}
