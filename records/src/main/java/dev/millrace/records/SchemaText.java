package dev.millrace.records;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Schema;
import dev.millrace.records.avro.AvroSchemas;

/** A setting that holds a schema in Avro's notation. */
public record SchemaText(Schema schema) {
    public static SchemaText parse(String text) {
        if (text.isBlank()) {
            throw new BadDataException("the schema text is empty. Write an Avro schema in \"Schema Text\", or set the"
                    + " attribute that it refers to (by default avro.schema).");
        }
        return new SchemaText(AvroSchemas.parse(text));
    }
}
