package dev.millrace.processors.record;

import static dev.millrace.processors.record.Json.file;
import static dev.millrace.processors.record.Json.onJson;
import static dev.millrace.processors.record.Json.texts;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.processors.Flows;
import dev.millrace.processors.attribute.LookupAttribute;
import dev.millrace.processors.avro.ConvertAvroToJSON;
import dev.millrace.processors.avro.SplitAvro;
import dev.millrace.processors.content.MergeRecord;
import dev.millrace.records.avro.AvroRecordSetWriter;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.records.lookup.ReaderLookup;
import dev.millrace.records.lookup.RecordSetWriterLookup;
import dev.millrace.records.lookup.SimpleKeyValueLookupService;
import dev.millrace.records.text.FreeFormTextRecordSetWriter;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReshapingTest {
    @Test
    void splitsIntoSetsOrBareRecordsAndNotAtAllIfOneIsBad() {
        Outcome outcome = onJson(SplitRecord.class)
                .with("Records Per Split", "${n}")
                .given(
                        file("{'a':1}{'a':2}{'a':3}", "n", "2"),
                        file("[{'a':'é'}]", "n", "1"),
                        file("{'a':1}{'a", "n", "1"))
                .run();
        assertThat(texts(outcome, "splits")).containsExactly("[{'a':1},{'a':2}]", "[{'a':3}]", "{'a':'é'}");
        assertThat(outcome.at("splits").getLast().attributes())
                .containsEntry("record.count", "1")
                .containsEntry("fragment.index", "0")
                .containsEntry("mime.type", "application/json");
        assertThat(outcome.only("failure").attribute("failure.reason")).contains("ends too soon");
    }

    @Test
    void splitsMoreThanItCanHold() {
        Outcome outcome = onJson(SplitRecord.class)
                .with("Records Per Split", "1")
                .given(file("{'a':1}".repeat(100_001) + "{'a':2}"))
                .run();
        assertThat(outcome.at("splits")).hasSize(100_002);
        assertThat(texts(outcome, "splits").getLast()).isEqualTo("{'a':2}");
    }

    @Test
    void updatesWithTextAndKeepsTypes() {
        Outcome outcome = onJson(UpdateRecord.class)
                .with("/n", "${field.value:plus(1)}")
                .with("/zip", "00${record.index}")
                .with("/new", "é")
                .given(file("[{'n':1,'zip':5,'p':1.50}]"), file(""))
                .run();
        assertThat(texts(outcome, "success")).containsExactly("[{'n':2,'zip':'001','p':1.50,'new':'é'}]", "[]");
    }

    @Test
    void updatesFromRelativePathsAndReplacesTheRoot() {
        Outcome outcome = onJson(UpdateRecord.class)
                .with("Replacement Value Strategy", "record-path-value")
                .with("/o/v[*]/a", "../b")
                .with("/", "/o")
                .given(file("{'o':{'v':[{'a':0,'b':1},{'a':0,'b':2}]}}"))
                .run();
        assertThat(texts(outcome, "success")).containsExactly("[{'v':[{'a':1,'b':1},{'a':2,'b':2}]}]");
    }

    @Test
    void mergesByRecordCountAndFailsOnlyTheUnreadable() {
        Outcome outcome = onJson(MergeRecord.class)
                .with("Minimum Number of Records", "3")
                .with("Maximum Number of Records", "3")
                .given(file("[{'p':1.50},{'p':2}]"), file("{'p"), file("{'p':2.5}"))
                .run();
        assertThat(texts(outcome, "merged")).containsExactly("[{'p':1.50},{'p':2},{'p':2.5}]");
        assertThat(outcome.only("merged").attribute("merge.completion.reason")).isEqualTo("Bin is full");
        assertThat(texts(outcome, "failure")).containsExactly("{'p");
    }

    @Test
    void defragmentsWithoutIndexes() {
        String[] marks = {"fragment.identifier", "x", "fragment.count", "2"};
        Outcome outcome = onJson(MergeRecord.class)
                .with("Merge Strategy", "Defragment")
                .given(file("{'a':1}", marks), file("{'b':2}", marks))
                .run();
        assertThat(texts(outcome, "merged")).containsExactly("[{'a':1,'b':null},{'a':null,'b':2}]");
    }

    @Test
    void mergesInAStatelessGroupThroughARollback() {
        Group group = Group.of(
                "Test",
                Port.input("in"),
                ServiceSpec.of("reader", "JsonTreeReader"),
                ServiceSpec.of("writer", "JsonRecordSetWriter"),
                Flows.step("MergeRecord", "Record Reader", "reader", "Record Writer", "writer")
                        .with("Minimum Number of Records", "3")
                        .with("Maximum Number of Records", "3"),
                Connection.of("in", "MergeRecord"));
        try (var flow = Flows.rollingBackOnce(
                Flows.exits(group, "MergeRecord", "original", "failure"), "MergeRecord", "merged")) {
            flow.start();
            for (String json : List.of("{'p':1.50}", "{'p", "{'p':2}{'p':3}", "{'p':4}")) flow.feed("in", file(json));
            flow.finish();
            assertThat(flow.texts("out")).containsExactly("[{\"p\":1.50},{\"p\":2},{\"p\":3}]", "[{\"p\":4}]");
            assertThat(flow.at("original")).hasSize(3);
            assertThat(flow.texts("failure")).containsExactly("{\"p");
        }
    }

    @Test
    void joinsInEachWay() {
        assertThat(joined("Wrapper"))
                .isEqualTo(
                        "[{'original':{'id':1,'p':1.50},'enrichment':{'id':2,'x':'é'}},{'original':{'id':2,'p':2.00},'enrichment':null}]");
        assertThat(joined("Insert Enrichment Fields"))
                .isEqualTo("[{'id':2,'p':1.50,'x':'é'},{'id':2,'p':2.00,'x':null}]");
        assertThat(joined("SQL"))
                .contains("{'id':1,'p':1.50,'id0':null,'x':null}", "{'id':2,'p':2.00,'id0':2,'x':'é'}");
    }

    @Test
    void joinsSidesOfUnequalLengthOrWithNoRecords() {
        assertThat(texts(join("Wrapper", "{'id':1}", "{'t':'a'}{'t':'東京'}"), "joined"))
                .containsExactly(
                        "[{'original':{'id':1},'enrichment':{'t':'a'}},{'original':null,'enrichment':{'t':'東京'}}]");
        assertThat(texts(join("Wrapper", "{'id':1}", "[]"), "joined"))
                .containsExactly("[{'original':{'id':1},'enrichment':null}]");
        assertThat(texts(join("Insert Enrichment Fields", "{'n':'a'}{'n':'b'}", "{'n':7}{'n':null}{'n':9}"), "joined"))
                .containsExactly("[{'n':7},{'n':null}]");
        assertThat(texts(join("Insert Enrichment Fields", "", "{'n':7}"), "joined"))
                .containsExactly("[]");
    }

    @Test
    void failsBothSidesIfOneCannotBeJoined() {
        assertThat(texts(join("Wrapper", "{'id':1}", "[{'id':1},{oops"), "failure"))
                .containsExactlyInAnyOrder("{'id':1}", "[{'id':1},{oops");
        assertThat(join("SQL", "{'id':1}", "[]").at("failure"))
                .hasSize(2)
                .allSatisfy(side -> assertThat(side.attribute("failure.reason"))
                        .contains("this table has no column \"id\"", "give its reader a schema"));
    }

    private static String joined(String strategy) {
        return texts(join(strategy, "[{'id':1,'p':1.50},{'id':2,'p':2.00}]", "{'id':2,'x':'é'}"), "joined")
                .getFirst();
    }

    private static Outcome join(String strategy, String original, String enrichment) {
        Outcome forked =
                assertThatProcessor(ForkEnrichment.class).given(file(original)).run();
        return assertThatProcessor(JoinEnrichment.class)
                .with("Join Strategy", strategy)
                .withService("Original Record Reader", JsonTreeReader.class)
                .withService("Enrichment Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .given(forked.only("enrichment").withContent(file(enrichment).content()), forked.only("original"))
                .run();
    }

    @Test
    void joltMakesARecordOfEachElement() {
        Outcome outcome = onJson(JoltTransformRecord.class)
                .with("jolt-record-transform", "jolt-transform-shift")
                .with("jolt-record-spec", "{\"v\":{\"*\":\"[]\"}}")
                .given(file("{'v':[{'p':1.50},{'q':'é'}]}"), file("{'w':1}"))
                .run();
        assertThat(texts(outcome, "success")).containsExactly("[{'p':1.50,'q':null},{'p':null,'q':'é'}]");
        assertThat(outcome.only("failure").attribute("failure.reason")).contains("gives nothing for any record");
    }

    @Test
    void splitsAvroAndConvertsItToJson() throws IOException {
        FlowFile avro = assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", AvroRecordSetWriter.class)
                .given(file("{'a':'é','v':[1,2]}{'a':null,'v':[]}{'a':'c','v':[3]}"))
                .run()
                .only("success");
        FlowFile cutOff =
                avro.withContent(avro.content().slice(0, avro.content().size() - 3));
        Outcome split = assertThatProcessor(SplitAvro.class)
                .with("Output Size", "2")
                .given(avro, cutOff)
                .run();
        assertThat(split.only("failure").attribute("failure.reason")).contains("ends too early");
        Outcome json = assertThatProcessor(ConvertAvroToJSON.class)
                .given(split.at("split").toArray(new FlowFile[0]))
                .run();
        assertThat(texts(json, "success"))
                .containsExactly("[{'a': 'é', 'v': [1, 2]},{'a': null, 'v': []}]", "{'a': 'c', 'v': [3]}");
    }

    @Test
    void choosesServicesByAttributeAndFillsATemplate() {
        Outcome outcome = assertThatProcessor(ConvertRecord.class)
                .withNamedService("j", JsonTreeReader.class)
                .withNamedService("t", FreeFormTextRecordSetWriter.class, "Text", "${a} by ${recordreader.name}")
                .withService("Record Reader", ReaderLookup.class, "json", "j")
                .withService("Record Writer", RecordSetWriterLookup.class, "text", "t", "Service to Use", "text")
                .given(
                        file("{'a':'é'}", "recordreader.name", "json"),
                        file("{}"),
                        file("{}", "recordreader.name", "JSON"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("é by json\n");
        assertThat(outcome.at("failure"))
                .hasSize(2)
                .allSatisfy(
                        file -> assertThat(file.attribute("failure.reason")).contains("which is not one of [json]"));
    }

    @Test
    void looksUpAttributes() {
        Outcome outcome = assertThatProcessor(LookupAttribute.class)
                .withService("Lookup Service", SimpleKeyValueLookupService.class, "FR", "France")
                .with("country", "${c}")
                .with("Include Empty Values", "false")
                .given(file("", "c", "FR"), file("", "c", "CA"))
                .run();
        assertThat(outcome.only("matched").attribute("country")).isEqualTo("France");
        assertThat(outcome.only("unmatched").attribute("country")).isNull();
    }
}
