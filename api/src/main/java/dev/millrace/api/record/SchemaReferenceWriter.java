package dev.millrace.api.record;

import dev.millrace.api.Service;
import java.util.Map;

/** A service that marks data with its schema's id. It throws {@code BadDataException} for a schema that has none. */
public interface SchemaReferenceWriter extends Service {
    /** The bytes to put before the records; may be empty. */
    byte[] header(Schema schema);

    Map<String, String> attributes(Schema schema);
}
