package dev.millrace.records.json;

import static dev.millrace.records.json.Rewrite.schema;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xerial.snappy.SnappyInputStream;

class JsonRecordSetWriterTest {
    private static final List<String> PERSON = schema("""
            {'name':'id','type':'int'}, {'name':'name','type':['null','string']}, {'name':'p','type':['null','double']},
            {'name':'home','type':['null',{'type':'record','name':'home','fields':[{'name':'zip','type':['null','string']}]}]}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Output Grouping | output-array | { 'p': 1.50, 'id': '5' } | [{'p':1.50,'id':'5'}]
            Output Grouping | output-array | {'p':3,'id':'5','name':null} | [{'id':5,'name':null,'p':3.0,'home':null}]
            Output Grouping | output-array | {'id':1,'ssn':null,'home':{'zip':'1','code':2}} | [{'id':1,'home':{'zip':'1'}}]
            Output Grouping | output-oneline | [{'id':1},{'id':2}] | {'id':1}~{'id':2}
            Output Grouping | output-oneline | [] | ``
            Serialized JSON Input Handling | DISABLED | {'id':'5'} | [{'id':5,'name':null,'p':null,'home':null}]
            Suppress Null Values | always-suppress | {'id':1,'name':null,'home':{'zip':null}} | [{'id':1,'home':{}}]
            Suppress Null Values | suppress-missing | {'id':1,'name':null} | [{'id':1,'name':null}]
            Allow Scientific Notation | false | {'p':1.5e10} {'p':1e-7,'name':null} | [{'p':15000000000.0},{'id':null,'name':null,'p':0.0000001,'home':null}]
            Allow Scientific Notation | true | {'p':1.5e10} {'p':1e-7,'name':null} | [{'p':1.5e10},{'id':null,'name':null,'p':1.0E-7,'home':null}]
            Pretty Print JSON | true | [] | [ ]
            """)
    void writesAsItIsSet(String property, String value, String json, String expected) throws IOException {
        assertThat(Rewrite.of(PERSON, List.of(property, value)).result(json)).isEqualTo(expected.replace('~', '\n'));
    }

    @Test
    void indents() throws IOException {
        assertThat(Rewrite.of(List.of(), List.of("Pretty Print JSON", "true")).result("{'l':[1,{'x':[]}],'m':{}} {}"))
                .isEqualTo("""
                        [ {
                          'l' : [ 1, {
                            'x' : [ ]
                          } ],
                          'm' : { }
                        }, {
                          'l' : null,
                          'm' : null
                        } ]""");
    }

    @Test
    void convertsToItsOwnSchemaOrRefuses() throws IOException {
        Rewrite rewrite = Rewrite.of(List.of(), PERSON);
        assertThat(rewrite.result("{'name':7,'id':'5','x':1}")).isEqualTo("[{'id':5,'name':'7','p':null,'home':null}]");
        assertThat(rewrite.result("{'id':1} {'id':1.5}"))
                .startsWith("record 2 of the output, field 'id' is 1.5, which is not an int.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Timestamp Representation | AUTO               | '2024-01-31T12:00:00.123456789+05:30'
            Timestamp Representation | EPOCH_MILLISECONDS | 1706682600123
            Timestamp Representation | EPOCH_SECONDS      | 1706682600.123456789
            Timestamp Format         | ss.SSSSSSSSS       | '00.123456789'
            """)
    void writesTimestamps(String property, String value, String expected) throws IOException {
        var reader = List.of("Timestamp Format", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSSSSXXX");
        assertThat(Rewrite.of(reader, List.of(property, value)).result("{'at':'2024-01-31T12:00:00.123456789+05:30'}"))
                .isEqualTo("[{'at':" + expected + "}]");
    }

    @ParameterizedTest
    @CsvSource({
        "gzip, gz, application/gzip",
        "bzip2, bzip2, application/x-bzip2",
        "xz-lzma2, xz, application/x-xz",
        "zstd, zstd, application/zstd",
        "snappy framed, snappy-framed, application/x-snappy-framed",
        "snappy, , application/x-snappy"
    })
    void compresses(String format, String codec, String mimeType) throws IOException {
        FlowFile file =
                Rewrite.of(List.of(), List.of("Compression Format", format)).rewrite(Content.of("{\"a\":1}"));
        InputStream packed = file.content().open();
        try (InputStream in = codec == null
                ? new SnappyInputStream(packed)
                : new CompressorStreamFactory().createCompressorInputStream(codec, packed)) {
            assertThat(in).hasContent("[{\"a\":1}]");
        }
        assertThat(file.attribute("mime.type")).isEqualTo(mimeType);
    }

    @Test
    void tellsTheSchemaInAttributes() throws IOException {
        Content empty = Content.of("{}");
        var byName = List.of("Schema Write Strategy", "schema-name");
        assertThat(Rewrite.of(PERSON, byName).rewrite(empty).attribute("schema.name"))
                .isEqualTo("r");
        assertThat(Rewrite.of(List.of(), byName).result(empty)).startsWith("the records' schema has no name");
        assertThat(Rewrite.of(PERSON, List.of("Schema Write Strategy", "full-schema-attribute"))
                        .rewrite(empty)
                        .attribute("avro.schema"))
                .contains("\"zip\"");
    }

    @Test
    void printsAMessageAsOneObjectAndChangesNoValueUnderAnInferredSchema() throws IOException {
        var schema = new Schema(
                List.of(
                        Field.optional("n", Type.Simple.INT),
                        Field.optional("s", Type.Simple.STRING),
                        Field.optional("d", Type.Simple.DOUBLE)),
                Schema.Origin.INFERRED);
        byte[] message = Rewrite.of(List.of(), List.of())
                .settings()
                .writer()
                .messages(flowFile(), schema)
                .print(DataRecord.of(schema, new BigDecimal("1.50"), "\"\\\n\u0001é😀\uD800", Double.NaN));
        assertThat(message)
                .asString(UTF_8)
                .isEqualTo("{\"n\":1.50,\"s\":\"\\\"\\\\\\n\\u0001é😀\\uD800\",\"d\":\"NaN\"}");
    }

    @Test
    void streamsMoreRecordsThanTheMemoryBudgetHolds() {
        String lines = "{\"id\":1,\"name\":\"Ann\"}\n".repeat(100_000).strip();
        var outcome = Rewrite.inFlow(List.of(), List.of("Output Grouping", "output-oneline"))
                .withMemoryBudget(1 << 20)
                .given(textFile(lines))
                .run();
        assertThat(outcome.texts("success")).containsExactly(lines);
    }

    @Test
    void refusesSettingsThatDoNotFitTogether() {
        Rewrite.inFlow(List.of(), List.of("Pretty Print JSON", "true", "Output Grouping", "output-oneline"))
                .isRefused("Pretty Print JSON", "does not fit on one line");
        Rewrite.inFlow(List.of(), List.of("Timestamp Representation", "FORMATTED_STRING"))
                .isRefused("Set \"Timestamp Format\"");
        Rewrite.inFlow(List.of("Date Format", "yyyy-bb"), List.of())
                .isRefused("\"yyyy-bb\" is not a date or time pattern");
    }
}
