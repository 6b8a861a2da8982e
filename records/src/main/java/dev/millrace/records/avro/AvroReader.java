package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordReader;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import dev.millrace.records.SchemaAccess;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Reads Avro's binary format: files that hold their schema, and bare records whose schema is given. A file that is read
 * with a given schema is converted to it, by the names and aliases of its fields.
 */
@Component(nifi = "org.apache.nifi.avro.AvroReader", bundle = "nifi-record-serialization-services-nar")
public final class AvroReader implements RecordReader {
    /** @param strategy Where the schema of the records comes from. */
    @NoEffect(
            value = {"Cache Size", "cache-size"},
            because = "Compiled schemas are cached without tuning.")
    @NoEffect(value = "Fast Reader Enabled", because = "Every schema is compiled.")
    public record Settings(
            @Property(value = SchemaAccess.STRATEGY, nifi23 = SchemaAccess.STRATEGY_23) @Default("EMBEDDED")
            Strategy strategy,

            @Include SchemaAccess.Settings access,

            @Include
            @When(
                    property = SchemaAccess.STRATEGY,
                    is = {"REFERENCE", "CONFLUENT"})
            ReaderSchema wanted) {}

    public enum Strategy {
        /** The schema in the header of the Avro file. */
        @Choice(value = "embedded-avro-schema", label = "Use Embedded Avro Schema")
        EMBEDDED,
        /** The registry's schema of the name in Schema Name. */
        @Choice(value = "schema-name", label = "Use 'Schema Name' Property")
        SCHEMA_NAME,
        /** The schema in Schema Text. */
        @Choice(value = "schema-text-property", label = "Use 'Schema Text' Property")
        SCHEMA_TEXT,
        /** The registry's schema that the Schema Reference Reader finds named in the data or its attributes. */
        @Choice(value = "schema-reference-reader", label = "Schema Reference Reader")
        REFERENCE,
        /** The registry's schema whose id is in the Confluent header before the data. */
        @Choice(value = "confluent-encoded", label = "Confluent Content-Encoded Schema Reference")
        CONFLUENT
    }

    private final SchemaAccess schemas;
    private final ReaderSchema wanted;
    private final AvroStream.Opener opener = new AvroStream.Opener();

    public AvroReader(Settings settings) {
        schemas = new SchemaAccess(settings.strategy(), settings.access());
        wanted = settings.wanted();
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        SchemaAccess.Found found = schemas.find(file, file.content());
        Schema reading = wanted.find(file, schemas);
        return reading == null
                ? opener.open(found.data(), found.schema())
                : AvroStream.Opener.openBare(found.data(), opener.decoding(requireNonNull(found.schema()), reading));
    }

    @Override
    public MessageParser messages(FlowFile attributes) {
        if (schemas.readsContent()) return selfDescribing(attributes);
        Schema schema = schemas.schema(attributes);
        return (message, records) -> drain(opener.open(message, schema), records);
    }

    /** For messages that each name their schema, which may differ from one to the next. */
    private MessageParser selfDescribing(FlowFile attributes) {
        var decodings = new IdentityHashMap<Schema, AvroStream.Decoding>();
        return (message, records) -> {
            SchemaAccess.Found found = schemas.find(attributes, message);
            Schema written = requireNonNull(found.schema());
            if (found.data().size() == 0)
                throw new BadDataException("the message ends after its schema's id, with no record.");
            AvroStream.Decoding decoding = decodings.get(written);
            if (decoding == null) {
                decoding =
                        opener.decoding(written, Objects.requireNonNullElse(wanted.find(attributes, schemas), written));
                decodings.put(written, decoding);
            }
            drain(AvroStream.Opener.openBare(found.data(), decoding), records);
        };
    }

    private static void drain(RecordStream stream, Consumer<DataRecord> records) throws IOException {
        try (stream) {
            for (DataRecord next = stream.next(); next != null; next = stream.next()) records.accept(next);
        }
    }
}
