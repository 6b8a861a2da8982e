package dev.millrace.parquet;

import dev.millrace.api.record.DataRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Writes one file, holding one row group at a time. One that is never finished leaves nothing to close. */
final class RowGroups {
    /** Rows wait as cells up to this weight, so that a small file has no column writers until it is finished. */
    private static final int BATCH = 32 << 10;
    /** The heap that a row group may take without asking. */
    private static final long UNASKED = 256 << 10;
    /** Each row group leaves its description on the heap for the footer, so later ones may take this much more. */
    private static final long UNASKED_GROWTH = 16 << 10;
    /** Buffers grow by doubling, and dictionaries take more than their bytes. */
    private static final int HEAP_PER_BYTE = 2;

    private final Layout layout;
    private final MessageType message;
    private final Options options;
    private final LongPredicate mayHold;
    private final ParquetFileWriter file;
    private final Cells cells = new Cells();
    private @Nullable Columns columns;
    private long rows;
    private long groups;

    record Options(ParquetProperties pages, Compression compression, long rowGroupSize) {}

    private record Columns(ColumnChunkPageWriteStore pages, ColumnWriteStore store, List<ColumnWriter> writers) {}

    /** @param mayHold whether there is room for so many bytes on the heap, in all */
    RowGroups(Layout layout, Options options, OutputStream out, LongPredicate mayHold) throws IOException {
        this.layout = layout;
        this.message = layout.message();
        this.options = options;
        this.mayHold = mayHold;
        file = new ParquetFileWriter(
                new StreamedFile(out),
                message,
                ParquetFileWriter.Mode.CREATE,
                options.rowGroupSize,
                0,
                null,
                options.pages);
        file.start();
    }

    void write(DataRecord record) throws IOException {
        layout.shred(record, cells);
        rows++;
        if (cells.weight() >= Math.min(BATCH, options.rowGroupSize) && isFull(encode().store)) endGroup();
    }

    void finish() throws IOException {
        if (rows > 0) endGroup();
        file.end(layout.metadata());
    }

    private boolean isFull(ColumnWriteStore store) {
        if (store.getBufferedSize() >= options.rowGroupSize) return true;
        long heap = HEAP_PER_BYTE * store.getAllocatedSize();
        return heap > UNASKED + groups * UNASKED_GROWTH && !mayHold.test(heap);
    }

    private Columns encode() {
        if (columns == null) {
            ParquetProperties properties = options.pages;
            var pages = new ColumnChunkPageWriteStore(
                    options.compression.compressor(),
                    message,
                    properties.getAllocator(),
                    properties.getColumnIndexTruncateLength(),
                    properties.getPageWriteChecksumEnabled());
            ColumnWriteStore store = properties.newColumnWriteStore(message, pages);
            columns = new Columns(
                    pages,
                    store,
                    message.getColumns().stream().map(store::getColumnWriter).toList());
        }
        cells.moveTo(columns.store, columns.writers);
        return columns;
    }

    private void endGroup() throws IOException {
        Columns full = encode();
        file.startBlock(rows);
        full.store.flush();
        full.pages.flushToFileWriter(file);
        file.endBlock();
        full.store.close();
        full.pages.close();
        columns = null;
        rows = 0;
        groups++;
    }
}
