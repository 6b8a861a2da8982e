package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.RecordPath;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A selected value, and where in the record it is.
 *
 * @param name of the field, or of the field that holds the array or map
 * @param holder the record, array or map that it is in; null for the root and for a value from nowhere
 * @param key a field's name, an array's index or a map's key
 * @param parent where {@code ..} leads: the holder, except that {@code //} steps over arrays and maps
 */
record Place(
        @Nullable Object value,
        String name,
        @Nullable Place holder,
        Object key,
        @Nullable Place parent) {
    static Place root(DataRecord record) {
        return new Place(record, "root", null, "", null);
    }

    /** The one result of a function that belongs to no field. */
    static List<Place> computed(String name, @Nullable Object value) {
        return List.of(new Place(value, name, null, "", null));
    }

    Place field(String fieldName, @Nullable Object fieldValue) {
        // A name does not reach into a map, so it must not be taken for a key when it is set.
        return new Place(fieldValue, fieldName, value instanceof Map ? null : this, fieldName, this);
    }

    Place element(Object indexOrKey, @Nullable Object elementValue) {
        return new Place(elementValue, name, this, indexOrKey, this);
    }

    /** An element as {@code //} sees it: a child of the record that has this array or map. */
    Place descendant(Object indexOrKey, @Nullable Object elementValue) {
        return new Place(elementValue, name, this, indexOrKey, parent);
    }

    /** What a function made of this value. Updating it changes the field that it was made from. */
    Place with(@Nullable Object result) {
        return new Place(result, name, holder, key, parent);
    }

    RecordPath.Match match() {
        if (holder != null && holder.value instanceof DataRecord record) {
            int index = record.schema().indexOf(name);
            if (index >= 0 && Objects.equals(record.get(index), value)) {
                return new RecordPath.Match(record.schema().fields().get(index), value);
            }
        }
        return undeclared(name, value);
    }

    static RecordPath.Match undeclared(String name, @Nullable Object value) {
        Type type = value == null ? Type.Simple.STRING : Values.typeOf(value);
        return new RecordPath.Match(Field.optional(name, type), value);
    }
}
