package dev.millrace.records.json;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.setting.DataSize;
import java.io.Closeable;
import java.io.IOException;
import java.util.Locale;

/** The objects of some content that are its records, one after another. For one thread. */
abstract class JsonObjects implements Closeable {
    /** A record must fit in memory, whatever the size of the content around it. */
    private static final int LEAST_RECORD_LIMIT = 64 << 20;

    private long count;

    /** What is done with each object. */
    interface Reading {
        /**
         * Reads the object that the scanner is at. If the object turns out to be cut short by the end of a buffer, this
         * is called for it again.
         */
        void read(JsonScanner in, boolean bufferIsReused);

        /** Offers a record that was never printed. If it is declined, its text is read. */
        default boolean take(JsonRecord settled) {
            return false;
        }
    }

    /** False at the end. */
    final boolean next(Reading reading) throws IOException {
        count++;
        try {
            return advance(reading);
        } catch (MismatchException e) {
            throw e.at(String.format(Locale.ROOT, "record %,d (%s)", count, place()));
        }
    }

    final void readAll(Reading reading) throws IOException {
        boolean more = true;
        while (more) more = next(reading);
    }

    abstract boolean advance(Reading reading) throws IOException;

    /** The line and column at which the present object starts. */
    abstract String place() throws IOException;

    @Override
    public void close() throws IOException {}

    final void restartCount() {
        count = 0;
    }

    static MismatchException notAnObject() {
        return new MismatchException("is not an object. Each record must be one, alone or in an array.");
    }

    static int recordLimit(int maxStringLength) {
        return Math.clamp(2L * maxStringLength, LEAST_RECORD_LIMIT, 1 << 30);
    }

    static MismatchException tooLarge(int limit) {
        return new MismatchException(
                "is larger than " + new DataSize(limit) + ", the most for one record. If the records"
                        + " are inside it, name the field that holds them in \"Starting Field Name\".");
    }
}
