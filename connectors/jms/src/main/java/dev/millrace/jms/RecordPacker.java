package dev.millrace.jms;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.setting.Choice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads messages as records, and writes those of neighbours with the same schema to one FlowFile. */
public final class RecordPacker {
    private static final String EXTRAS = "_";
    private static final Field EXTRAS_FIELD = Field.optional(EXTRAS, new Type.MapOf(Type.Simple.STRING, true));

    /** What a record holds. */
    public enum Shape {
        /** The fields of the message's body. */
        @Choice(value = "USE_VALUE", label = "Use Content as Value")
        VALUE,
        /** The body in the field value, and the headers and properties in the field _. */
        @Choice(value = "USE_WRAPPER", label = "Use Wrapper")
        WRAPPED,
        /** The body's fields, and one for each header and property, with _ before its name. */
        @Choice(value = "USE_APPENDER", label = "Use Appender")
        APPENDED
    }

    private record Bundle(Schema written, RecordSink sink) {}

    private final FlowFile context = FlowFile.create(Bytes.EMPTY, 0);
    private final RecordReader.MessageParser parser;
    private final RecordWriter writer;
    private final Shape shape;
    private final String destination;
    private final Output out;
    private final List<Bundle> bundles = new ArrayList<>();

    RecordPacker(RecordReader reader, RecordWriter writer, Shape shape, String destination, Output out) {
        this.parser = reader.messages(context);
        this.writer = writer;
        this.shape = shape;
        this.destination = destination;
        this.out = out;
    }

    void pack(List<Received> messages) throws IOException {
        for (Received message : messages) {
            try {
                add(message);
            } catch (BadDataException e) {
                String place = "message " + message.attributes().get(ConsumeJMS.MESSAGE_ID);
                out.fail(ConsumeJMS.PARSE_FAILURE, message.toFlowFile(destination, out), place + ": " + e.getMessage());
                out.count("Parse Failures", 1);
                out.count("Records Received", 1);
            }
        }
        for (Bundle bundle : bundles) {
            long count = bundle.sink().count();
            if (count == 0) continue;
            FlowFile file = bundle.sink().finish(out.create(Bytes.EMPTY));
            out.received(file, destination);
            out.send(Route.SUCCESS, file);
            out.count("Records Received", count);
            out.count("Records Processed", count);
        }
    }

    private void add(Received message) throws IOException {
        var records = new ArrayList<DataRecord>();
        parser.parse(message.body(), record -> records.add(shaped(record, message.attributes())));
        if (records.isEmpty()) return;
        Schema own = records.stream()
                .map(DataRecord::schema)
                .distinct()
                .reduce(Types::merge)
                .orElseThrow();
        Schema written = writer.schema(context, own);
        if (records.size() > 1) {
            // A message succeeds or fails whole.
            RecordWriter.MessagePrinter trial = writer.messages(context, written);
            for (DataRecord record : records) trial.print(record);
        }
        if (bundles.isEmpty() || !bundles.getLast().written().equals(written)) {
            bundles.add(new Bundle(written, writer.open(context, written, out)));
        }
        for (DataRecord record : records) bundles.getLast().sink().write(record);
    }

    private DataRecord shaped(DataRecord record, Map<String, String> extras) {
        return switch (shape) {
            case VALUE -> record;
            case WRAPPED ->
                DataRecord.of(
                        new Schema(List.of(Field.optional("value", record.schema()), EXTRAS_FIELD), originOf(record)),
                        record,
                        extras);
            case APPENDED -> {
                Schema wider = record.schema();
                for (String name : extras.keySet())
                    wider = wider.with(Field.optional(EXTRAS + name, Type.Simple.STRING));
                int[] indexes = extras.keySet().stream()
                        .map(name -> EXTRAS + name)
                        .mapToInt(wider::indexOf)
                        .toArray();
                yield record.with(wider, indexes, extras.values().toArray());
            }
        };
    }

    private static Schema.Origin originOf(DataRecord record) {
        return record.schema().origin().inferred() ? Schema.Origin.INFERRED : Schema.Origin.UNKNOWN;
    }
}
