package dev.millrace.parquet;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordSink;
import dev.millrace.api.record.RecordStream;
import dev.millrace.records.FormatSink;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects one file. Unless the schema gives a unit, times are counted in milliseconds, as NiFi does, until one has more
 * digits; then what was written is written again with a finer unit for that field.
 */
final class ParquetSink implements RecordSink {
    private static final String MIME_TYPE = "application/parquet";

    private final RowGroups.Options options;
    private final Map<String, String> attributes;
    private final Contents room;
    private Layout layout;
    private @Nullable Draft draft;
    private long count;
    private long reserved;

    private record Draft(ContentWriter content, RowGroups groups) {
        Content finish() throws IOException {
            groups.finish();
            return content.finish();
        }
    }

    ParquetSink(Layout layout, RowGroups.Options options, Map<String, String> attributes, Contents room) {
        this.layout = layout;
        this.options = options;
        this.attributes = attributes;
        this.room = room;
    }

    @Override
    public void write(DataRecord record) throws IOException {
        try {
            draft().groups.write(record);
            count++;
        } catch (MismatchException e) {
            throw e.at(place());
        } catch (ColumnType.UnitTooCoarse e) {
            refine(e);
            write(record);
        }
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public FlowFile finish(FlowFile file) throws IOException {
        return file.withContent(draft().finish())
                .with(attributes)
                .with(FormatSink.RECORD_COUNT, Long.toString(count))
                .with(FlowFile.MIME_TYPE, MIME_TYPE);
    }

    private void refine(ColumnType.UnitTooCoarse reason) throws IOException {
        Content written = draft().finish();
        try {
            rewrite(written, layout.refined(reason));
        } catch (MismatchException outOfRange) {
            // Only this record is refused: the caller may go on with the next.
            rewrite(written, layout);
            throw new BadDataException(
                    place() + " has a time in " + Times.name(reason.needed) + ", but in an earlier record "
                            + outOfRange.getMessage(),
                    outOfRange);
        }
    }

    private void rewrite(Content written, Layout next) throws IOException {
        Draft copy = start(next);
        try (RecordStream records = ParquetStream.open(written, false)) {
            for (DataRecord record = records.next(); record != null; record = records.next()) copy.groups.write(record);
        }
        layout = next;
        draft = copy;
    }

    private String place() {
        return "record " + (count + 1) + " of the output";
    }

    private Draft draft() throws IOException {
        if (draft == null) draft = start(layout);
        return draft;
    }

    private Draft start(Layout columns) throws IOException {
        ContentWriter content = room.newContent(0);
        return new Draft(content, new RowGroups(columns, options, content, this::mayHold));
    }

    private boolean mayHold(long bytes) {
        if (bytes > reserved && !room.reserve(bytes - reserved)) return false;
        reserved = Math.max(reserved, bytes);
        return true;
    }
}
