package dev.millrace.server.watch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bounded part of some content, to be shown as text and never as markup.
 *
 * @param format the one asked for with {@code ?format=}, or else the one that suits the content best
 * @param size of the whole content, in bytes
 * @param text for every format but TABLE; hex comes in lines with offsets and characters
 * @param table for TABLE
 * @param truncated whether the content goes on beyond what is shown
 * @param nextOffset for TEXT and HEX, the {@code ?offset=} that shows what follows
 * @param problem why the content, or the rest of it, cannot be read in this format
 */
public record ContentView(
        ContentFormat format,
        long size,
        @Nullable String text,
        @Nullable RecordTable table,
        boolean truncated,
        @Nullable Long nextOffset,
        @Nullable String problem) {
    public enum ContentFormat {
        TEXT,
        HEX,
        /** Indented; the records of CSV and Avro are shown as JSON too. */
        JSON,
        /** The records of CSV, JSON or Avro. */
        TABLE
    }

    /** @param rows one cell for each column, as text; nested values are JSON */
    public record RecordTable(List<String> columns, List<List<@Nullable String>> rows) {}
}
