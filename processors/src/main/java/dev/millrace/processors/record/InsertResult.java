package dev.millrace.processors.record;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.RecordPath;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes one key of each record, and inserts what the service has for it. */
final class InsertResult implements Enrichment {
    /** Puts a result into a record. */
    interface Insertion {
        DataRecord insert(DataRecord record, Object result);
    }

    private final RecordPath[] paths;
    private final int keyParts;
    private final Lookup lookup;
    private final Insertion insertion;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
    private int warmed;

    /** The first paths give the parts of the key. As in NiFi, any further ones must have a value too. */
    InsertResult(RecordPath[] paths, int keyParts, Lookup lookup, Insertion insertion) {
        this.paths = paths;
        this.keyParts = keyParts;
        this.lookup = lookup;
        this.insertion = insertion;
    }

    @Override
    public BitSet enrich(List<DataRecord> records) {
        var unmatched = new BitSet(records.size());
        var keys = new ArrayList<Object>(records.size());
        for (int i = 0; i < records.size(); i++) {
            Object key = keyOf(records.get(i));
            if (key == null) unmatched.set(i);
            else keys.add(key);
        }
        @Nullable Object[] results = lookup.find(keys);
        warm(results);
        int next = 0;
        for (int i = 0; i < records.size(); i++) {
            Object result = unmatched.get(i) ? null : results[next++];
            if (result == null) unmatched.set(i);
            else records.set(i, insertion.insert(records.get(i), result));
        }
        return unmatched;
    }

    /**
     * The rows of a large table are scattered in memory. In a loop this short the CPU waits for many of them at once, and
     * not for each in turn when it is inserted.
     */
    private void warm(@Nullable Object[] results) {
        int sum = 0;
        for (Object result : results) {
            if (!(result instanceof DataRecord row)) continue;
            for (int i = row.schema().fields().size() - 1; i >= 0; i--) {
                if (row.get(i) instanceof String text) sum += text.length();
            }
        }
        warmed = sum;
    }

    private @Nullable Object keyOf(DataRecord record) {
        if (paths.length == 1) return onlyValue(paths[0], record);
        var parts = new ArrayList<Object>(paths.length);
        for (RecordPath path : paths) {
            Object part = onlyValue(path, record);
            if (part == null) return null;
            parts.add(part);
        }
        return keyParts == 1 ? parts.getFirst() : parts.subList(0, keyParts);
    }

    private static @Nullable Object onlyValue(RecordPath path, DataRecord record) {
        List<@Nullable Object> values = path.values(record);
        if (values.size() == 1) return values.getFirst();
        List<Object> present = values.stream().filter(Objects::nonNull).toList();
        return present.size() == 1 ? present.getFirst() : null;
    }
}
