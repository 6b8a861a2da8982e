package dev.millrace.engine.store;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/** The segments that one piece of uncommitted work needs. Closing lets go of them; a commit holds on to its own. */
public final class Scratch implements AutoCloseable {
    private final Segments segments;
    private final List<Segment> held = new ArrayList<>(0);

    Scratch(Segments segments) {
        this.segments = segments;
    }

    /** New content, on the heap for as long as the predicate grants each increase in bytes. */
    public ContentWriter newContent(long expectedSize, LongPredicate mayGrow) {
        return new SpillingWriter(this, expectedSize, mayGrow);
    }

    @Override
    public void close() {
        held.forEach(segment -> segments.release(segment.id()));
        held.clear();
    }

    Segment newSegment() throws IOException {
        Segment segment = segments.create();
        held.add(segment);
        return segment;
    }

    /** The content in a segment that holds nothing else. A slice is copied, so that it does not pin its whole. */
    SegmentContent keepWhole(Content content) throws IOException {
        if (content instanceof SegmentContent stored && stored.isWhole()) {
            segments.retain(stored.segment().id());
            held.add(stored.segment());
            return stored;
        }
        var copy = new SpillingWriter(this, 0, more -> more <= PageEncoder.INLINE_LIMIT);
        content.writeTo(copy);
        return copy.finishInSegment();
    }

    void sync() throws IOException {
        boolean any = false;
        for (Segment segment : held) any |= segment.sync();
        if (any) segments.syncFolder();
        held.forEach(Segment::markSynced);
    }

    OutageException outage(IOException cause) {
        return segments.outage(cause);
    }
}
