package dev.millrace.script.nifi;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record that a script may change. A field is decoded when the script asks for it, and lists are arrays, as in NiFi. */
public final class ScriptRecord {
    private final @Nullable DataRecord source;
    private final Map<String, @Nullable Object> touched = new LinkedHashMap<>();
    private Schema schema;

    public ScriptRecord(DataRecord source) {
        this.source = source;
        this.schema = source.schema();
    }

    public ScriptRecord(RecordSchema schema, Map<?, ?> values) {
        this.source = null;
        this.schema = schema.schema;
        values.forEach((name, value) -> touched.put(String.valueOf(name), value));
    }

    public RecordSchema getSchema() {
        return new RecordSchema(schema);
    }

    public Set<String> getRawFieldNames() {
        var names = new LinkedHashSet<>(getSchema().getFieldNames());
        names.addAll(touched.keySet());
        return names;
    }

    public @Nullable Object getValue(String name) {
        if (touched.containsKey(name) || source == null || schema.indexOf(name) < 0) return touched.get(name);
        Object value = forScript(source.get(name));
        // The script may change what is inside it.
        if (value instanceof ScriptRecord || value instanceof Object[] || value instanceof Map)
            touched.put(name, value);
        return value;
    }

    public @Nullable Object getValue(RecordSchema.RecordField field) {
        return getValue(field.getFieldName());
    }

    public @Nullable String getAsString(String name) {
        return (String) as(name, Type.Simple.STRING);
    }

    public @Nullable Integer getAsInt(String name) {
        return (Integer) as(name, Type.Simple.INT);
    }

    public @Nullable Long getAsLong(String name) {
        return (Long) as(name, Type.Simple.LONG);
    }

    public @Nullable Double getAsDouble(String name) {
        String text = getAsString(name);
        return text == null ? null : Double.valueOf(text);
    }

    public @Nullable Float getAsFloat(String name) {
        String text = getAsString(name);
        return text == null ? null : Float.valueOf(text);
    }

    public @Nullable Boolean getAsBoolean(String name) {
        return (Boolean) as(name, Type.Simple.BOOLEAN);
    }

    public @Nullable Object @Nullable [] getAsArray(String name) {
        return (Object[]) getValue(name);
    }

    public @Nullable ScriptRecord getAsRecord(String name, @Nullable RecordSchema unused) {
        return (ScriptRecord) getValue(name);
    }

    public Map<String, @Nullable Object> toMap() {
        var values = new LinkedHashMap<String, @Nullable Object>();
        getRawFieldNames().forEach(name -> values.put(name, getValue(name)));
        return values;
    }

    public void setValue(String name, @Nullable Object value) {
        touched.put(name, value);
    }

    public void setValue(RecordSchema.RecordField field, @Nullable Object value) {
        schema = schema.with(field.field());
        setValue(field.getFieldName(), value);
    }

    public void remove(RecordSchema.RecordField field) {
        touched.remove(field.getFieldName());
        schema = schema.withFields(schema.fields().stream()
                .filter(each -> !each.name().equals(field.getFieldName()))
                .toList());
    }

    public void incorporateSchema(RecordSchema other) {
        schema = Types.merge(schema, other.schema);
    }

    /** New fields become part of the schema by themselves. */
    public void incorporateInactiveFields() {
        schema = result().schema();
    }

    /** The record as it is now. A schema that was inferred follows the values; one that somebody wrote stands. */
    public DataRecord result() {
        if (source != null && touched.isEmpty() && schema.equals(source.schema())) return source;
        Schema next = schema;
        var values = new HashMap<String, @Nullable Object>();
        for (var entry : touched.entrySet()) {
            Object value = fromScript(entry.getValue());
            values.put(entry.getKey(), value);
            int index = next.indexOf(entry.getKey());
            if (index >= 0 && (value == null || !schema.origin().inferred())) continue;
            Type type = value == null ? Type.Simple.STRING : Values.typeOf(value);
            if (index < 0 || !type.equals(next.fields().get(index).type()))
                next = next.with(Field.optional(entry.getKey(), type));
        }
        return DataRecord.of(
                next,
                next.fields().stream()
                        .map(field -> values.containsKey(field.name()) || source == null
                                ? values.get(field.name())
                                : source.get(field.name()))
                        .toArray());
    }

    @Override
    public String toString() {
        return toMap().toString();
    }

    private @Nullable Object as(String name, Type type) {
        return Values.convert(fromScript(getValue(name)), type);
    }

    static @Nullable Object forScript(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case DataRecord record -> new ScriptRecord(record);
            case List<?> list -> list.stream().map(ScriptRecord::forScript).toArray();
            case Map<?, ?> map -> mapValues(map, ScriptRecord::forScript);
            case byte[] bytes -> bytes.clone();
            default -> value;
        };
    }

    static @Nullable Object fromScript(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case ScriptRecord record -> record.result();
            case Object[] array ->
                Stream.of(array).map(ScriptRecord::fromScript).toList();
            case Collection<?> items ->
                items.stream().map(ScriptRecord::fromScript).toList();
            case Map<?, ?> map -> mapValues(map, ScriptRecord::fromScript);
            case CharSequence text -> text.toString();
            case Character letter -> letter.toString();
            case Short number -> number.intValue();
            case Byte number -> number.intValue();
            case java.sql.Date date -> date.toLocalDate();
            case java.sql.Time time -> time.toLocalTime();
            case Date date -> date.toInstant();
            case ZonedDateTime time -> time.toInstant();
            case OffsetDateTime time -> time.toInstant();
            default -> value;
        };
    }

    private static Map<String, @Nullable Object> mapValues(
            Map<?, ?> map, Function<@Nullable Object, @Nullable Object> change) {
        var changed = new LinkedHashMap<String, @Nullable Object>();
        map.forEach((key, value) -> changed.put(String.valueOf(key), change.apply(value)));
        return changed;
    }
}
