package dev.millrace.api.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a record. As a type, its values are {@link DataRecord}s. Equal if the fields are. */
public final class Schema implements Type {
    private final List<Field> fields;
    private final Map<String, Integer> positions;
    private final int hash;

    public Schema(List<Field> fields) {
        this.fields = List.copyOf(fields);
        this.positions = HashMap.newHashMap(fields.size());
        for (int i = 0; i < fields.size(); i++) positions.put(fields.get(i).name(), i);
        for (int i = 0; i < fields.size(); i++) {
            for (String alias : fields.get(i).aliases()) positions.putIfAbsent(alias, i);
        }
        this.hash = this.fields.hashCode();
    }

    public List<Field> fields() {
        return fields;
    }

    /** The position of the field with this name or alias, or -1. */
    public int indexOf(String name) {
        return positions.getOrDefault(name, -1);
    }

    /** This schema with the field in place of the one of its name, or after the last. */
    public Schema with(Field field) {
        var changed = new ArrayList<>(fields);
        int index = indexOf(field.name());
        if (index < 0) changed.add(field);
        else changed.set(index, field);
        return new Schema(changed);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && hash == schema.hash && fields.equals(schema.fields);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
