package dev.millrace.api.record;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Service;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * A service that reads one format. Malformed data throws {@code BadDataException}, naming the line or record and the
 * field, no later than the record is returned. Any thread may use it.
 */
public interface RecordReader extends Service {
    /** Reads a FlowFile's content. Records that the last step left unprinted are taken as they are, where that is safe. */
    RecordStream read(FlowFile file) throws IOException;

    /**
     * For validation: as {@link #read}, but a value that does not fit the stream's schema stays as it is, and so does a
     * field that it lacks. Each record's own schema tells what was found.
     *
     * @param converts whether values are converted where they fit, even if the format gives them a type of their own
     */
    default RecordStream readAsFound(FlowFile file, boolean converts) throws IOException {
        return read(file);
    }

    /** For many small inputs, such as messages: does once what {@link #read} would do for each. */
    default MessageParser messages(FlowFile attributes) {
        return (message, records) -> {
            try (RecordStream stream = read(attributes.withContent(message))) {
                for (DataRecord next = stream.next(); next != null; next = stream.next()) records.accept(next);
            }
        };
    }

    /** Parses whole messages, on one thread. */
    interface MessageParser {
        void parse(Bytes message, Consumer<DataRecord> records) throws IOException;
    }
}
