package dev.millrace.api.record;

import org.jspecify.annotations.Nullable;

/** An immutable record. A reader's records may decode each field only when it is asked for. */
public interface DataRecord {
    /** A record of these values, which are of their fields' types. It keeps the array. */
    static DataRecord of(Schema schema, @Nullable Object... values) {
        return new ArrayRecord(schema, values);
    }

    Schema schema();

    @Nullable
    Object get(int index);

    /** Whether the record is known to have been read without the field, as opposed to with a null. */
    default boolean isAbsent(int index) {
        return false;
    }

    /** Null also if there is no such field. */
    default @Nullable Object get(String name) {
        int index = schema().indexOf(name);
        return index < 0 ? null : get(index);
    }

    /**
     * This record with one value changed. The value need not be of the field's type: a writer converts it, or refuses
     * it.
     */
    default DataRecord with(int index, @Nullable Object value) {
        return with(schema(), new int[] {index}, new Object[] {value});
    }

    /**
     * This record with several values changed or added at once. The caller works out the schema and the positions once
     * for many records; neither array is changed afterwards.
     *
     * @param wider has this record's fields at the same positions, and any new ones after them
     */
    default DataRecord with(Schema wider, int[] indexes, @Nullable Object[] values) {
        var all = new Object[wider.fields().size()];
        for (int i = 0; i < schema().fields().size(); i++) all[i] = get(i);
        for (int i = 0; i < indexes.length; i++) all[indexes[i]] = values[i];
        return of(wider, all);
    }
}
