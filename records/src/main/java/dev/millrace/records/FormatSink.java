package dev.millrace.records;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.api.FlowFile;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sink of every writer. It keeps records unprinted while the format and the memory budget allow, and prints beyond that. */
public final class FormatSink implements RecordSink {
    public static final String RECORD_COUNT = "record.count";

    private static final AttributeNames WRITTEN = AttributeNames.of(RECORD_COUNT, FlowFile.MIME_TYPE);
    private static final long FIRST_RESERVATION = 4 << 10;
    private static final long LARGEST_RESERVATION = 1 << 20;
    /** Keeps unprinted content well below what one array can hold, once printed. */
    private static final long MOST_HELD = 64 << 20;
    /** Records that keep alive more than so many times their own size are printed, which lets go of their source. */
    private static final int MOST_PINNED = 128;

    private final RecordFormat format;
    private final Map<String, String> attributes;
    private final Contents room;
    private final List<DataRecord> held = new ArrayList<>();
    private long count;
    private long footprint;
    private long expectedSize;
    private long reserved;
    private long largestSource;
    private @Nullable Printing printing;

    private record Printing(ContentWriter content, RecordFormat.Printer printer) {}

    /** The attributes are added to the finished FlowFile. */
    public FormatSink(RecordFormat format, Map<String, String> attributes, Contents room) {
        this.format = format;
        this.attributes = attributes;
        this.room = room;
    }

    @Override
    public void write(DataRecord record) throws IOException {
        try {
            if (printing == null && format instanceof RecordFormat.Deferrable deferrable) hold(deferrable, record);
            else printing().printer().print(record);
        } catch (MismatchException e) {
            throw e.at("record " + (count + 1) + " of the output");
        }
        count++;
    }

    @Override
    public long count() {
        return count;
    }

    @Override
    public FlowFile finish(FlowFile file) throws IOException {
        return file.withContent(content()).with(attributes).with(WRITTEN, count, format.mimeType());
    }

    private void hold(RecordFormat.Deferrable deferrable, DataRecord record) throws IOException {
        DataRecord settled = deferrable.settle(record);
        held.add(settled);
        footprint += deferrable.footprint(settled);
        expectedSize += deferrable.printedSize(settled);
        byte[] source = deferrable.source(settled);
        if (source != null) largestSource = Math.max(largestSource, source.length);
        if (footprint > reserved && !reserveMore()) printing();
    }

    private boolean reserveMore() {
        long more = Math.max(footprint - reserved, Math.clamp(reserved, FIRST_RESERVATION, LARGEST_RESERVATION));
        if (footprint > MOST_HELD || !room.reserve(more)) return false;
        reserved += more;
        return true;
    }

    private Content content() throws IOException {
        if (!held.isEmpty() && largestSource <= footprint * MOST_PINNED) {
            return new UnprintedRecords(format, held, footprint, expectedSize);
        }
        Printing last = printing();
        last.printer().finish();
        return last.content().finish();
    }

    private Printing printing() throws IOException {
        if (printing == null) {
            ContentWriter content = room.newContent(expectedSize);
            printing = new Printing(content, format.open(content));
            for (DataRecord record : held) printing.printer().print(record);
            held.clear();
        }
        return printing;
    }
}
