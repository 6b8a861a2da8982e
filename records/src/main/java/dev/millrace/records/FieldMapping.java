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
public record FieldMapping(Schema source, Schema target, int[] positions) {
    public static FieldMapping of(Schema source, Schema target) {
        var positions = new int[target.fields().size()];
        for (int i = 0; i < positions.length; i++) {
            Field field = target.fields().get(i);
            positions[i] = source.indexOf(field.name());
            for (String alias : field.aliases()) {
                if (positions[i] < 0) positions[i] = source.indexOf(alias);
            }
        }
        return new FieldMapping(source, target, positions);
    }

    /** This mapping if it fits the record, else one that does. */
    @SuppressWarnings("ReferenceEquality") // The records of a file share one schema, and comparing fields is slow.
    public FieldMapping forRecord(DataRecord record) {
        return record.schema() == source ? this : of(record.schema(), target);
    }

    /** The record's value for one of the target's fields; the default if the record has no such field. */
    public @Nullable Object value(DataRecord record, int field) {
        int position = positions[field];
        return position >= 0 ? record.get(position) : target.fields().get(field).defaultValue();
    }
}
