package dev.millrace.api.record;

import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Service;
import java.io.IOException;

/** A service that writes one format. A value that it cannot write throws {@code BadDataException}. Any thread may use it. */
public interface RecordWriter extends Service {
    /** The schema to write with: the writer's own, or the records' if it inherits. */
    Schema schema(FlowFile attributes, Schema ofRecords);

    /** Starts new content, with a schema from {@link #schema}. */
    RecordSink open(FlowFile attributes, Schema schema, Contents room) throws IOException;

    /** For printing each record as a message of its own. */
    MessagePrinter messages(FlowFile attributes, Schema schema);

    /** Prints single records, on one thread. */
    interface MessagePrinter {
        byte[] print(DataRecord record) throws IOException;
    }
}
