package dev.millrace.records.avro;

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
import dev.millrace.records.SchemaAccess;
import java.io.IOException;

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

            @Include SchemaAccess.Settings access) {}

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
        REFERENCE
    }

    private final SchemaAccess schemas;
    private final AvroStream.Opener opener = new AvroStream.Opener();

    public AvroReader(Settings settings) {
        schemas = new SchemaAccess(settings.strategy(), settings.access());
    }

    @Override
    public RecordStream read(FlowFile file) throws IOException {
        SchemaAccess.Found found = schemas.find(file, file.content());
        return opener.open(found.data(), found.schema());
    }

    @Override
    public MessageParser messages(FlowFile attributes) {
        if (schemas.readsContent()) return RecordReader.super.messages(attributes);
        Schema schema = schemas.schema(attributes);
        return (message, records) -> {
            try (RecordStream stream = opener.open(message, schema)) {
                for (DataRecord next = stream.next(); next != null; next = stream.next()) records.accept(next);
            }
        };
    }
}
