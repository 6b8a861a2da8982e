package dev.millrace.records;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.record.DataRecord;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Content that is still records. It is printed once, when its bytes or its size are asked for, and lets go of the
 * records then. Until that, a reader that knows the format and would parse the same records may take them as they are.
 */
public final class UnprintedRecords implements Content {
    /** Room for what comes before and after the records. */
    private static final int FRAME_SIZE = 16;

    private final RecordFormat format;
    private final long footprint;
    private final long expectedSize;
    private volatile @Nullable List<DataRecord> records;
    private volatile @Nullable Bytes printed;

    UnprintedRecords(RecordFormat format, List<DataRecord> records, long footprint, long expectedSize) {
        this.format = format;
        this.records = records;
        this.footprint = footprint;
        this.expectedSize = expectedSize;
    }

    /** For a reader to judge by. It must not be used to print. */
    public RecordFormat format() {
        return format;
    }

    /** The settled records, which nobody may change; null once they have been printed. */
    public @Nullable List<DataRecord> records() {
        return records;
    }

    @Override
    public long size() {
        return bytes().size();
    }

    @Override
    public long estimatedSize() {
        Bytes bytes = printed;
        return bytes == null ? footprint : bytes.size();
    }

    @Override
    public boolean inMemory() {
        return true;
    }

    @Override
    public InputStream open() {
        return bytes().open();
    }

    @Override
    public synchronized Bytes bytes() {
        Bytes bytes = printed;
        if (bytes == null) {
            bytes = print(requireNonNull(records));
            printed = bytes;
            records = null;
        }
        return bytes;
    }

    @Override
    public Content slice(long offset, long length) {
        return bytes().slice(offset, length);
    }

    @Override
    public void writeTo(OutputStream target) throws IOException {
        bytes().writeTo(target);
    }

    private Bytes print(List<DataRecord> settled) {
        var out = new ByteSink(Math.toIntExact(expectedSize + FRAME_SIZE));
        try {
            RecordFormat.Printer printer = format.open(out);
            for (DataRecord record : settled) printer.print(record);
            printer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.bytes();
    }
}
