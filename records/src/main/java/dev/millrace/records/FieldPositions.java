package dev.millrace.records;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Where the fields of a writer's schema are in records of another, by name or alias.
 *
 * @param positions for each of the target's fields its index in the source, or -1
 */
@SuppressWarnings("ArrayRecordComponent")
public record FieldPositions(Schema source, Schema target, int[] positions) {
    public static FieldPositions of(Schema source, Schema target) {
        var positions = new int[target.fields().size()];
        for (int i = 0; i < positions.length; i++)
            positions[i] = find(target.fields().get(i), source);
        return new FieldPositions(source, target, positions);
    }

    /** The index in the source of the field's name or, failing that, of one of its aliases; else -1. */
    public static int find(Field field, Schema source) {
        int index = source.indexOf(field.name());
        for (int alias = 0; index < 0 && alias < field.aliases().size(); alias++) {
            index = source.indexOf(field.aliases().get(alias));
        }
        return index;
    }

    /** Whether these are the positions in the record. */
    @SuppressWarnings("ReferenceEquality") // The records of a file share one schema, and comparing fields is slow.
    public boolean fit(DataRecord record) {
        return record.schema() == source;
    }

    /** The record's value for one of the target's fields; the default if the record has no such field. */
    public @Nullable Object value(DataRecord record, int field) {
        int position = positions[field];
        return position >= 0 ? record.get(position) : target.fields().get(field).defaultValue();
    }
}
