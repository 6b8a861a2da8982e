package dev.millrace.engine.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.LateValue;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page that no commit names yet: in memory, or spilled to a segment. */
final class Draft {
    final int length;
    final int span;
    final int count;
    final long bytes;
    final List<LateValue> lateValues;
    final Map<Integer, Long> contentSegments;
    private @Nullable Bytes body;
    private @Nullable Segment segment;
    private long offset;

    Draft(Bytes body, int span, int count, long bytes, List<LateValue> late, Map<Integer, Long> contentSegments) {
        this.body = body;
        this.length = body.length();
        this.span = span;
        this.count = count;
        this.bytes = bytes;
        this.lateValues = late;
        this.contentSegments = contentSegments;
    }

    void spillTo(Segment target) throws IOException {
        offset = target.appendFrame(body());
        segment = target;
        body = null;
    }

    Bytes body() throws IOException {
        return body != null ? body : requireNonNull(segment).readFrame(offset, length);
    }

    /** The page at this position of a queue. If it was not spilled, it goes into the journal. */
    Page place(long first, Journal journal) throws IOException {
        var place = segment != null
                ? new Page.Place(segment.id(), offset, length)
                : new Page.Place(journal.id(), journal.append(body()), length);
        var late = lateValues.stream().map(LateValue::toString).toList();
        return new Page(first, span, place, late, new HashMap<>(contentSegments), new BitSet(0), count, bytes);
    }
}
