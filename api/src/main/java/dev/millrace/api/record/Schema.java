package dev.millrace.api.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a record. As a type, its values are {@link DataRecord}s. Equal if the fields are, whatever the origins. */
public final class Schema implements Type {
    private final List<Field> fields;
    private final Map<String, Integer> positions;
    private final int hash;
    private final Origin origin;

    /**
     * What is known of a schema besides its fields.
     *
     * @param name of the record, without the namespace
     * @param avroText the Avro text that it was made from, while that still describes it
     * @param id what a registry knows it by
     * @param inferred whether it was worked out from data, in which case it must never cause a value to be changed
     */
    public record Origin(
            @Nullable String name,
            @Nullable String namespace,
            @Nullable String avroText,
            @Nullable SchemaId id,
            boolean inferred) {
        public static final Origin UNKNOWN = new Origin(null, null, null, null, false);
        public static final Origin INFERRED = new Origin(null, null, null, null, true);

        public static Origin avro(String name, @Nullable String namespace, @Nullable String text) {
            return new Origin(name, namespace, text, null, false);
        }
    }

    public Schema(List<Field> fields) {
        this(fields, Origin.UNKNOWN);
    }

    public Schema(List<Field> fields, Origin origin) {
        this.origin = origin;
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

    public Origin origin() {
        return origin;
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
        return withFields(changed);
    }

    /** A schema of other fields that keeps this one's name, and is inferred if this one is. */
    public Schema withFields(List<Field> changed) {
        if (changed.equals(fields)) return this;
        return new Schema(changed, new Origin(origin.name(), origin.namespace(), null, null, origin.inferred()));
    }

    /** This schema as a registry's entry. */
    public Schema withId(SchemaId id) {
        return new Schema(fields, new Origin(origin.name(), origin.namespace(), origin.avroText(), id, false));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Schema schema && hash == schema.hash && fields.equals(schema.fields));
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
