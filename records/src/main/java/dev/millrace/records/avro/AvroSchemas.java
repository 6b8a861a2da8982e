package dev.millrace.records.avro;

import dev.millrace.api.record.Schema;
import java.util.concurrent.TimeUnit;

/** Between Avro's notation for schemas and {@link Schema}. */
public final class AvroSchemas {
    private AvroSchemas() {}

    /**
     * The schema of an Avro record, which remembers its text.
     *
     * @throws BadDataException if the text is not one
     */
    public static Schema parse(String avroText) {
        return ParsedSchema.ofUser(avroText).schema();
    }

    /** As {@link #parse}, but it lets names and defaults pass that Avro forbids, as registries do. */
    public static Schema parseLeniently(String avroText) {
        return ParsedSchema.ofUser(avroText, false).schema();
    }

    /** The text that the schema was parsed from, on one line; else an Avro schema that holds the same values. */
    public static String print(Schema schema) {
        String text = schema.origin().avroText();
        return text != null ? text : SchemaDeriver.derive(schema, TimeUnit.MILLISECONDS);
    }
}
