package dev.millrace.parquet;

import static dev.millrace.parquet.Conversions.*;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Property;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetRecordSetWriterTest {
    private static final String NESTED =
            "[{'id':1,'tags':['a','b'],'lines':[{'sku':'é','sizes':[[1,2],[],[3]]},{'sku':null,'sizes':null}],'extra':{},'any':'x'},"
                    + "{'id':2,'tags':[],'lines':null,'extra':null,'any':7},{'id':3,'tags':null,'lines':[],'extra':{},'any':null}]";

    @ParameterizedTest
    @CsvSource({
        "UNCOMPRESSED,PARQUET_1_0,true",
        "SNAPPY,PARQUET_2_0,false",
        "GZIP,PARQUET_1_0,false",
        "ZSTD,PARQUET_2_0,true",
        "LZ4,PARQUET_1_0,true",
        "LZ4_RAW,PARQUET_2_0,true"
    })
    void nestedRecordsComeBackAsTheyWere(String codec, String version, String oldLists) throws IOException {
        byte[] file = parquet(
                NESTED,
                "compression-type",
                codec,
                "writer-version",
                version,
                "avro-write-old-list-structure",
                oldLists);
        assertThat(json(file)).isEqualTo(NESTED);
        assertThat(groups(file).getFirst().getColumns().getFirst().getCodec()).hasToString(codec);
    }

    @Test
    void setsTheAttributesOfAWriter() {
        FlowFile file = write(
                        "[{'a':1},{'a':2}]",
                        schema("{'name':'a','type':'int'}", "Schema Write Strategy", "schema-name"))
                .only("success");
        assertThat(file.attribute("mime.type")).isEqualTo("application/parquet");
        assertThat(file.attribute("record.count")).isEqualTo("2");
        assertThat(file.attribute("schema.name")).isEqualTo("sale");
    }

    @Test
    void aNullElementNeedsThreeLevels() throws IOException {
        assertThat(cause(write("[{'a':[1,null]}]")))
                .isEqualTo(
                        "record 1 of the output, field \"a[1]\" is null, which a two-level list cannot hold. Set \"Avro Write Old List Structure\" to false.");
        assertThat(json(parquet("[{'a':[1,null]}]", "Avro Write Old List Structure", "false")))
                .isEqualTo("[{'a':[1,null]}]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.005", "1000.00"})
    void refusesADecimalThatDoesNotFit(String value) {
        assertThat(
                        cause(
                                write(
                                        "[{'a':" + value + "}]",
                                        schema(
                                                "{'name':'a','type':{'type':'bytes','logicalType':'decimal','precision':5,'scale':2}}"))))
                .contains("field \"a\" is " + value + ", which does not fit a decimal of precision 5 and scale 2.");
    }

    @Test
    void refusesATimeFinerThanItsSchema() {
        assertThat(cause(write(
                        "[{'a':'2024-01-01T00:00:00.000001Z'}]",
                        schema("{'name':'a','type':{'type':'long','logicalType':'timestamp-millis'}}"))))
                .contains("field \"a\" is 2024-01-01T00:00:00.000001Z, but the schema counts it in milliseconds.");
    }

    @Test
    void fillsInDefaultsAndRefusesWhatIsMissing() throws IOException {
        assertThat(
                        json(
                                parquet(
                                        "[{'old':'5'}]",
                                        schema(
                                                "{'name':'a','type':'int','aliases':['old']},{'name':'b','type':'string','default':'x'}"))))
                .isEqualTo("[{'a':5,'b':'x'}]");
        assertThat(cause(write("[{'b':1}]", schema("{'name':'a','type':'int'}"))))
                .contains("field \"a\" has no value, but the schema requires one.");
    }

    @Test
    void explainsSchemasThatHaveNoColumns() throws IOException {
        assertThat(records(parquet("[]", schema("{'name':'a','type':'int'}")))).isEmpty();
        assertThat(cause(write("[{}]"))).contains("a Parquet file needs at least one column");
        assertThat(cause(write("[{}]", schema("{'name':'next','type':['null','sale']}"))))
                .contains("the schema of the field \"next\" holds itself");
        assertThat(cause(write("[{'a':1}]", "INT96 Fields", "a")))
                .contains("\"INT96 Fields\" names \"a\", which is an int.");
    }

    @Test
    void refusesSettingsThatCannotWork() {
        converting(JsonTreeReader.class, "Compression Type", "LZO").isRefused("Millrace cannot write LZO");
        converting(JsonTreeReader.class, "Schema Write Strategy", "confluent-encoded")
                .isRefused("cannot start with a header");
    }

    @Test
    void endsARowGroupAtItsSizeOrWhenMemoryIsShort() throws IOException {
        var text = new StringBuilder();
        for (int i = 0; i < 4000; i++)
            text.append("{\"a\":\"").append(Integer.toString(i).repeat(100)).append("\"}\n");
        FlowFile input = Samples.textFile(text.toString(), "size", "100 KB");
        assertThat(groups(written(converting(JsonTreeReader.class).given(input).run())))
                .hasSize(1);
        assertThat(groups(written(converting(JsonTreeReader.class, "Row Group Size", "${size}")
                        .given(input)
                        .run())))
                .hasSizeBetween(10, 16);
        byte[] cramped = written(converting(JsonTreeReader.class)
                .withMemoryBudget(1 << 20)
                .given(input)
                .run());
        assertThat(groups(cramped)).hasSizeGreaterThan(3);
        assertThat(records(cramped)).hasSize(4000);
    }

    @Test
    void refinesEachFieldsUnitAndGoesOnAfterARefusal() throws IOException {
        var outcome = assertThatProcessor(WritesTimes.class)
                .withService("Writer", ParquetRecordSetWriter.class)
                .given(Samples.flowFile())
                .run();
        FlowFile file = outcome.only("success");
        assertThat(file.attribute("refused"))
                .startsWith(
                        "record 3 of the output has a time in nanoseconds, but in an earlier record field \"until\" is 9999-12-31T00:00:00Z, which is outside the range");
        assertThat(json(written(outcome)))
                .isEqualTo(
                        "[{'at':'1969-12-31T23:59:59.999Z','until':'9999-12-31T00:00:00Z'},"
                                + "{'at':'2024-01-01T00:00:00.000001Z','until':null},{'at':'2024-01-01T00:00:00.123456789Z','until':null}]");
        assertThat(columns(written(outcome))).contains("at (TIMESTAMP(NANOS,true))", "until (TIMESTAMP(MILLIS,true))");
        assertThat(json(Samples.bytes(outcome.only("original")).toArray()))
                .isEqualTo("[{'at':'2024-01-01T00:00:00.123456789Z','until':null}]");
    }

    private static List<BlockMetaData> groups(byte[] file) throws IOException {
        return Footer.read(Content.of(file)).getBlocks();
    }

    /** Writes ever finer times to one file, past any that is refused, and the last also as a message. */
    public record WritesTimes(Settings settings) implements Processor {
        private static final Schema SCHEMA = new Schema(
                List.of(Field.required("at", Type.Simple.TIMESTAMP), Field.optional("until", Type.Simple.TIMESTAMP)));

        public record Settings(@Property("Writer") RecordWriter writer) {}

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS, Route.FAILURE, Route.ORIGINAL);
        }

        @Override
        public void process(List<FlowFile> batch, Output out) throws IOException {
            FlowFile file = batch.getFirst();
            List<DataRecord> records = List.of(
                    row("1969-12-31T23:59:59.999Z", "9999-12-31T00:00:00Z"),
                    row("2024-01-01T00:00:00.000001Z", null),
                    row("2024-01-01T00:00:00Z", "2024-01-01T00:00:00.000000001Z"),
                    row("2024-01-01T00:00:00.123456789Z", null));
            RecordSink sink = settings.writer.open(file, SCHEMA, out);
            for (DataRecord record : records) {
                try {
                    sink.write(record);
                } catch (BadDataException e) {
                    file = file.with("refused", String.valueOf(e.getMessage()));
                }
            }
            out.send(Route.SUCCESS, sink.finish(file));
            out.send(
                    Route.ORIGINAL,
                    file.withContent(
                            Content.of(settings.writer.messages(file, SCHEMA).print(records.getLast()))));
        }

        private static DataRecord row(String at, @Nullable String until) {
            return DataRecord.of(SCHEMA, at, until);
        }
    }
}
