package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** One message for each record of a FlowFile. */
public final class RecordMessages implements Messages {
    /**
     * @param reader Reads the FlowFile as records, each of which becomes a message.
     * @param writer Writes each message's value.
     * @param shape What of a message a record holds.
     * @param keyField The field that holds each message's key.
     * @param keyWriter Writes keys that are records.
     * @param placement Where each message's topic and partition come from.
     */
    public record Settings(
            @Property("Record Reader") @Nullable RecordReader reader,
            @Property("Record Writer") @Nullable RecordWriter writer,

            @Property("Publish Strategy") @Default("USE_VALUE") @When(property = "Record Reader")
            Shape shape,

            @Property("Message Key Field") @When(property = "Publish Strategy", is = "USE_VALUE") @Nullable
            Expression<String> keyField,

            @Property("Record Key Writer") @Nullable RecordWriter keyWriter,

            @Property("Record Metadata Strategy")
            @Default("FROM_PROPERTIES")
            @When(property = "Publish Strategy", is = "USE_WRAPPER")
            Placement placement) {
        public static final Settings NONE =
                new Settings(null, null, Shape.USE_VALUE, null, null, Placement.FROM_PROPERTIES);

        public Settings {
            if ((reader == null) != (writer == null)) {
                throw new SettingException(
                        reader == null ? "Record Reader" : "Record Writer",
                        "publishing records takes both a reader and a writer. Set both, or neither to publish the content as it is.");
            }
        }
    }

    /** What a record holds. */
    public enum Shape {
        /** The message's value. */
        @Choice(value = "USE_VALUE", label = "Use Content as Record Value")
        USE_VALUE,
        /** The fields key, value, headers and metadata. A null value is a tombstone. */
        @Choice(value = "USE_WRAPPER", label = "Use Wrapper")
        USE_WRAPPER
    }

    /** Where a topic and partition come from. */
    public enum Placement {
        /** From metadata/topic and metadata/partition, and from the step's properties where those are missing. */
        @Choice(value = "FROM_RECORD", label = "Metadata From Record")
        FROM_RECORD,
        /** From the step's properties. */
        @Choice(value = "FROM_PROPERTIES", label = "Use Configured Values")
        FROM_PROPERTIES
    }

    private final Settings settings;
    private final FlowFile file;
    private final Message envelope;
    private final ByteText headerText;
    private final String keyField;
    private final @Nullable RecordPath partitionPath;
    private final FieldPrinter values;
    private final FieldPrinter keys;

    /**
     * @param envelope what the FlowFile's attributes give every message
     * @param partitionPath selects what chooses each record's partition
     */
    RecordMessages(
            Settings settings,
            FlowFile file,
            Message envelope,
            ByteText headerText,
            @Nullable RecordPath partitionPath) {
        this.partitionPath = partitionPath;
        this.settings = settings;
        this.file = file;
        this.envelope = envelope;
        this.headerText = headerText;
        this.keyField = settings.keyField() == null ? "" : settings.keyField().evaluate(file);
        this.values = new FieldPrinter(settings.writer(), file);
        this.keys = new FieldPrinter(settings.keyWriter(), file);
    }

    @Override
    public void forEach(Consumer<Message> action) throws IOException {
        try (RecordStream records = requireNonNull(settings.reader()).read(file)) {
            long number = 1;
            for (DataRecord record = records.next(); record != null; record = records.next(), number++) {
                action.accept(message(record, records.schema(), number));
            }
        }
    }

    private Message message(DataRecord record, Schema schema, long number) throws IOException {
        try {
            if (settings.shape() == Shape.USE_WRAPPER) return unwrap(record);
            byte[] key = keyField.isEmpty() ? envelope.key() : keys.bytes(record.get(keyField));
            return new Message(usualDestination(record), key, values.print(record, schema), envelope.headers());
        } catch (BadDataException e) {
            throw new BadDataException("message " + number + ": " + e.getMessage(), e);
        }
    }

    private Message unwrap(DataRecord wrapper) throws IOException {
        // Writers may leave nulls out, but a record that has neither is no wrapper, and must not become a tombstone.
        if (wrapper.schema().indexOf(MessageRecords.VALUE) < 0
                && wrapper.schema().indexOf(MessageRecords.KEY) < 0) {
            throw new BadDataException(
                    "the record has neither \"key\" nor \"value\". Wrap it, or change \"Publish Strategy\".");
        }
        var headers = new ArrayList<Header>(envelope.headers());
        headers.addAll(headers(wrapper));
        return new Message(
                destination(wrapper),
                keys.bytes(wrapper.get(MessageRecords.KEY)),
                values.bytes(wrapper.get(MessageRecords.VALUE)),
                headers);
    }

    private List<Header> headers(DataRecord wrapper) {
        var named = new LinkedHashMap<String, @Nullable String>();
        entries(wrapper, MessageRecords.HEADERS)
                .forEach((name, value) -> named.put(name, value == null ? null : Values.text(value)));
        // Read as a record, headers have a null for every name that only other records have.
        boolean isMap = wrapper.get(MessageRecords.HEADERS) instanceof Map;
        return headerText.toHeaders(
                named, name -> isMap || named.get(name) != null || named.get(ByteText.RAW_PREFIX + name) != null);
    }

    private Destination usualDestination(DataRecord record) {
        return partitionPath == null
                ? envelope.to()
                : envelope.to().with(Destination.Token.of(partitionPath.values(record)));
    }

    private Destination destination(DataRecord wrapper) {
        Destination usual = usualDestination(wrapper);
        if (settings.placement() == Placement.FROM_PROPERTIES) return usual;
        Map<String, @Nullable Object> metadata = entries(wrapper, MessageRecords.METADATA);
        Object topic = metadata.get(MessageRecords.TOPIC);
        Integer partition = (Integer) Values.convert(metadata.get(MessageRecords.PARTITION), Type.Simple.INT);
        return new Destination(
                topic == null ? usual.topic() : Topics.checked(Values.text(topic)),
                partition == null ? usual.partition() : partition,
                usual.token());
    }

    /** A field that is a map or a record, by name. */
    private static Map<String, @Nullable Object> entries(DataRecord wrapper, String field) {
        var entries = new LinkedHashMap<String, @Nullable Object>();
        switch (wrapper.get(field)) {
            case null -> {}
            case Map<?, ?> map -> map.forEach((name, value) -> entries.put((String) name, value));
            case DataRecord record ->
                record.schema().fields().forEach(part -> entries.put(part.name(), record.get(part.name())));
            default -> throw new BadDataException("the field \"" + field + "\" is neither a map nor a record.");
        }
        return entries;
    }
}
