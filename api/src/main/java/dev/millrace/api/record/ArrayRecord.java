package dev.millrace.api.record;

import org.jspecify.annotations.Nullable;

/** A record whose values are all at hand. */
record ArrayRecord(Schema schema, @Nullable Object[] values) implements DataRecord {
    @Override
    public @Nullable Object get(int index) {
        return values[index];
    }
}
