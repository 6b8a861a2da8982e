package dev.millrace.api.record;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of one FlowFile, in order. They stay valid after it is closed. */
public interface RecordStream extends Closeable {
    Schema schema();

    /** Null at the end. */
    @Nullable
    DataRecord next() throws IOException;
}
