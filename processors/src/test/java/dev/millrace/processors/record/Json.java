package dev.millrace.processors.record;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Step;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets up record processors on JSON, in which single quotes stand for double ones. */
final class Json {
    private Json() {}

    static ProcessorAssert onJson(Class<? extends Step> type) {
        return assertThatProcessor(type)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class);
    }

    static FlowFile file(String json, String... attributes) {
        return Samples.textFile(json.replace('\'', '"'), attributes);
    }

    static FlowFile written(String json, int count) {
        return file(json, "record.count", Integer.toString(count), "mime.type", "application/json");
    }

    static List<String> texts(Outcome outcome, String route) {
        return outcome.texts(route).stream()
                .map(text -> text.replace('"', '\''))
                .toList();
    }

    /** The settings of a reader or a writer whose schema has these fields, each as {@code name:type}. */
    static String[] schema(String... fields) {
        String declared = Stream.of(fields)
                .map(field -> "{'name':'%s','type':['null','%s']}".formatted((Object[]) field.split(":", 2)))
                .collect(Collectors.joining(","));
        String text = "{'type':'record','name':'r','fields':[" + declared + "]}";
        return new String[] {"Schema Access Strategy", "schema-text-property", "Schema Text", text.replace('\'', '"')};
    }
}
