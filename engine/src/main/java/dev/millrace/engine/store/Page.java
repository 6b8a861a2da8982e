package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** What the ledger knows of a page: where it lies, and which of its FlowFiles are still queued. */
final class Page {
    /** A frame in a segment or a journal file. */
    record Place(long segment, long offset, int length) {}

    /** The position of slot 0. */
    final long first;

    final int span;
    final Place place;
    final List<String> lateValues;

    /** By slot, the segments that hold the content of FlowFiles still queued. */
    final Map<Integer, Long> contentSegments;

    final BitSet consumed;
    int count;
    long bytes;

    Page(
            long first,
            int span,
            Place place,
            List<String> lateValues,
            Map<Integer, Long> contentSegments,
            BitSet consumed,
            int count,
            long bytes) {
        this.first = first;
        this.span = span;
        this.place = place;
        this.lateValues = lateValues;
        this.contentSegments = contentSegments;
        this.consumed = consumed;
        this.count = count;
        this.bytes = bytes;
    }

    long end() {
        return first + span;
    }

    /** About how much of the frame is still needed. */
    long liveLength() {
        return (long) place.length() * count / (count + consumed.cardinality());
    }

    void forEachSegment(LongConsumer action) {
        action.accept(place.segment());
        contentSegments.values().forEach(action::accept);
    }

    void write(Encoder out) {
        out.count(first)
                .count(span)
                .count(place.segment())
                .count(place.offset())
                .count(place.length());
        out.texts(lateValues).count(contentSegments.size());
        contentSegments.forEach((slot, segment) -> out.count(slot).count(segment));
        out.bytes(Bytes.of(consumed.toByteArray())).count(count).count(bytes);
    }

    static Page read(Decoder in) {
        long first = in.count();
        int span = in.size();
        var place = new Place(in.count(), in.count(), in.size());
        List<String> lateValues = in.texts();
        var contentSegments = new HashMap<Integer, Long>();
        for (int left = in.size(); left > 0; left--) contentSegments.put(in.size(), in.count());
        BitSet consumed = BitSet.valueOf(in.bytes().toArray());
        return new Page(first, span, place, lateValues, contentSegments, consumed, in.size(), in.count());
    }
}
