package dev.millrace.engine.store;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Attributes;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Reads what a {@link PageEncoder} wrote. */
final class PageDecoder {
    private PageDecoder() {}

    /** The page's FlowFiles, but for those in the slots to skip. */
    static List<Rested> read(Bytes body, long first, BitSet skipped, List<?> lateValues, Segments segments) {
        var in = new Decoder(body.slice(1, body.length() - 1L));
        var attributes = new AttributeDecoder(in, lateValues);
        var ids = new IdCodec();
        var parents = new IdCodec();
        var entries = new ArrayList<Rested>();
        long entryDate = 0;
        for (int slot = 0; in.hasMore(); slot++) {
            slot += in.size();
            FlowFileId id = requireNonNull(ids.read(in));
            FlowFileId parent = parents.read(in);
            entryDate += in.difference();
            var lineage = new FlowFile.Lineage(id, parent, entryDate, entryDate - in.difference());
            long queuedAt = entryDate + in.difference();
            long availableAt = in.count();
            int attempts = in.size();
            Attributes layers = attributes.read();
            Content content = readContent(in, segments);
            if (!skipped.get(slot)) {
                var file = new FlowFile(lineage, layers, content);
                entries.add(new Rested(first + slot, file, content.size(), queuedAt, availableAt, attempts));
            }
        }
        return entries;
    }

    private static Content readContent(Decoder in, Segments segments) {
        // A copy, so that one FlowFile in a bin does not pin its page.
        if (in.tag() == PageEncoder.INLINE) return Bytes.of(in.bytes().toArray());
        return SegmentContent.whole(segments.find(in.count()), in.count(), (int) in.difference());
    }
}
