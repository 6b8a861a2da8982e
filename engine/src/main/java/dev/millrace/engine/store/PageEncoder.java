package dev.millrace.engine.store;

import dev.millrace.api.Attributes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Writes one page: a few thousand FlowFiles that rest together, with their content if it is small. */
final class PageEncoder {
    /** Content beyond this gets a segment of its own. */
    static final int INLINE_LIMIT = 256 << 10;

    static final int FULL_BYTES = 1 << 20;
    static final int FULL_COUNT = 4096;
    static final int INLINE = 0;
    static final int IN_SEGMENT = 1;

    private final Encoder out = new Encoder(256).tag(Journal.PAGE);
    private final AttributeEncoder attributes = new AttributeEncoder(out);
    private final IdCodec ids = new IdCodec();
    private final IdCodec parents = new IdCodec();
    private final Map<Integer, Long> contentSegments = new HashMap<>();
    private final Scratch scratch;
    private long previousDate;
    private int span;
    private int count;
    private long bytes;

    PageEncoder(Scratch scratch) {
        this.scratch = scratch;
    }

    /** Adds a FlowFile at the next slot, or after a gap where compaction leaves out consumed ones. */
    void add(int gap, FlowFile file, long queuedAt, long availableAt, int attempts) throws IOException {
        FlowFile.Lineage lineage = file.lineage();
        out.count(gap);
        ids.write(out, lineage.id());
        parents.write(out, lineage.parent());
        out.difference(lineage.entryDate() - previousDate).difference(lineage.entryDate() - lineage.startDate());
        out.difference(queuedAt - lineage.entryDate()).count(availableAt).count(attempts);
        previousDate = lineage.entryDate();
        attributes.write(file.layers(), Attributes.NONE);
        span += gap;
        writeContent(file.content());
        span++;
        count++;
    }

    int span() {
        return span;
    }

    boolean isFull() {
        return count >= FULL_COUNT || out.size() >= FULL_BYTES;
    }

    Draft finish() {
        return new Draft(out.written(), span, count, bytes, attributes.lateValues(), contentSegments);
    }

    private void writeContent(Content content) throws IOException {
        long size = content.size();
        bytes += size;
        if (size <= INLINE_LIMIT) {
            out.tag(INLINE).bytes(content.bytes());
        } else {
            SegmentContent stored = scratch.keepWhole(content);
            out.tag(IN_SEGMENT).count(stored.segment().id()).count(size).difference(stored.checksum());
            contentSegments.put(span, stored.segment().id());
        }
    }
}
