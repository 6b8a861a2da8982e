package dev.millrace.processors.record;

import static dev.millrace.processors.record.Json.file;
import static dev.millrace.processors.record.Json.onJson;
import static dev.millrace.processors.record.Json.schema;
import static dev.millrace.processors.record.Json.texts;
import static dev.millrace.processors.record.Json.written;
import static dev.millrace.testkit.ProcessorAssert.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookupRecordTest {
    private static final String BY_MATCH = "route-to-matched-unmatched";

    private static ProcessorAssert lookingUp(String key, String... serviceSettings) {
        return onJson(LookupRecord.class)
                .withService("Lookup Service", Countries.class, serviceSettings)
                .with("key", key);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            insert-entire-record | /r   | {'c':'US','a':{'x':1},'r':null}       | {'c':'FR','a':{'x':2},'r':{'name':'France'}}
            insert-entire-record | /c   | {'c':'US','a':{'x':1}}                | {'c':{'name':'France'},'a':{'x':2}}
            insert-entire-record | /    | {'c':'US','a':{'x':1},'root':null}    | {'c':'FR','a':{'x':2},'root':{'name':'France'}}
            record-fields        | /    | {'c':'US','a':{'x':1},'name':null}    | {'c':'FR','a':{'x':2},'name':'France'}
            record-fields        | /a   | {'c':'US','a':{'x':1,'name':null}}    | {'c':'FR','a':{'x':2,'name':'France'}}
            record-fields        | /r   | {'c':'US','a':{'x':1},'r':null}       | {'c':'FR','a':{'x':2},'r':{'name':'France'}}
            """)
    void widensTheSchemaThoughTheFirstRecordHasNoMatch(String contents, String path, String missed, String found) {
        lookingUp("/c")
                .with("Record Result Contents", contents)
                .with("Result RecordPath", path)
                .given(file("{'c':'US','a':{'x':1}}{'c':'FR','a':{'x':2}}"))
                .sendsExactly(to("success", written("[" + missed + "," + found + "]", 2)));
    }

    @Test
    void keepsFieldsThatFirstTurnUpAfterManyChunks() {
        String filler = "{'c':'US'}".repeat(2 * Chunks.MOST_RECORDS);
        Outcome outcome = lookingUp("/c")
                .with("Record Result Contents", "record-fields")
                .with("Result RecordPath", "/")
                .withMemoryBudget(64 << 10)
                .given(file(filler + "{'c':'FR'}" + filler + "{'c':'CI'}"))
                .run();

        String missed = "{'c':'US','name':null,'coast':null},".repeat(2 * Chunks.MOST_RECORDS);
        assertThat(texts(outcome, "success"))
                .containsExactly("[" + missed + "{'c':'FR','name':'France','coast':null}," + missed
                        + "{'c':'CI','name':'Côte d’Ivoire','coast':515}]");
    }

    @Test
    void writesOnlyWhatTheWritersOwnSchemaHas() {
        lookingUp("/c")
                .withService("Record Writer", JsonRecordSetWriter.class, schema("coast:long"))
                .with("Record Result Contents", "record-fields")
                .with("Result RecordPath", "/")
                .given(file("{'c':'FR'}{'c':'CI'}"))
                .sendsExactly(to("success", written("[{'coast':null},{'coast':515}]", 2)));
    }

    @Test
    void routesWithoutChangingWhenThereIsNoResultPath() {
        lookingUp("/c[*]")
                .with("Routing Strategy", BY_MATCH)
                .given(file("{'c':['FR']}{'c':['US']}{'c':['FR','CI']}{'c':[null,'CI']}{'c':[]}"))
                .sendsExactly(
                        to("matched", written("[{'c':['FR']},{'c':[null,'CI']}]", 2)),
                        to("unmatched", written("[{'c':['US']},{'c':['FR','CI']},{'c':[]}]", 3)));
    }

    @Test
    void replacesTheValuesThatAreKnownAndLeavesTheOthers() {
        lookingUp("toUpperCase(/v[*])", "Answer", "name")
                .with("Record Update Strategy", "replace-existing-values")
                .with("Routing Strategy", BY_MATCH)
                .with("home", "/h")
                .given(file("{'v':['ca','FR'],'h':'CI'}{'v':[],'h':'FR'}{'v':['fr'],'h':null}"))
                .sendsExactly(
                        to("matched", written("[{'v':[],'h':'France'}]", 1)),
                        to(
                                "unmatched",
                                written("[{'v':['ca','France'],'h':'Côte d’Ivoire'},{'v':['France'],'h':null}]", 2)));
    }

    @Test
    void matchesARecordOnlyIfAllOfItsChildrenMatch() {
        lookingUp("/c", "Answer", "name")
                .with("Root Record Path", "/k")
                .with("Result RecordPath", "/n")
                .with("Routing Strategy", BY_MATCH)
                .given(file("{'k':[{'c':'US'},{'c':'FR'}]}{'k':[]}{'k':[{'c':'FR'}]}"))
                .sendsExactly(
                        to("matched", written("[{'k':[{'c':'FR','n':'France'}]}]", 1)),
                        to("unmatched", written("[{'k':[{'c':'US','n':null},{'c':'FR','n':'France'}]},{'k':[]}]", 2)));
    }

    @Test
    void passesThePartsOfAKeyInTheServicesOrder() {
        lookingUp("/b", "Answer", "name", "Key Names", "first,key")
                .with("first", "/a")
                .with("Result RecordPath", "/b")
                .given(file("{'a':'F','b':'R'}{'a':null,'b':'FR'}"))
                .sendsExactly(to("success", written("[{'a':'F','b':'France'},{'a':null,'b':'FR'}]", 2)));
    }

    @Test
    void asksOncePerChunk() {
        Outcome outcome = lookingUp("/c", "Answer", "batch size")
                .with("Result RecordPath", "/c")
                .given(file("{'c':'FR'}".repeat(1026)))
                .run();

        assertThat(texts(outcome, "success")).containsExactly("[" + "{'c':1024},".repeat(1024) + "{'c':2},{'c':2}]");
    }

    @Test
    void takesFewerRecordsAtOnceWhenTheyAreLarge() {
        Outcome outcome = lookingUp("/c", "Answer", "batch size")
                .withService("Record Writer", JsonRecordSetWriter.class, schema("n:int"))
                .with("Result RecordPath", "/n")
                .withMemoryBudget(64 << 10)
                .given(file(("{'c':'FR','text':'" + "x".repeat(1 << 20) + "'}").repeat(12)))
                .run();

        assertThat(texts(outcome, "success").getFirst()).matches("\\[(\\{'n':[1-9]},?){12}]");
    }

    @Test
    void sendsNoRecordOfAFileThatEndsBadly() {
        String input = "{'c':'FR'}".repeat(3000) + "{'c':";
        Outcome outcome = lookingUp("/c")
                .withService("Record Reader", JsonTreeReader.class, schema("c:string"))
                .given(file(input), file(""))
                .run();

        assertThat(texts(outcome, "failure")).containsExactly(input);
        assertThat(outcome.at("success")).isEmpty();
    }

    @Test
    void waitsOutAnOutage() {
        Outcome outcome =
                lookingUp("/c", "Answer", "outage").given(file("{'c':'FR'}")).run();

        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck()).hasSize(1);
        assertThat(outcome.bulletins()).anyMatch(bulletin -> bulletin.contains("the country table is away"));
    }

    @Test
    void refusesPathsThatDoNotFitTheServicesKey() {
        lookingUp("/c", "Key Names", "key,year").isRefused("Add a property named \"year\"");
        lookingUp("/c", "Key Names", "key,year")
                .with("Record Update Strategy", "replace-existing-values")
                .isRefused("only by a service whose key has one part");
    }
}
