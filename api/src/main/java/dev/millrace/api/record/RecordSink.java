package dev.millrace.api.record;

import dev.millrace.api.FlowFile;
import java.io.IOException;

/** Collects the records of one FlowFile. They stay unprinted while there is room, but are checked as they come. */
public interface RecordSink {
    void write(DataRecord record) throws IOException;

    long count();

    /** The FlowFile with these records as content, and {@code record.count}, {@code mime.type} and the schema's attributes. */
    FlowFile finish(FlowFile file) throws IOException;
}
