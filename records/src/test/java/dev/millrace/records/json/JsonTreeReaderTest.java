package dev.millrace.records.json;

import static dev.millrace.records.json.Rewrite.schema;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTreeReaderTest {
    private static final List<String> BY_FIELD = List.of("Serialized JSON Input Handling", "DISABLED");
    private static final Rewrite INFERRED = Rewrite.of(List.of(), List.of());
    private static final Rewrite TYPED = Rewrite.of(schema("""
                    {'name':'id','type':'int','aliases':['key']},
                    {'name':'tier','type':'string','default':'basic'},
                    {'name':'lines','type':['null',{'type':'array','items':
                        {'type':'record','name':'line','fields':[{'name':'price','type':'double'}]}}]}"""), BY_FIELD);

    @Test
    void sendsGoodFilesOnAndBadOnesToFailureUnchanged() {
        FlowFile good = textFile("{\"name\": \"Zoë 日本 😀\"}\r\n{\"id\": 2}\r\n");
        FlowFile bad = textFile("{\"id\":1}\n{\"id\":");
        Rewrite.inFlow(List.of(), List.of())
                .given(good, bad)
                .sendsExactly(
                        to(
                                "success",
                                good.withContent(Content.of("[{\"name\":\"Zoë 日本 😀\"},{\"id\":2}]"))
                                        .with("record.count", "2")
                                        .with("mime.type", "application/json")),
                        to(
                                "failure",
                                bad.with(
                                        Output.FAILURE_REASON,
                                        "line 2, column 7: the JSON ends too soon. Check whether it was cut off.")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                | []
            [ ]                               | []
            {'a':1}{'a':2} [{'a':3},[{}],null] | [{'a':1},{'a':2},{'a':3},{}]
            {'a':1.230,'b':12345678901234567890123,'c':1780000000000000001,'d':null} | [{'a':1.230,'b':12345678901234567890123,'c':1780000000000000001,'d':null}]
            {'a':4,'n':null}{'a':2.5}{'a':'00123','n':null} | [{'a':4,'n':null},{'a':2.5},{'a':'00123','n':null}]
            {'a':1,}        | line 1, column 8: this is not valid JSON. Unexpected character ('}' (code 125)): was expecting double-quote to start property name. Correct the text.
            [{'é':1}{}]     | line 1, column 9: this is not valid JSON. Unexpected character ('{' (code 123)): was expecting comma to separate Array entries. Correct the text.
            [{'a':1}        | line 1, column 9: the JSON ends too soon. Check whether it was cut off.
            {} /* note */   | line 1, column 4: JSON has no comments. Remove this one, or allow them in the reader.
            [{},2]          | record 2 (line 1, column 5), the value is not an object. Each record must be one, alone or in an array.
            """)
    void readsWithAnInferredSchema(String json, String expected) throws IOException {
        assertThat(INFERRED.result(json)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'other':[1],'key':'007'}            | [{'id':7,'tier':'basic','lines':null}]
            {'lines':[{'price':3}],'tier':null,'id':''} | [{'id':null,'tier':'basic','lines':[{'price':3.0}]}]
            {'id':1,'tier':{ 'a' : [1.50] }}     | [{'id':1,'tier':'{\\'a\\':[1.50]}','lines':null}]
            {'id':1.5}                           | record 1 (line 1, column 1), field 'id' is 1.5, which is not an int. Correct the value, or change its type in the schema.
            {} {'lines':[{},{'price':'12,50'}]}  | record 2 (line 1, column 4), field 'lines[1]/price' is '12,50', which is not a double. Correct the value, or change its type in the schema.
            {'lines':[5]}                        | record 1 (line 1, column 1), field 'lines[0]' is 5, which is not a record. Correct the value, or change its type in the schema.
            """)
    void readsWithAGivenSchema(String json, String expected) throws IOException {
        assertThat(TYPED.result(json)).isEqualTo(expected);
    }

    @Test
    void infersOneRecordTypeFromRecordsThatDiffer() throws IOException {
        var item = new Schema(List.of(Field.optional("x", Type.Simple.INT), Field.optional("y", Type.Simple.DOUBLE)));
        try (RecordStream records =
                INFERRED.settings().reader().read(textFile("{\"l\":[]} {\"l\":[{\"x\":1},{\"y\":2.5}],\"n\":null}"))) {
            assertThat(records.schema().fields())
                    .containsExactly(
                            Field.optional("l", new Type.ListOf(item, false)), Field.optional("n", Type.Simple.STRING));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsEveryUnicodeEncoding(Charset charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            assertThat(INFERRED.result(Content.of((mark + "{\"a\":\"é😀\"}").getBytes(charset))))
                    .isEqualTo("[{\"a\":\"é😀\"}]");
        }
    }

    @Test
    void namesTheEncodingWhenTextIsNotUtf8() throws IOException {
        assertThat(INFERRED.result(Content.of("{\"a\":\n\"Zoë Smith\"}".getBytes(StandardCharsets.ISO_8859_1))))
                .isEqualTo("line 2, column 4: the bytes here are not JSON in UTF-8. Save the text as UTF-8.");
    }

    @Test
    void allowsCommentsAndLenientSyntaxOnRequest() throws IOException {
        assertThat(Rewrite.of(List.of("Allow Comments", "true"), List.of()).result("/* a */ {'a': 1.50} // b"))
                .isEqualTo("[{'a':1.50}]");
        assertThat(Rewrite.of(List.of("Parsing Strategy", "LENIENT"), List.of())
                        .result(Content.of("# note\n[{a: 'x\ty', b: [+1, 007, -01.50, 2.,],},]")))
                .isEqualTo("[{\"a\":\"x\\ty\",\"b\":[1,7,-1.50,2.0]}]");
    }

    @Test
    void startsAtANestedField() throws IOException {
        var nested = new String[] {"starting-field-strategy", "NESTED_FIELD", "starting-field-name", "data"};
        String json =
                "{'page':{'data':[{'id':1,'x':0},{'id':2}]},'meta':{'data':{'id':9}}} {'data':{'id':3}} {'other':1}";
        assertThat(Rewrite.of(List.of(nested), List.of()).result(json)).isEqualTo("[{'id':1,'x':0},{'id':2},{'id':3}]");

        List<String> whole = schema(
                "{'name':'data','type':{'type':'array','items':{'type':'record','name':'i','fields':[{'name':'id','type':'int'}]}}}",
                nested);
        whole.addAll(List.of("Schema Application Strategy", "WHOLE_JSON"));
        assertThat(Rewrite.of(whole, List.of()).result(json)).isEqualTo("[{'id':1},{'id':2},{'id':3}]");
    }

    @Test
    void refusesInputBeyondTheLimits() throws IOException {
        String deepest = "{'a':".repeat(JsonScanner.MAX_DEPTH) + "null" + "}".repeat(JsonScanner.MAX_DEPTH);
        assertThat(INFERRED.result(deepest)).isEqualTo("[" + deepest + "]");
        assertThat(INFERRED.result("{'a':" + "[".repeat(100_000)))
                .contains("nesting depth (501) exceeds the maximum allowed (500)");
        assertThat(INFERRED.result("{'a':" + "1".repeat(1001) + "}"))
                .contains("length (1001) exceeds the maximum allowed (1000)");
        assertThat(INFERRED.result("{'a':1e999999999}")).contains("field 'a' is '1e999999999', which is not a decimal");
        assertThat(Rewrite.of(List.of("Max String Length", "10 B"), List.of())
                        .result("{'a':'0123456789'} {'a':'0123456789x'}"))
                .isEqualTo(
                        "record 2 (line 1, column 20), the value holds a string of more than 10 B. Raise 'Max String Length'.");
        String manyKeys = IntStream.rangeClosed(0, JsonInference.MAX_FIELDS)
                .mapToObj(n -> "'k" + n + "':1")
                .collect(Collectors.joining(",", "{", "}"));
        assertThat(INFERRED.result(manyKeys)).contains("different fields past 100,000");
    }

    @Test
    void refusesAStoredRecordThatWouldNotFitInMemory() throws IOException {
        assertThat(INFERRED.result(Stored.of("{\"a\":\"" + "x".repeat(65 << 20) + "\"}")))
                .startsWith("record 1 (line 1, column 1), the value is larger than 64 MB");
    }

    @Test
    void readsStoredContentAlikeWhereverTheWindowEnds() throws IOException {
        String record = "{\"a\":1.505,\"é\":\"日😀\\u00e9\\n\",\"n\":null,\"r\":{\"t\":true},\"l\":[-12e3,false]}";
        Rewrite withSchema = Rewrite.of(List.of(), List.of("Schema Write Strategy", "full-schema-attribute"));
        FlowFile expected = withSchema.rewrite(Content.of("[" + record + "," + record + "]"));
        for (int cut = 0; cut < record.length() + 12; cut++) {
            String padding = " ".repeat(StrictObjects.WINDOW - cut);
            FlowFile actual = withSchema.rewrite(Stored.of(padding + "[" + record + "," + record + "]" + padding));
            assertThat(actual.content().bytes().text())
                    .isEqualTo(expected.content().bytes().text());
            assertThat(actual.attribute("avro.schema")).isEqualTo(expected.attribute("avro.schema"));
        }
    }

    @Test
    void streamsLongRecordsAndPlacesLateFaults() throws IOException {
        String lines = "{\"id\":1}\n".repeat(100_000) + "{\"tier\":\"" + "9".repeat(3 * StrictObjects.WINDOW) + "\"}\n";
        assertThat(TYPED.result(Stored.of(lines))).isEqualTo(TYPED.result(Content.of(lines)));
        assertThat(TYPED.result(Stored.of(lines + "{\"id\":true}")))
                .startsWith("record 100,002 (line 100,002, column 1), field \"id\"");
        assertThat(TYPED.result(Stored.of(lines + "{\"id\":tru}" + lines)))
                .startsWith("line 100,002, column 7: this is not valid JSON");
    }

    @Test
    void damagedInputIsReadAsJacksonReadsItOrRefusedWithAPlace() throws IOException {
        Rewrite throughJackson = Rewrite.of(List.of("Allow Comments", "true"), BY_FIELD);
        Rewrite scanned = Rewrite.of(List.of(), BY_FIELD);
        var random = new Random(3);
        for (int round = 0; round < 3000; round++) {
            var json = new RandomJson(random);
            byte[] text = ("[" + json.object(3) + "," + json.object(3) + "]").getBytes(UTF_8);
            Content content = Content.of(round % 4 == 0 ? text : json.damage(text));
            String result = scanned.result(content);
            if (result.startsWith("[")) {
                // Reading both results again evens out the spelling of escapes, and of -0.
                assertThat(throughJackson.result(Content.of(result)))
                        .isEqualTo(throughJackson.result(Content.of(throughJackson.result(content))));
            } else {
                assertThat(result).containsPattern("line \\d+, column \\d+");
            }
        }
    }

    @Test
    void parsesEachMessageAsItWouldAFile() throws IOException {
        RecordReader reader = INFERRED.settings().reader();
        RecordReader.MessageParser parser = reader.messages(textFile(""));
        var random = new Random(4);
        for (int round = 0; round < 5000; round++) {
            String message = new RandomJson(random).object(1 + round % 2);
            var parsed = new ArrayList<DataRecord>();
            byte[] framed = ("??" + message + "??").getBytes(UTF_8);
            parser.parse(new Bytes(framed, 2, framed.length - 4), parsed::add);
            try (RecordStream file = reader.read(textFile(message))) {
                assertThat(parsed.getFirst().schema()).as(message).isEqualTo(file.schema());
                assertThat(Values.text(parsed)).isEqualTo(Values.text(List.of(file.next())));
            }
        }
    }

    @Test
    void goesOnAfterABadMessage() throws IOException {
        RecordReader.MessageParser parser = TYPED.settings().reader().messages(textFile(""));
        var ids = new ArrayList<Object>();
        assertThatThrownBy(() -> parser.parse(Bytes.of("[{\"id\":".getBytes(UTF_8)), ids::add))
                .hasMessageStartingWith("line 1, column 8: the JSON ends too soon");
        parser.parse(Bytes.of("{\"id\":1} {\"id\":2}".getBytes(UTF_8)), record -> ids.add(record.get("id")));
        assertThat(ids).containsExactly(1, 2);
    }

    @Test
    void saysSoWhenTheSchemaAttributeIsMissing() throws IOException {
        assertThat(Rewrite.of(List.of("schema-access-strategy", "schema-text-property"), List.of())
                        .result("{}"))
                .contains("the schema text is empty");
    }
}
