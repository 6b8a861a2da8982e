package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.kafka.RecordPacker.Shape;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Reads the records of messages, each with as much of its message's key, headers and place as the settings ask for. */
final class MessageRecords {
    static final String METADATA = "metadata";
    static final String HEADERS = "headers";
    static final String KEY = "key";
    static final String VALUE = "value";
    static final String TOPIC = "topic";
    static final String PARTITION = "partition";

    private static final Schema NO_FIELDS = new Schema(List.of());
    private static final Schema PLACE = new Schema(List.of(
            Field.optional(TOPIC, Type.Simple.STRING),
            Field.optional(PARTITION, Type.Simple.INT),
            Field.optional("offset", Type.Simple.LONG),
            Field.optional("timestamp", Type.Simple.TIMESTAMP)));
    private static final Field HEADERS_FIELD = Field.optional(HEADERS, new Type.MapOf(Type.Simple.STRING, true));

    private final RecordPacker.Settings settings;
    private final MessageAttributes attributes;
    private final FlowFile context;
    private final List<DataRecord> records = new ArrayList<>();
    private final Consumer<DataRecord> collect = records::add;
    private final Map<List<Type>, Schema> schemas = new HashMap<>();
    private RecordReader.@Nullable MessageParser values;
    private RecordReader.@Nullable MessageParser keys;

    // A null has no type of its own. It takes its neighbour's, so that both fit in one FlowFile.
    private Type keyType;
    private Type valueType = NO_FIELDS;

    /** @param context the attributes by which readers choose a schema */
    MessageRecords(RecordPacker.Settings settings, MessageAttributes attributes, FlowFile context) {
        this.settings = settings;
        this.attributes = attributes;
        this.context = context;
        this.keyType = switch (settings.keyFormat()) {
            case STRING -> Type.Simple.STRING;
            case BYTES -> Type.Simple.BYTES;
            case RECORD -> NO_FIELDS;
        };
    }

    /** Whether no record can stand for the message. */
    boolean standsAlone(ConsumerRecord<byte[], byte[]> message) {
        return settings.shape() != Shape.USE_WRAPPER && MessageAttributes.hasNoContent(message);
    }

    /** For a message that does not stand alone. The list is valid until the next call. */
    List<DataRecord> read(ConsumerRecord<byte[], byte[]> message) throws IOException {
        records.clear();
        if (MessageAttributes.hasNoContent(message)) {
            return List.of(wrap(message, key(message), message.value() == null ? null : ""));
        }
        if (values == null) values = requireNonNull(settings.reader()).messages(context);
        values.parse(Bytes.of(message.value()), collect);
        switch (settings.shape()) {
            case USE_VALUE -> {}
            case INJECT_OFFSET ->
                records.replaceAll(record -> inject(record, "kafkaOffset", Type.Simple.LONG, message.offset()));
            case INJECT_METADATA -> {
                DataRecord metadata = metadata(message);
                records.replaceAll(record -> inject(record, "kafkaMetadata", metadata.schema(), metadata));
            }
            case USE_WRAPPER -> {
                Object key = key(message);
                records.replaceAll(record -> wrap(message, key, record));
            }
        }
        return records;
    }

    private DataRecord wrap(ConsumerRecord<byte[], byte[]> message, @Nullable Object key, @Nullable Object value) {
        if (value != null) valueType = typeOf(value);
        Schema schema = schemas.computeIfAbsent(
                List.of(keyType, valueType),
                types -> new Schema(List.of(
                        Field.optional(METADATA, PLACE),
                        HEADERS_FIELD,
                        Field.optional(KEY, keyType),
                        Field.optional(VALUE, valueType))));
        var place = DataRecord.of(PLACE, message.topic(), message.partition(), message.offset(), timestamp(message));
        return DataRecord.of(schema, place, headers(message), key, value);
    }

    private DataRecord metadata(ConsumerRecord<byte[], byte[]> message) throws IOException {
        Object key = key(message);
        Schema schema = schemas.computeIfAbsent(
                List.of(keyType),
                types -> PLACE.with(Field.optional(KEY, keyType)).with(HEADERS_FIELD));
        return DataRecord.of(
                schema,
                message.topic(),
                message.partition(),
                message.offset(),
                timestamp(message),
                key,
                headers(message));
    }

    private DataRecord inject(DataRecord record, String name, Type type, Object value) {
        Schema wider = schemas.computeIfAbsent(
                List.of(record.schema(), type), types -> record.schema().with(Field.optional(name, type)));
        return record.with(wider, new int[] {wider.indexOf(name)}, new Object[] {value});
    }

    private Map<String, @Nullable String> headers(ConsumerRecord<byte[], byte[]> message) {
        var headers = new LinkedHashMap<String, @Nullable String>(
                attributes.headerText.toText(message.headers(), name -> true, ""));
        for (var header : message.headers()) {
            // Unlike an attribute, an entry can be null. Its raw copy stays, to tell it from a missing field of a
            // record.
            if (header.value() == null) headers.replace(header.key(), "", null);
        }
        return headers;
    }

    private @Nullable Object key(ConsumerRecord<byte[], byte[]> message) throws IOException {
        if (message.key() == null) return null;
        Object key = switch (settings.keyFormat()) {
            case BYTES -> message.key();
            case STRING -> keyText(message.key());
            case RECORD -> message.key().length == 0 ? "" : keyRecord(message.key());
        };
        keyType = typeOf(key);
        return key;
    }

    private String keyText(byte[] key) {
        String text = attributes.keyText.text(key);
        if (attributes.keyText.raw(key, text) == null) return text;
        throw new BadDataException("the key is not UTF-8 text. Set \"Key Format\" to Byte Array.");
    }

    private DataRecord keyRecord(byte[] key) throws IOException {
        var found = new ArrayList<DataRecord>(1);
        try {
            if (keys == null) keys = requireNonNull(settings.keyReader()).messages(context);
            keys.parse(Bytes.of(key), found::add);
        } catch (BadDataException e) {
            throw new BadDataException("in the key, " + e.getMessage(), e);
        }
        if (found.size() == 1) return found.getFirst();
        throw new BadDataException(
                "the key holds " + found.size() + " records, not one. Set \"Key Format\" to Byte Array.");
    }

    private static Type typeOf(Object value) {
        return value instanceof DataRecord record ? record.schema() : Values.typeOf(value);
    }

    private static Instant timestamp(ConsumerRecord<?, ?> message) {
        return Instant.ofEpochMilli(message.timestamp());
    }
}
