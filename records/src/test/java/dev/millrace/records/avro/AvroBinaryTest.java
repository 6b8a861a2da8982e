package dev.millrace.records.avro;

import static dev.millrace.records.Formats.avroRecord;
import static dev.millrace.records.Formats.file;
import static dev.millrace.records.Formats.records;
import static dev.millrace.records.Formats.rows;
import static dev.millrace.records.Formats.service;
import static dev.millrace.records.Formats.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.records.Formats;
import dev.millrace.records.csv.CSVReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the reader and the writer to Avro's own. */
class AvroBinaryTest {
    private static final String SALE =
            avroRecord("{'name':'id','type':'int'},{'name':'note','type':['null','string']}");
    private static final Schema SALES = AvroSchemas.parse(SALE);
    private static final AvroReader READER = service(AvroReader.class);
    private static final AvroRecordSetWriter WRITER = service(AvroRecordSetWriter.class);

    private static AvroReader readerOf(String schema) {
        return service(AvroReader.class, "Schema Access Strategy", "schema-text-property", "Schema Text", schema);
    }

    private static byte[] avroWrites(org.apache.avro.Schema schema, String codec, List<@Nullable Object> data)
            throws IOException {
        var out = new ByteArrayOutputStream();
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, out);
            for (Object datum : data) writer.append(datum);
        }
        return out.toByteArray();
    }

    private static List<Object> avroReads(FlowFile file) throws IOException {
        var data = new ArrayList<Object>();
        try (var stream = new DataFileStream<>(file.content().open(), new GenericDatumReader<>())) {
            stream.forEach(data::add);
        }
        return data;
    }

    private static FlowFile copy(FlowFile file, RecordWriter writer) throws IOException {
        List<DataRecord> records = records(READER, file);
        return write(writer, records.getFirst().schema(), records);
    }

    private static FlowFile randomFile(int seed, String codec, int count) throws IOException {
        var random = new RandomAvro(seed);
        var schema = random.record(0);
        var data = new ArrayList<@Nullable Object>();
        for (int i = 0; i < count; i++) data.add(random.value(schema, 0));
        return file(avroWrites(schema, codec, data));
    }

    @Test
    void copiesAnyFileThatAvroWrites() throws IOException {
        for (int seed = 0; seed < 400; seed++) {
            FlowFile original = randomFile(seed, "null", 5);
            assertThat(avroReads(copy(original, WRITER)))
                    .as("seed %d", seed)
                    .hasToString(avroReads(original).toString());
        }
    }

    @ParameterizedTest
    @CsvSource({"NONE,null", "DEFLATE,deflate", "SNAPPY,snappy", "BZIP2,bzip2", "LZO,xz", "ZSTANDARD,zstandard"})
    void readsAndWritesEveryCodec(String setting, String codec) throws IOException {
        var schema = new org.apache.avro.Schema.Parser().parse(SALE);
        var data = new ArrayList<@Nullable Object>();
        for (int i = 0; i < 3000; i++) {
            var sale = new GenericData.Record(schema);
            sale.put(0, i);
            sale.put(1, "a note that is long enough to fill several blocks");
            data.add(sale);
        }
        FlowFile copied = copy(
                Formats.stored(avroWrites(schema, codec, data)),
                service(AvroRecordSetWriter.class, "compression-format", setting));
        assertThat(avroReads(copied)).isEqualTo(data);
        assertThat(copied.content().bytes().text()).contains(codec);
        assertThat(copied.attributes())
                .containsEntry("record.count", "3000")
                .containsEntry("mime.type", "application/avro-binary");
    }

    @Test
    void keepsEveryDigitUnderADerivedSchema() throws IOException {
        var schema = new Schema(List.of(
                Field.optional("net total", new Type.Decimal(19, 2)), Field.optional("at", Type.Simple.TIMESTAMP)));
        var total = new BigDecimal("12345678901234567.89");
        var records = new ArrayList<DataRecord>();
        for (String fraction : List.of("123", "123456", "123456789")) {
            records.add(DataRecord.of(schema, total, Instant.parse("1969-12-31T12:00:00." + fraction + "Z")));
            FlowFile written = write(WRITER, schema, records);
            assertThat(rows(READER, written))
                    .isEqualTo(records.stream().map(Formats::values).toList());
            assertThat(written.content().bytes().text())
                    .contains(List.of("millis", "micros", "nanos").get(records.size() - 1));
        }
        DataRecord finest = records.getLast();
        assertThat(rows(READER, file(WRITER.messages(file(""), schema).print(finest))))
                .containsExactly(Formats.values(finest));
        assertThatThrownBy(() -> write(
                        service(AvroRecordSetWriter.class, "Schema Write Strategy", "no-schema"), schema, records))
                .hasMessageContaining("has more digits than Avro's timestamp-millis holds");
        assertThatThrownBy(() -> write(WRITER, schema, List.of(finest.with(0, new BigDecimal("0.005")))))
                .hasMessageContaining("field \"net_total\" is 0.005, which does not fit a decimal");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'int'                                           | 1.5   | is "1.5", which is not an int
            {'type':'fixed','name':'f','size':2}            | abc   | has 3 bytes, but the schema fixes its size at 2
            {'type':'enum','name':'e','symbols':['A']}      | B     | is "B", which is not one of [A]
            {'type':'bytes','logicalType':'decimal','precision':3,'scale':1} | 99.95 | is 99.95, which does not fit a decimal of precision 3
            ['int','boolean']                               | x     | is "x", which is not an int or a boolean
            'string'                                        | \uD83D | holds half of a surrogate pair
            'string'                                        |       | has no value, but the schema requires one
            """)
    void refusesAValueAndLeavesNothingOfItsRecord(String type, @Nullable String value, String message)
            throws IOException {
        Schema schema = AvroSchemas.parse(
                avroRecord("{'name':'id','type':'int'},{'name':'v','type':{'type':'array','items':" + type + "}}"));
        RecordSink sink = WRITER.open(file(""), schema, Formats.ROOM);
        assertThatThrownBy(() -> sink.write(DataRecord.of(schema, 1, Arrays.asList(value))))
                .hasMessageContaining("record 1 of the output, field \"v[0]\" " + message);
        sink.write(DataRecord.of(schema, 2, List.of()));
        assertThat(avroReads(sink.finish(file("")))).hasToString("[{\"id\": 2, \"v\": []}]");
    }

    @Test
    void writesPackedRecordsAsItWritesOthers() throws IOException {
        String csv = "i,l,d,b,s\n1,-3000000000,-0.0,true,x\n,4,2.5,false,é\n-7,,,,\"a,\"\"b\"\n8,9,0.1,true,\" c,d\"\n";
        List<DataRecord> packed = records(service(CSVReader.class), file(csv));
        Schema inferred = packed.getFirst().schema();
        List<DataRecord> plain = packed.stream()
                .map(record -> DataRecord.of(inferred, Formats.values(record).toArray()))
                .toList();
        Schema other = AvroSchemas.parse(avroRecord("""
                {'name':'s','type':'string'},{'name':'i','type':['null','double']},{'name':'l','type':['string','null']},
                {'name':'b','type':['null','int','boolean']}"""));
        for (Schema schema : List.of(inferred, other)) {
            assertThat(avroReads(write(WRITER, schema, packed))).isEqualTo(avroReads(write(WRITER, schema, plain)));
        }
    }

    @Test
    void convertsAFileToTheGivenSchema() throws IOException {
        FlowFile written = write(WRITER, SALES, List.of(DataRecord.of(SALES, 1, "x")));
        String newer = avroRecord(
                "{'name':'shop','type':'string','default':'web'},{'name':'number','type':'long','aliases':['id']}");
        assertThat(rows(readerOf(newer), written)).containsExactly(List.of("web", 1L));
        assertThatThrownBy(() -> rows(readerOf(avroRecord("{'name':'shop','type':'string'}")), written))
                .hasMessageContaining("record 1, field \"shop\" has no value");
    }

    @Test
    void writesAndReadsBareRecordsAndMessages() throws IOException {
        var writer = service(AvroRecordSetWriter.class, "Schema Write Strategy", "full-schema-attribute");
        var reader = service(AvroReader.class, "Schema Access Strategy", "schema-text-property");
        List<DataRecord> sales = List.of(DataRecord.of(SALES, 1, "x"), DataRecord.of(SALES, -1, null));
        FlowFile written = write(writer, SALES, sales);
        assertThat(HexFormat.of().formatHex(written.content().bytes().toArray()))
                .isEqualTo("020202780100");
        assertThat(rows(reader, written)).containsExactly(List.of(1, "x"), Arrays.asList(-1, null));

        RecordWriter.MessagePrinter printer = writer.messages(written, SALES);
        RecordReader.MessageParser parser = reader.messages(written);
        var parsed = new ArrayList<DataRecord>();
        for (DataRecord sale : sales) parser.parse(Bytes.of(printer.print(sale)), parsed::add);
        assertThat(parsed.stream().map(Formats::values)).containsExactlyElementsOf(rows(reader, written));
        assertThatThrownBy(() -> rows(READER, written)).hasMessageContaining("does not start as an Avro file does");
        assertThatThrownBy(() -> service(
                        AvroRecordSetWriter.class,
                        "Schema Write Strategy",
                        "no-schema",
                        "Compression Format",
                        "SNAPPY"))
                .hasMessageContaining("only a file with an embedded schema can be compressed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'v','type':'string'}                          | feffffff07           | a length is given as 1,073,741,823 bytes, in data of 5
            {'name':'v','type':'string'}                          | 02ff                 | a string is not valid UTF-8
            {'name':'v','type':'double'}                          | 0000                 | the data ends too early
            {'name':'v','type':['null','int']}                    | 04                   | it asks for union branch 2, but the schema has 2
            {'name':'v','type':{'type':'array','items':'null'}}   | feffffffffffffff7f00 | it claims more items than 10 bytes can hold
            {'name':'v','type':'null'}                            | 00                   | it claims more items than 1 bytes can hold
            {'name':'v','type':'sale'}                            | 00                   | records are nested more than 500 deep
            """)
    void refusesLengthsThatCannotBeTrue(String field, String hex, String message) {
        FlowFile hostile = file(HexFormat.of().parseHex(hex));
        assertThatThrownBy(() -> rows(readerOf(avroRecord(field)), hostile))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("record 1", message);
    }

    @Test
    void refusesARecordOfTooManyItems() {
        var out = new AvroOutput();
        out.writeLong(10_000_001);
        out.writeFixed(new byte[10_000_002]);
        AvroReader reader = readerOf(avroRecord("{'name':'v','type':{'type':'array','items':'int'}}"));
        assertThatThrownBy(() -> rows(reader, file(out.toArray()))).hasMessageContaining("more than the limit of");
    }

    @Test
    void noticesAFileThatWasCutOff() throws IOException {
        Content whole =
                write(WRITER, SALES, List.of(DataRecord.of(SALES, 1, "x"))).content();
        long header = write(WRITER, SALES, List.of()).content().size();
        for (long size = 0; size < whole.size(); size++) {
            FlowFile cut = file("").withContent(whole.slice(0, size));
            if (size == header) assertThat(rows(READER, cut)).isEmpty();
            else assertThatThrownBy(() -> rows(READER, cut)).isInstanceOf(BadDataException.class);
        }
    }

    @Test
    void takesDamageForBadDataAndNothingWorse() throws IOException {
        var random = new Random(1);
        List<Codec> codecs = List.of(Codec.values());
        int refused = 0;
        for (int seed = 0; seed < 120; seed++) {
            String codec = seed % 2 == 0 ? "null" : codecs.get(seed / 2 % codecs.size()).avroName;
            byte[] sound = randomFile(seed, codec, 4).content().bytes().toArray();
            for (int i = 0; i < 40; i++) {
                byte[] damaged = sound.clone();
                damaged[sound.length - 1 - random.nextInt(i % 4 == 0 ? sound.length : 80)] = (byte) random.nextInt();
                try {
                    records(READER, file(damaged));
                } catch (BadDataException expected) {
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(2000);
    }
}
