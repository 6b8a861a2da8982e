package dev.millrace.processors.record;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Enriches the records that a path selects inside each record. A record is matched if it has some, and all are. */
record EnrichChildren(RecordPath root, Enrichment inner) implements Enrichment {
    @Override
    public BitSet enrich(List<DataRecord> records) {
        var children = new ArrayList<DataRecord>();
        var ends = new int[records.size()];
        for (int i = 0; i < records.size(); i++) {
            for (Object value : root.values(records.get(i))) collect(value, children);
            ends[i] = children.size();
        }
        BitSet unmatchedChildren = inner.enrich(children);
        Iterator<DataRecord> enriched = children.iterator();
        var unmatched = new BitSet(records.size());
        for (int i = 0; i < records.size(); i++) {
            int start = i == 0 ? 0 : ends[i - 1];
            unmatched.set(
                    i,
                    start == ends[i] || !unmatchedChildren.get(start, ends[i]).isEmpty());
            records.set(i, root.update(records.get(i), match -> replace(match.value(), enriched)));
        }
        return unmatched;
    }

    private static void collect(@Nullable Object value, List<DataRecord> children) {
        if (value instanceof DataRecord child) {
            children.add(child);
        } else if (value instanceof List<?> list) {
            for (Object element : list) {
                if (element instanceof DataRecord child) children.add(child);
            }
        }
    }

    private static Object replace(@Nullable Object value, Iterator<DataRecord> enriched) {
        if (value instanceof DataRecord) return enriched.next();
        if (!(value instanceof List<?> list) || list.stream().noneMatch(DataRecord.class::isInstance)) {
            return RecordPath.UNCHANGED;
        }
        var copy = new ArrayList<@Nullable Object>(list);
        copy.replaceAll(element -> element instanceof DataRecord ? enriched.next() : element);
        return copy;
    }
}
