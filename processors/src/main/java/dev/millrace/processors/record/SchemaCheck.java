package dev.millrace.processors.record;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Checks the records of one FlowFile against a schema, and remembers which fields were at fault. */
final class SchemaCheck {
    private static final Set<Type> WHOLE = Set.of(Type.Simple.INT, Type.Simple.LONG, Type.Simple.BIGINT);

    private final boolean strict;
    private final boolean allowsExtra;
    private final Set<String> missing = new LinkedHashSet<>();
    private final Set<String> extra = new LinkedHashSet<>();
    private final Set<String> mistyped = new LinkedHashSet<>();

    SchemaCheck(boolean strict, boolean allowsExtra) {
        this.strict = strict;
        this.allowsExtra = allowsExtra;
    }

    /** The schema with the fields that only the data has, so that they are written too. */
    static Schema withExtraFields(Schema schema, Schema found) {
        Schema whole = schema;
        for (Field field : found.fields()) {
            int index = schema.indexOf(field.name());
            Field own = index < 0 ? field : schema.fields().get(index);
            whole = whole.with(new Field(
                    own.name(),
                    withExtraFields(own.type(), field.type()),
                    own.nullable(),
                    own.defaultValue(),
                    own.aliases()));
        }
        return whole;
    }

    private static Type withExtraFields(Type type, Type found) {
        if (type instanceof Schema own && found instanceof Schema other) return withExtraFields(own, other);
        return type instanceof Type.ListOf own && found instanceof Type.ListOf other
                ? new Type.ListOf(withExtraFields(own.element(), other.element()), own.nullableElements())
                : type;
    }

    boolean fits(DataRecord record, Schema schema, String path) {
        boolean fits = true;
        for (Field field : schema.fields()) {
            Object value = record.get(field.name());
            for (int i = 0; value == null && i < field.aliases().size(); i++)
                value = record.get(field.aliases().get(i));
            if (value != null) fits &= fits(value, field.type(), path, field.name());
            else if (!field.nullable() && field.defaultValue() == null) fits = note(missing, path, field.name());
        }
        List<Field> found = record.schema().fields();
        for (int i = 0; !allowsExtra && i < found.size(); i++) {
            if (schema.indexOf(found.get(i).name()) < 0 && record.get(i) != null)
                fits = note(extra, path, found.get(i).name());
        }
        return fits;
    }

    private boolean fits(Object value, Type type, String path, String name) {
        if (type instanceof Schema schema && value instanceof DataRecord record)
            return fits(record, schema, path + "/" + name);
        if (type instanceof Type.ListOf list && value instanceof List<?> elements)
            return allFit(elements, list.element(), list.nullableElements(), path, name);
        if (type instanceof Type.MapOf map && value instanceof Map<?, ?> entries)
            return allFit(entries.values(), map.value(), map.nullableValues(), path, name);
        if (type instanceof Type.MapOf map && value instanceof DataRecord record) {
            return allFit(
                    IntStream.range(0, record.schema().fields().size())
                            .mapToObj(record::get)
                            .toList(),
                    map.value(),
                    true,
                    path,
                    name);
        }
        boolean fits = type instanceof Type.OneOf choice
                ? choice.options().stream()
                        .anyMatch(option -> new SchemaCheck(strict, allowsExtra).fits(value, option, path, name))
                : fitsScalar(value, type);
        return fits || note(mistyped, path, name);
    }

    private boolean allFit(Collection<?> values, Type type, boolean nullable, String path, String name) {
        boolean fits = true;
        for (Object each : values)
            fits &= each == null ? nullable || note(mistyped, path, name) : fits(each, type, path, name);
        return fits;
    }

    private boolean fitsScalar(Object value, Type type) {
        Type own = Values.typeOf(value);
        if (own.equals(type)) return true;
        boolean fraction = type == Type.Simple.FLOAT || type == Type.Simple.DOUBLE || type instanceof Type.Decimal;
        boolean alike = type instanceof Type.Symbols
                ? value instanceof String
                : fraction ? value instanceof Number : WHOLE.contains(type) && WHOLE.contains(own);
        try {
            return (alike || !strict) && Values.convert(value, type) != null;
        } catch (MismatchException doesNotFit) {
            return false;
        }
    }

    /** Always false. */
    private static boolean note(Set<String> faults, String path, String name) {
        faults.add(path + "/" + name);
        return false;
    }

    String details() {
        var kinds = new StringJoiner("; ", "Invalid records: ", "");
        if (!missing.isEmpty()) kinds.add("missing " + missing);
        if (!extra.isEmpty()) kinds.add("not in the schema " + extra);
        if (!mistyped.isEmpty()) kinds.add("of the wrong type " + mistyped);
        return kinds.toString();
    }
}
