package dev.millrace.records.json;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A step that reads and writes records. Tests run it in a flow, or take its services once a flow has set them up. */
public record Rewrite(Settings settings) implements Processor {
    private static final Catalog CATALOG =
            Catalog.load(Rewrite.class.getClassLoader()).with(Rewrite.class);

    public record Settings(
            @Property("Reader") RecordReader reader,
            @Property("Writer") RecordWriter writer) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            try {
                out.send(Route.SUCCESS, rewrite(file, UnaryOperator.identity(), out));
            } catch (BadDataException e) {
                out.fail(file, e.getMessage());
            }
        }
    }

    static ProcessorAssert inFlow(List<String> reader, List<String> writer) {
        return assertThatProcessor(Rewrite.class)
                .withService("Reader", JsonTreeReader.class, reader.toArray(String[]::new))
                .withService("Writer", JsonRecordSetWriter.class, writer.toArray(String[]::new));
    }

    /** The properties are names and values in turn. */
    static Rewrite of(List<String> reader, List<String> writer) {
        var step = ProcessorSpec.of("Step", "Rewrite")
                .with("Reader", "JsonTreeReader")
                .with("Writer", "JsonRecordSetWriter");
        Group group =
                Group.of("Test", step).with(service("JsonTreeReader", reader), service("JsonRecordSetWriter", writer));
        return (Rewrite) new Planner(CATALOG, Clock.systemUTC())
                .review(Flow.of(group))
                .steps()
                .get("Step");
    }

    private static ServiceSpec service(String type, List<String> properties) {
        ServiceSpec service = ServiceSpec.of(type, type);
        for (int i = 0; i < properties.size(); i += 2) service = service.with(properties.get(i), properties.get(i + 1));
        return service;
    }

    /** The properties for a schema of these fields, in Avro's notation with single quotes, and then more. */
    static List<String> schema(String fields, String... more) {
        String text = "{'type':'record','name':'r','fields':[" + fields + "]}";
        var properties = new ArrayList<>(
                List.of("Schema Access Strategy", "schema-text-property", "Schema Text", text.replace('\'', '"')));
        properties.addAll(List.of(more));
        return properties;
    }

    FlowFile rewrite(FlowFile file, UnaryOperator<DataRecord> change, Contents room) throws IOException {
        try (RecordStream records = settings.reader().read(file)) {
            RecordSink sink = settings.writer().open(file, settings.writer().schema(file, records.schema()), room);
            for (DataRecord record = records.next(); record != null; record = records.next())
                sink.write(change.apply(record));
            return sink.finish(file);
        }
    }

    FlowFile rewrite(Content content) throws IOException {
        return rewrite(Samples.flowFile().withContent(content), UnaryOperator.identity(), new Room(Long.MAX_VALUE));
    }

    /** The output, or the reason for failing. */
    String result(Content content) throws IOException {
        try {
            return Samples.text(rewrite(content));
        } catch (BadDataException e) {
            return e.getMessage();
        }
    }

    /** As {@link #result(Content)}, where single quotes stand for double quotes both ways. */
    String result(String json) throws IOException {
        return result(Content.of(json.replace('\'', '"'))).replace('"', '\'');
    }
}
