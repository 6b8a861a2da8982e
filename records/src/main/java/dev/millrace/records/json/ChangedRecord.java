package dev.millrace.records.json;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link JsonRecord} with some values laid over it. Of two changes to one field, the later counts. */
record ChangedRecord(
        JsonRecord base,
        Schema schema,
        int[] indexes,
        @Nullable Object[] values) implements DataRecord {
    @Override
    public @Nullable Object get(int index) {
        int change = changeOf(index);
        if (change >= 0) return values[change];
        return index < base.layout.fields.length ? base.get(index) : null;
    }

    @Override
    public DataRecord with(Schema wider, int[] moreIndexes, @Nullable Object[] moreValues) {
        int[] allIndexes = Arrays.copyOf(indexes, indexes.length + moreIndexes.length);
        Object[] allValues = Arrays.copyOf(values, allIndexes.length, Object[].class);
        System.arraycopy(moreIndexes, 0, allIndexes, indexes.length, moreIndexes.length);
        System.arraycopy(moreValues, 0, allValues, indexes.length, moreIndexes.length);
        return new ChangedRecord(base, wider, allIndexes, allValues);
    }

    /** The position of the field's change in {@link #values}, or -1. */
    int changeOf(int index) {
        int change = indexes.length - 1;
        while (change >= 0 && indexes[change] != index) change--;
        return change;
    }
}
