package dev.millrace.processors.record;

import dev.millrace.api.record.DataRecord;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One way of looking up the values of many records at once, and of changing the records. */
interface Enrichment {
    /** One call of the lookup service. */
    interface Lookup {
        /** For each key its value, or null. */
        @Nullable
        Object[] find(List<Object> keys);
    }

    /** Replaces the records with the enriched ones, and returns the positions of those that are not matched. */
    BitSet enrich(List<DataRecord> records);
}
