package dev.millrace.api.record;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Service;
import java.io.IOException;

/** A service that tells which schema data was written with, from its attributes or a header such as Confluent's. */
public interface SchemaReferenceReader extends Service {
    /** A schema's id, and the number of bytes that come before the records. */
    record Reference(SchemaId id, int headerLength) {}

    /** Throws {@code BadDataException} if the data carries no reference. */
    Reference read(FlowFile attributes, Content content) throws IOException;
}
