package dev.millrace.processors.record;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces each selected value with what the service has for it, and leaves those that it does not have. */
final class ReplaceValues implements Enrichment {
    private final RecordPath[] paths;
    private final Lookup lookup;

    ReplaceValues(RecordPath[] paths, Lookup lookup) {
        this.paths = paths;
        this.lookup = lookup;
    }

    @Override
    public BitSet enrich(List<DataRecord> records) {
        var unmatched = new BitSet(records.size());
        // One path after another, since a later one may select by what an earlier one put in.
        for (RecordPath path : paths) {
            Iterator<@Nullable Object> results =
                    Arrays.asList(lookup.find(keys(path, records, unmatched))).iterator();
            for (int i = 0; i < records.size(); i++) {
                int position = i;
                records.set(i, path.update(records.get(i), match -> {
                    if (match.value() == null) return RecordPath.UNCHANGED;
                    Object result = results.next();
                    if (result == null) unmatched.set(position);
                    return result == null ? RecordPath.UNCHANGED : result;
                }));
            }
        }
        return unmatched;
    }

    /** A record is unmatched if the path selects only nulls, but not if it selects nothing, as in an empty array. */
    private static List<Object> keys(RecordPath path, List<DataRecord> records, BitSet unmatched) {
        var keys = new ArrayList<Object>(records.size());
        for (int i = 0; i < records.size(); i++) {
            List<@Nullable Object> values = path.values(records.get(i));
            int before = keys.size();
            for (Object value : values) {
                if (value != null) keys.add(value);
            }
            if (keys.size() == before && !values.isEmpty()) unmatched.set(i);
        }
        return keys;
    }
}
