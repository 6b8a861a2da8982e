package dev.millrace.processors.record;

import static dev.millrace.processors.record.Json.file;
import static dev.millrace.processors.record.Json.schema;
import static dev.millrace.processors.record.Json.texts;
import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Service;
import dev.millrace.processors.json.ValidateJson;
import dev.millrace.processors.xml.EvaluateXPath;
import dev.millrace.processors.xml.SplitXml;
import dev.millrace.records.json.JsonPathReader;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.records.text.GrokReader;
import dev.millrace.records.xml.XMLReader;
import dev.millrace.records.xml.XMLRecordSetWriter;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFormatsTest {
    private static final String EXTERNAL = "<!DOCTYPE r [<!ENTITY e SYSTEM 'no-such-file.txt'>]><r><a>&e;</a></r>";

    private static Outcome toJson(String text, Class<? extends Service> reader, String... settings) {
        return assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", reader, settings)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .given(file(text))
                .run();
    }

    @Test
    void readsXml() {
        Outcome outcome = toJson(
                "<all><r id='007'><p c='é'>1.50</p><t>1</t><t>2</t></r><r><t><![CDATA[3]]></t></r></all>",
                XMLReader.class,
                "record_format",
                "true");
        assertThat(texts(outcome, "success"))
                .containsExactly("[{'id':'007','p':{'c':'é','value':1.50},'t':[1,2]},{'id':null,'p':null,'t':3}]");
        for (String bad : List.of("", "<r><a></r>", EXTERNAL, "<a>".repeat(600) + "</a>".repeat(600))) {
            assertThat(toJson(bad, XMLReader.class).only("failure").attribute("failure.reason"))
                    .contains("the XML cannot be read");
        }
    }

    @Test
    void writesXmlAndRefusesWhatItCannotHold() {
        Outcome outcome = assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", XMLRecordSetWriter.class, "root_tag_name", "all", "record_tag_name", "r")
                .given(file("{'a':'é<','v':[1,2],'n':null}"), file("{'a b':1}"))
                .run();
        assertThat(texts(outcome, "success"))
                .containsExactly("<?xml version='1.0' ?><all><r><a>é&lt;</a><v>1</v><v>2</v><n></n></r></all>");
        assertThat(outcome.only("failure").attribute("failure.reason")).contains("field \"a b\" cannot be the name");
    }

    @Test
    void splitsXmlWithItsNamespaces() {
        Outcome outcome = assertThatProcessor(SplitXml.class)
                .given(file("<r xmlns:n='u'><n:a k='1'>é&amp;</n:a></r>"), file("<r><a/><b></r>"), file(EXTERNAL))
                .run();
        assertThat(texts(outcome, "split"))
                .containsExactly("<?xml version='1.0' encoding='UTF-8'?><n:a k='1' xmlns:n='u'>é&amp;</n:a>");
        assertThat(outcome.at("failure")).hasSize(2);
    }

    @Test
    void evaluatesXPathWithOnlyTheDocumentsOwnEntities() {
        String swollen = "<!DOCTYPE r [<!ENTITY e '" + "x".repeat(10_000) + "'>]><r>" + "&e;".repeat(200) + "</r>";
        Outcome outcome = assertThatProcessor(EvaluateXPath.class)
                .with("Destination", "flowfile-attribute")
                .with("Allow DTD", "true")
                .with("a", "upper-case(/r/a)")
                .with("none", "/r/b")
                .given(file("<!DOCTYPE r [<!ENTITY e 'é'>]><r><a>&e;</a></r>"), file(EXTERNAL), file(swollen))
                .run();
        assertThat(outcome.only("matched").attributes()).containsEntry("a", "É").containsEntry("none", "");
        assertThat(outcome.at("failure")).hasSize(2);
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason")).contains("never read");
    }

    @Test
    void readsByJsonPath() {
        Outcome outcome =
                toJson("[{'a':{'p':1.50},'v':[{'x':'é'}]},{}]", JsonPathReader.class, "p", "$.a.p", "xs", "$.v[*].x");
        assertThat(texts(outcome, "success")).containsExactly("[{'p':1.50,'xs':['é']},{'p':null,'xs':null}]");
    }

    @Test
    void readsALogWithGrok() {
        Outcome outcome = toJson(
                "INFO é\r\nmore\nWARN b\njava.Error: x\n\tat y\n",
                GrokReader.class,
                "Grok Expression",
                "^%{LOGLEVEL:l} %{GREEDYDATA:m}");
        assertThat(texts(outcome, "success"))
                .containsExactly(
                        "[{'l':'INFO','m':'é\\nmore','stackTrace':null,'_raw':'INFO é\\nmore'},"
                                + "{'l':'WARN','m':'b','stackTrace':'java.Error: x\\n\\tat y','_raw':'WARN b\\njava.Error: x\\n\\tat y'}]");
    }

    @Test
    void validatesRecordsThatTheReaderWouldRefuse() {
        Outcome outcome = assertThatProcessor(ValidateRecord.class)
                .withService("Record Reader", JsonTreeReader.class, schema("n:int"))
                .withService("Record Writer", JsonRecordSetWriter.class)
                .with("Validation Details Attribute Name", "why")
                .given(file("{'n':1,'x':'é'}{'n':'two'}{'n':'3'}"))
                .run();
        assertThat(texts(outcome, "valid")).containsExactly("[{'n':1,'x':'é'}]");
        assertThat(texts(outcome, "invalid")).containsExactly("[{'n':'two'},{'n':'3'}]");
        assertThat(outcome.only("invalid").attribute("why")).isEqualTo("Invalid records: of the wrong type [/n]");
    }

    @Test
    void validatesJsonAndReadsNoOtherSchema(@TempDir Path folder) throws IOException {
        Outcome outcome = assertThatProcessor(ValidateJson.class)
                .with("JSON Schema", "{\"required\":[\"a\"]}")
                .given(file("{'a':1}"), file("{}"), file("{'a"), file(""))
                .run();
        assertThat(texts(outcome, "valid")).containsExactly("{'a':1}");
        assertThat(outcome.only("invalid").attribute("json.validation.errors")).contains("required property 'a'");
        assertThat(outcome.at("failure")).hasSize(2);
        Path other = Files.writeString(folder.resolve("other.json"), "{}");
        assertThatProcessor(ValidateJson.class)
                .with("JSON Schema", "{\"$ref\":\"" + other.toUri() + "\"}")
                .isRefused("it cannot be used");
    }
}
