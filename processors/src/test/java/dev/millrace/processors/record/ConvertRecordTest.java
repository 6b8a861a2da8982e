package dev.millrace.processors.record;

import static dev.millrace.processors.record.Json.file;
import static dev.millrace.processors.record.Json.onJson;
import static dev.millrace.processors.record.Json.schema;
import static dev.millrace.processors.record.Json.written;
import static dev.millrace.testkit.ProcessorAssert.to;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.records.csv.CSVReader;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import org.junit.jupiter.api.Test;

class ConvertRecordTest {
    @Test
    void convertsWithoutChangingValues() {
        onJson(ConvertRecord.class)
                .withService("Record Reader", CSVReader.class)
                .given(textFile("zip,total,city\n00123,7654321.19,Bodø\n", "kept", "yes"))
                .sendsExactly(to(
                        "success",
                        written("[{'zip':'00123','total':7654321.19,'city':'Bodø'}]", 1)
                                .with("kept", "yes")));
    }

    @Test
    void sendsOrDropsAFlowFileWithNoRecords() {
        onJson(ConvertRecord.class).given(file("[]")).sendsExactly(to("success", written("[]", 0)));
        onJson(ConvertRecord.class)
                .with("Include Zero Record FlowFiles", "false")
                .given(file("[]"))
                .sendsExactly();
    }

    @Test
    void failsOnlyTheFlowFileThatTheWriterRefuses() {
        Outcome outcome = onJson(ConvertRecord.class)
                .withService("Record Writer", JsonRecordSetWriter.class, schema("n:int"))
                .given(file("[{'n':'1'},{'n':'two'}]"), file("[{'n':'3'}]"))
                .run();

        assertThat(Json.texts(outcome, "success")).containsExactly("[{'n':3}]");
        assertThat(Json.texts(outcome, "failure")).containsExactly("[{'n':'1'},{'n':'two'}]");
        FlowFile failed = outcome.only("failure");
        assertThat(failed.attribute("record.error.message")).contains("record 2", "\"two\", which is not an int");
        assertThat(failed.attribute("record.count")).isNull();
        assertThat(outcome.counters()).containsValue(1L);
    }
}
