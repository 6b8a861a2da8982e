package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Types;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads messages as records, and writes those of neighbouring messages to one FlowFile. Order is kept. */
public final class RecordPacker implements Packer {
    /**
     * @param reader Reads each message.
     * @param writer Writes the FlowFiles.
     * @param shape What a record holds besides the message's value.
     * @param conflicts What to do when neighbouring messages have different schemas.
     * @param keyFormat How a record holds the message's key.
     * @param keyReader Reads each key.
     */
    public record Settings(
            @Property("Record Reader") @When(property = "Processing Strategy", is = "RECORD", required = true) @Nullable
            RecordReader reader,

            @Property("Record Writer") @When(property = "Processing Strategy", is = "RECORD", required = true) @Nullable
            RecordWriter writer,

            @Property("Output Strategy") @Default("USE_VALUE") @When(property = "Processing Strategy", is = "RECORD")
            Shape shape,

            @Property(value = "Schema Conflict Resolution", since = Property.Since.LATER_NIFI)
            @Default("NEW_FLOW_FILE")
            @When(property = "Processing Strategy", is = "RECORD")
            Conflicts conflicts,

            @Property("Key Format")
            @Default("BYTES")
            @When(
                    property = "Output Strategy",
                    is = {"USE_WRAPPER", "INJECT_METADATA"})
            KeyFormat keyFormat,

            @Property("Key Record Reader") @When(property = "Key Format", is = "RECORD", required = true) @Nullable
            RecordReader keyReader) {
        public static final Settings NONE =
                new Settings(null, null, Shape.USE_VALUE, Conflicts.NEW_FLOW_FILE, KeyFormat.BYTES, null);
    }

    /** What a record holds. */
    public enum Shape {
        /** The value's fields. */
        @Choice(value = "USE_VALUE", label = "Use Content as Value")
        USE_VALUE,
        /** The fields metadata, headers, key and value. */
        @Choice(value = "USE_WRAPPER", label = "Use Wrapper")
        USE_WRAPPER,
        /** The value's fields, and kafkaMetadata with the place, key and headers. */
        @Choice(value = "INJECT_METADATA", label = "Inject Metadata")
        INJECT_METADATA,
        /** The value's fields, and kafkaOffset. */
        @Choice(value = "INJECT_OFFSET", label = "Inject Offset")
        INJECT_OFFSET
    }

    /** What a change of schema does. */
    public enum Conflicts {
        /** It starts a new FlowFile. */
        @Choice(value = "CREATE_NEW_FLOWFILE", label = "Create New FlowFile")
        NEW_FLOW_FILE,
        /** Nothing: the FlowFile's schema has the fields of all. */
        @Choice(value = "CONTINUE_WITH_MERGED_SCHEMA", label = "Continue with Merged Schema")
        MERGE
    }

    /** How a record holds a key. */
    public enum KeyFormat {
        /** As text, by the Key Attribute Encoding. */
        @Choice(value = "string", label = "String")
        STRING,
        /** As bytes. */
        @Choice(value = "byte-array", label = "Byte Array")
        BYTES,
        /** As the record that the Key Record Reader makes of it. */
        @Choice(value = "record", label = "Record")
        RECORD
    }

    private final Settings settings;
    private final RecordWriter writer;
    private final MessageAttributes attributes;
    private final boolean separateByKey;
    private final Route parseFailure;

    RecordPacker(Settings settings, MessageAttributes attributes, boolean separateByKey, Route parseFailure) {
        this.separateByKey = separateByKey;
        this.parseFailure = parseFailure;
        this.settings = settings;
        this.writer = requireNonNull(settings.writer());
        this.attributes = attributes;
    }

    @Override
    public void pack(List<ConsumerRecord<byte[], byte[]>> messages, Output out) throws IOException {
        for (var together : separateByKey ? byKey(messages) : List.of(messages)) packStretches(together, out);
    }

    private static Collection<List<ConsumerRecord<byte[], byte[]>>> byKey(
            List<ConsumerRecord<byte[], byte[]>> messages) {
        var byKey = new LinkedHashMap<@Nullable ByteBuffer, List<ConsumerRecord<byte[], byte[]>>>();
        for (var message : messages) {
            ByteBuffer key = message.key() == null ? null : ByteBuffer.wrap(message.key());
            byKey.computeIfAbsent(key, first -> new ArrayList<>()).add(message);
        }
        return byKey.values();
    }

    private void packStretches(List<ConsumerRecord<byte[], byte[]>> messages, Output out) throws IOException {
        Map<String, String> headers = attributes.headers(messages.getFirst());
        int from = 0;
        for (int i = 1; i < messages.size(); i++) {
            Map<String, String> next = attributes.headers(messages.get(i));
            if (next.equals(headers)) continue;
            new Stretch(messages.subList(from, i), headers, out).pack();
            headers = next;
            from = i;
        }
        new Stretch(messages.subList(from, messages.size()), headers, out).pack();
    }

    /** Neighbouring messages with the same header attributes, by which readers and writers may choose a schema. */
    private final class Stretch {
        private record Bundle(Extent extent, Schema schema, Schema written, RecordSink sink) {}

        private final List<ConsumerRecord<byte[], byte[]>> messages;
        private final Map<String, String> headers;
        private final Output out;
        private final FlowFile context;
        private @Nullable Bundle open;

        Stretch(List<ConsumerRecord<byte[], byte[]>> messages, Map<String, String> headers, Output out) {
            this.messages = messages;
            this.headers = headers;
            this.out = out;
            this.context = attributes.describe(FlowFile.create(Bytes.EMPTY, 0), messages.getFirst());
        }

        void pack() throws IOException {
            var reading = new MessageRecords(settings, attributes, context);
            Schema merged = settings.conflicts() == Conflicts.MERGE ? mergedSchema(reading) : null;
            for (var message : messages) {
                if (reading.standsAlone(message)) {
                    close();
                    out.send(Route.SUCCESS, attributes.receive(message, out).with("record.count", "0"));
                    continue;
                }
                try {
                    write(message, reading.read(message), merged);
                } catch (BadDataException e) {
                    String place = "topic \"%s\", partition %d, offset %d"
                            .formatted(message.topic(), message.partition(), message.offset());
                    out.fail(parseFailure, attributes.receive(message, out), place + ": " + e.getMessage());
                }
            }
            close();
        }

        private @Nullable Schema mergedSchema(MessageRecords reading) throws IOException {
            Schema merged = null;
            for (var message : messages) {
                try {
                    if (!reading.standsAlone(message)) merged = widen(merged, reading.read(message));
                } catch (BadDataException reportedWhenWritten) {
                    // It has no schema to add.
                }
            }
            return merged;
        }

        private static @Nullable Schema widen(@Nullable Schema schema, List<DataRecord> records) {
            for (int i = 0; i < records.size(); i++) {
                Schema own = records.get(i).schema();
                schema = schema == null || schema.equals(own) ? own : Types.merge(schema, own);
            }
            return schema;
        }

        private void write(ConsumerRecord<byte[], byte[]> message, List<DataRecord> records, @Nullable Schema merged)
                throws IOException {
            if (records.isEmpty()) return;
            Bundle bundle = bundleFor(message, merged != null ? merged : requireNonNull(widen(null, records)));
            if (records.size() > 1) {
                // A message succeeds or fails whole, so try all of its records before writing any.
                RecordWriter.MessagePrinter trial = writer.messages(context, bundle.written());
                for (DataRecord record : records) trial.print(record);
            }
            for (int i = 0; i < records.size(); i++) bundle.sink().write(records.get(i));
            bundle.extent().add(message, records.size());
            open = bundle;
        }

        /** The open bundle if it suits, or else a new one, which is kept only if the message can be written. */
        private Bundle bundleFor(ConsumerRecord<byte[], byte[]> message, Schema schema) throws IOException {
            if (open != null && open.schema().equals(schema)) return open;
            Schema written = writer.schema(context, schema);
            if (open != null && open.written().equals(written))
                return new Bundle(open.extent(), schema, written, open.sink());
            close();
            return new Bundle(new Extent(message, headers), schema, written, writer.open(context, written, out));
        }

        private void close() throws IOException {
            if (open == null) return;
            try {
                attributes.send(open.sink().finish(out.create(Bytes.EMPTY)), open.extent(), separateByKey, out);
            } catch (BadDataException e) {
                // Not the fault of the message in hand, which alone would go to "parse failure".
                throw new IOException(e.getMessage(), e);
            }
            open = null;
        }
    }
}
