package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets fields by name, and widens the record's schema where a field is new or a value has another type. The wider schema
 * and the positions are worked out once for many records, which then share them. Any thread may use it.
 */
public final class RecordEditor {
    /** Stands in for a record that a path goes through and the schema lacks. */
    static final DataRecord EMPTY = DataRecord.of(new Schema(List.of()));

    private record OneField(
            Schema target, String name, @Nullable Type type, Plan plan) {}

    private record AllFields(Schema target, Schema source, Plan plan) {}

    @SuppressWarnings("ArrayRecordComponent") // DataRecord.with takes the array, and never changes it.
    private record Plan(Schema wider, int[] indexes) {}

    private final Recent<OneField> singles = new Recent<>();
    private final Recent<AllFields> merges = new Recent<>();

    /** The record with the field set, or added after the last. */
    public DataRecord set(DataRecord record, String name, @Nullable Object value) {
        Plan plan = plan(record.schema(), name, value == null ? null : Values.typeOf(value));
        return record.with(plan.wider, plan.indexes, new Object[] {value});
    }

    /** The record with every field of the source set or added. */
    public DataRecord setAll(DataRecord record, DataRecord source) {
        Plan plan = plan(record.schema(), source.schema());
        var values = new Object[plan.indexes.length];
        for (int i = 0; i < values.length; i++) values[i] = source.get(i);
        return record.with(plan.wider, plan.indexes, values);
    }

    private Plan plan(Schema target, String name, @Nullable Type type) {
        List<OneField> known = singles.all();
        for (int i = 0; i < known.size(); i++) {
            OneField entry = known.get(i);
            if (Recent.isSame(entry.target, target) && entry.name.equals(name) && Objects.equals(entry.type, type)) {
                return entry.plan;
            }
        }
        Field field = type == null ? nullIn(target, name) : Field.required(name, type);
        return singles.add(new OneField(target, name, type, widen(target, List.of(field)))).plan;
    }

    private Plan plan(Schema target, Schema source) {
        List<AllFields> known = merges.all();
        for (int i = 0; i < known.size(); i++) {
            AllFields entry = known.get(i);
            // Cached rows of a database come from many queries, each with an equal schema of its own.
            if (Recent.isSame(entry.target, target) && entry.source.equals(source)) return entry.plan;
        }
        return merges.add(new AllFields(target, source, widen(target, source.fields()))).plan;
    }

    private static Field nullIn(Schema target, String name) {
        int index = target.indexOf(name);
        return Field.optional(
                name,
                index < 0 ? Type.Simple.STRING : target.fields().get(index).type());
    }

    private static Plan widen(Schema target, List<Field> incoming) {
        var fields = new ArrayList<>(target.fields());
        var indexes = new int[incoming.size()];
        for (int i = 0; i < indexes.length; i++) {
            Field field = incoming.get(i);
            int index = target.indexOf(field.name());
            if (index < 0) {
                indexes[i] = fields.size();
                fields.add(Field.optional(field.name(), field.type()));
            } else {
                indexes[i] = index;
                Field old = fields.get(index);
                Type type = Types.merge(old.type(), field.type());
                boolean nullable = old.nullable() || field.nullable();
                fields.set(index, new Field(old.name(), type, nullable, old.defaultValue(), old.aliases()));
            }
        }
        return new Plan(target.withFields(fields), indexes);
    }
}
