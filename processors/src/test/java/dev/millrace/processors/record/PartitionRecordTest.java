package dev.millrace.processors.record;

import static dev.millrace.processors.record.Json.file;
import static dev.millrace.processors.record.Json.onJson;
import static dev.millrace.processors.record.Json.schema;
import static dev.millrace.processors.record.Json.texts;
import static dev.millrace.testkit.ProcessorAssert.to;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PartitionRecordTest {
    @Test
    void keepsRecordsWithTheSameValueTogetherAndInOrder() {
        String input = "[{'n':1,'c':'Bodø'},{'n':2,'c':null},{'n':3,'c':'Bodø'}]";
        Outcome outcome = onJson(PartitionRecord.class)
                .with("city", "/${field}")
                .given(file(input, "filename", "in.json", "field", "c"))
                .run();

        assertThat(texts(outcome, "original")).containsExactly(input);
        assertThat(texts(outcome, "success"))
                .containsExactly("[{'n':1,'c':'Bodø'},{'n':3,'c':'Bodø'}]", "[{'n':2,'c':null}]");
        assertThat(values(outcome, "city")).containsExactly("Bodø", null);
        assertThat(values(outcome, "record.count")).containsExactly("2", "1");
        assertThat(values(outcome, "fragment.index")).containsExactly("0", "1");
        assertThat(values(outcome, "fragment.count")).containsOnly("2");
        assertThat(values(outcome, "segment.original.filename")).containsOnly("in.json");
        assertThat(new HashSet<>(values(outcome, "fragment.identifier")))
                .doesNotContainNull()
                .hasSize(1);
    }

    @Test
    void partitionsByEveryPathAndNamesOnlyScalars() {
        Outcome outcome = onJson(PartitionRecord.class)
                .with("large", "/n > 1780000000000000001")
                .with("inner", "/a")
                .with("each", "/v[*]")
                .given(file("""
                        {'n':1780000000000000001,'a':{'x':1},'v':[1]}
                        {'n':1780000000000000002,'a':{'x':1},'v':[1]}
                        {'n':0,'a':{'x':1},'v':[1]}
                        {'n':0,'a':{'x':2},'v':[1,2]}
                        """))
                .run();

        assertThat(values(outcome, "record.count")).containsExactly("2", "1", "1");
        assertThat(values(outcome, "large")).containsExactly("false", "true", "false");
        assertThat(values(outcome, "each")).containsExactly("1", "1", null);
        assertThat(values(outcome, "inner")).containsOnlyNulls();
    }

    @Test
    void sendsOnlyTheOriginalOfAnEmptyFile() {
        onJson(PartitionRecord.class).with("c", "/c").given(file("")).sendsExactly(to("original", file("")));
    }

    @Test
    void sendsNoPartitionOfAFileWithABadRecord() {
        Outcome outcome = onJson(PartitionRecord.class)
                .withService("Record Reader", JsonTreeReader.class, schema("c:string"))
                .with("next", "add(/c, 1)")
                .given(file("{'c':'1'}{'c':'x'}"), file("{'c':'1'}{'c':"))
                .run();

        assertThat(outcome.at("success")).isEmpty();
        assertThat(outcome.at("original")).isEmpty();
        assertThat(texts(outcome, "failure")).containsExactly("{'c':'1'}{'c':'x'}", "{'c':'1'}{'c':");
        assertThat(outcome.at("failure").getFirst().attribute("failure.reason"))
                .contains("record 2, in the RecordPath add(/c, 1), add was given \"x\", which is not a number.");
    }

    @Test
    void refusesMorePartitionsThanItsLimit() {
        String input = IntStream.rangeClosed(0, 100_000)
                .mapToObj("{'n':%d}"::formatted)
                .collect(Collectors.joining());
        Outcome outcome =
                onJson(PartitionRecord.class).with("n", "/n").given(file(input)).run();

        assertThat(outcome.only("failure").attribute("failure.reason"))
                .contains("record 100001 would start a partition beyond the limit of 100000");
    }

    @Test
    void takesStoredContentWithManyPartitionsInTurns() {
        int count = PartitionJob.MOST_OPEN + 2;
        String once = IntStream.range(0, count)
                .mapToObj("{'n':%d,'v':'1'}"::formatted)
                .collect(Collectors.joining());
        Outcome outcome = onJson(PartitionRecord.class)
                .withService("Record Writer", JsonRecordSetWriter.class, schema("n:int", "v:int"))
                .with("n", "/n")
                .withMemoryBudget(64 << 10)
                .given(file(once + once), file(once + "{'n':-1,'v':'bad'}"))
                .run();

        assertThat(outcome.at("failure")).hasSize(1);
        assertThat(texts(outcome, "success"))
                .isEqualTo(IntStream.range(0, count)
                        .mapToObj("[{'n':%1$d,'v':1},{'n':%1$d,'v':1}]"::formatted)
                        .toList());
        assertThat(values(outcome, "fragment.index")).isEqualTo(values(outcome, "n"));
        assertThat(values(outcome, "fragment.count")).containsOnly(Integer.toString(count));
    }

    @Test
    void needsAValidPath() {
        onJson(PartitionRecord.class).isRefused("there is nothing to partition by");
        onJson(PartitionRecord.class).with("c", "cuont(/c)").isRefused("Did you mean count?");
    }

    private static List<@Nullable String> values(Outcome outcome, String attribute) {
        var values = new ArrayList<@Nullable String>();
        outcome.at("success").forEach(file -> values.add(file.attribute(attribute)));
        return values;
    }
}
