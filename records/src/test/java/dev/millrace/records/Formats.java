package dev.millrace.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.Service;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets up readers and writers from properties, as a flow does, and calls them directly. */
public final class Formats {
    /** Room for content, all of it in memory. */
    public static final Contents ROOM = new Contents() {
        @Override
        public ContentWriter newContent(long expectedSize) {
            return new MemoryWriter();
        }

        @Override
        public boolean reserve(long bytes) {
            return true;
        }
    };

    private Formats() {}

    /** A service, not yet started, with these properties: name, value, name, value. */
    public static <T extends Service> T service(Class<T> type, String... properties) {
        ServiceSpec service = ServiceSpec.of("Format", type.getSimpleName());
        for (int i = 0; i < properties.length; i += 2) service = service.with(properties[i], properties[i + 1]);
        return type.cast(service(service));
    }

    /** The service named Format, among others that it may name. */
    public static Service service(ServiceSpec service, ServiceSpec... others) {
        Group root = Group.of(
                "Test",
                service,
                Port.input("in"),
                ProcessorSpec.of("Use", "User").with("Service", "Format"),
                Connection.of("in", "Use"));
        Catalog catalog = Catalog.load(Formats.class.getClassLoader()).with(User.class);
        Plan plan = new Planner(catalog, Clock.systemUTC()).plan(Flow.of(root.with(others)));
        return plan.services().getLast().service();
    }

    /** The text of an Avro record with these fields, which are written with single quotes. */
    public static String avroRecord(String fields) {
        return ("{'type':'record','name':'sale','fields':[" + fields + "]}").replace('\'', '"');
    }

    public static FlowFile file(String text) {
        return file(text.getBytes(UTF_8));
    }

    public static FlowFile file(byte[] bytes) {
        return FlowFile.create(Content.of(bytes), 0);
    }

    /** A FlowFile whose content must be streamed. */
    public static FlowFile stored(byte[] bytes) {
        return FlowFile.create(new Stored(Bytes.of(bytes)), 0);
    }

    public static List<DataRecord> records(RecordReader reader, FlowFile file) throws IOException {
        var records = new ArrayList<DataRecord>();
        try (RecordStream stream = reader.read(file)) {
            for (DataRecord next = stream.next(); next != null; next = stream.next()) records.add(next);
        }
        return records;
    }

    public static List<List<@Nullable Object>> rows(RecordReader reader, FlowFile file) throws IOException {
        return records(reader, file).stream().map(Formats::values).toList();
    }

    public static List<@Nullable Object> values(DataRecord record) {
        var values = new ArrayList<@Nullable Object>();
        for (int i = 0; i < record.schema().fields().size(); i++) values.add(record.get(i));
        return values;
    }

    public static FlowFile write(RecordWriter writer, Schema schema, List<DataRecord> records) throws IOException {
        FlowFile file = file("");
        RecordSink sink = writer.open(file, writer.schema(file, schema), ROOM);
        for (DataRecord record : records) sink.write(record);
        return sink.finish(file);
    }

    /** A flow makes only the services that a step uses. */
    public record User(Settings settings) implements Processor {
        public record Settings(@Property("Service") Service service) {}

        @Override
        public Set<Route> routes() {
            return Set.of();
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            batch.forEach(out::drop);
        }
    }

    private record Stored(Bytes hidden) implements Content {
        @Override
        public long size() {
            return hidden.size();
        }

        @Override
        public boolean inMemory() {
            return false;
        }

        @Override
        public InputStream open() {
            return hidden.open();
        }

        @Override
        public Bytes bytes() {
            throw new AssertionError("Stored content may exceed the heap");
        }

        @Override
        public Content slice(long offset, long length) {
            return hidden.slice(offset, length);
        }
    }
}
