package dev.millrace.records;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordWriter;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** How one writer prints one FlowFile's records. It is used by one thread at a time. */
public interface RecordFormat {
    String mimeType();

    /**
     * Starts printing, header first. The stream is not buffered. A value that cannot be written throws
     * {@link MismatchException}, to which the sink adds the record's number.
     */
    Printer open(OutputStream out) throws IOException;

    /** Prints each record as all of some content. */
    default RecordWriter.MessagePrinter messages() {
        var message = new ByteSink(256);
        return record -> {
            message.truncate(0);
            Printer printer = open(message);
            printer.print(record);
            printer.finish();
            return message.toArray();
        };
    }

    /** Prints records, then whatever ends them. */
    interface Printer {
        void print(DataRecord record) throws IOException;

        /** Writes what is left and flushes it. */
        void finish() throws IOException;
    }

    /** A format whose records are worth keeping unprinted, since a reader can take them over. Others print at once. */
    interface Deferrable extends RecordFormat {
        /**
         * The record to keep in place of this one. It throws what printing would throw, and what it returns prints
         * without fail, to the same bytes.
         */
        DataRecord settle(DataRecord record);

        /** Roughly the heap that a settled record takes. */
        long footprint(DataRecord settled);

        /** Roughly the bytes that a settled record prints to. It only saves copying. */
        default long printedSize(DataRecord settled) {
            return footprint(settled) / 2;
        }

        /** The array of source bytes that a settled record shares with others and keeps alive, if any. */
        default byte @Nullable [] source(DataRecord settled) {
            return null;
        }
    }
}
