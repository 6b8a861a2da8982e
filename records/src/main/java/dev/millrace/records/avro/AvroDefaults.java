package dev.millrace.records.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The defaults of fields, between the JSON of a schema and values. */
final class AvroDefaults {
    private static final Set<String> SPECIAL_NUMBERS = Set.of("NaN", "Infinity", "-Infinity");

    private AvroDefaults() {}

    /** Whether the JSON has the shape that the type asks for. */
    static boolean fits(@Nullable Object json, AvroType type) {
        if (json == null) return type.allowsNull();
        return switch (type) {
            case AvroType.Primitive primitive -> fits(json, primitive.scalar());
            case AvroType.Union union -> branchFor(json, union) != null;
            case AvroType.ArrayOf array -> json instanceof List<?> items && allFit(items, array.items());
            case AvroType.MapOf map -> json instanceof Map<?, ?> entries && allFit(entries.values(), map.values());
            case AvroType.Struct record -> json instanceof Map<?, ?> given && membersFit(given, record);
            default -> json instanceof String;
        };
    }

    /** The default as a value of the field's type; null if it is none, such as an empty string for a UUID. */
    static @Nullable Object value(@Nullable Object json, AvroType avroType, Type type) {
        try {
            return json != null && fits(json, avroType) ? Values.convert(decode(json, avroType), type) : null;
        } catch (BadDataException placeholder) {
            return null;
        }
    }

    /** The JSON for a default; null for a list, map or record that has entries, which a derived schema leaves out. */
    static @Nullable Object json(Object value, Type type, Scalar timeType) {
        return switch (Values.convert(value, type)) {
            case Boolean flag -> flag;
            case BigInteger number -> number.toString();
            case BigDecimal number
            when type instanceof Type.Decimal decimal ->
                new String(LogicalValues.unscaled(new AvroType.Decimal(decimal, null), number), ISO_8859_1);
            case Number number -> Double.isFinite(number.doubleValue()) ? number : number.toString();
            case byte[] bytes -> new String(bytes, ISO_8859_1);
            case Temporal time -> LogicalValues.count(timeType, time);
            case List<?> list -> list.isEmpty() ? list : null;
            case Map<?, ?> map -> map.isEmpty() ? map : null;
            case DataRecord record -> null;
            case null, default -> value.toString();
        };
    }

    private static boolean fits(Object json, Scalar type) {
        return switch (type.primitive) {
            case "boolean" -> json instanceof Boolean;
            case "int" -> json instanceof Integer;
            case "long" -> json instanceof Integer || json instanceof Long;
            case "float", "double" -> json instanceof Number || SPECIAL_NUMBERS.contains(json.toString());
            case "bytes", "string" -> json instanceof String;
            default -> false;
        };
    }

    private static boolean allFit(Collection<?> values, AvroType type) {
        return values.stream().allMatch(value -> fits(value, type));
    }

    private static boolean membersFit(Map<?, ?> given, AvroType.Struct record) {
        return record.members.stream()
                .allMatch(member -> given.containsKey(member.name())
                        ? fits(given.get(member.name()), member.type())
                        : member.defaultValue() != null || member.type().allowsNull());
    }

    private static @Nullable AvroType branchFor(Object json, AvroType.Union union) {
        for (AvroType branch : union.branches()) {
            if (fits(json, branch)) return branch;
        }
        return null;
    }

    /** Undoes what is particular to Avro's JSON: bytes as text, and times as counts. */
    private static @Nullable Object decode(@Nullable Object json, AvroType type) {
        if (json == null) return null;
        return switch (type) {
            case AvroType.Primitive primitive ->
                switch (primitive.scalar().type) {
                    case BYTES -> bytes(json);
                    case DATE, TIME, TIMESTAMP ->
                        LogicalValues.temporal(primitive.scalar(), ((Number) json).longValue());
                    default -> json;
                };
            case AvroType.Fixed fixed -> bytes(json);
            case AvroType.Decimal decimal -> LogicalValues.decimal(decimal.type(), bytes(json));
            case AvroType.Symbols symbols -> json;
            case AvroType.Union union -> decode(json, requireNonNull(branchFor(json, union)));
            case AvroType.ArrayOf array -> {
                var items = new ArrayList<@Nullable Object>();
                for (Object item : (List<?>) json) items.add(decode(item, array.items()));
                yield items;
            }
            case AvroType.MapOf map -> decodeEntries((Map<?, ?>) json, name -> map.values());
            case AvroType.Struct record ->
                decodeEntries(
                        (Map<?, ?>) json,
                        name -> record.members.stream()
                                .filter(member -> member.name().equals(name))
                                .map(AvroType.Member::type)
                                .findFirst()
                                .orElse(new AvroType.Primitive(Scalar.NULL)));
        };
    }

    private static Map<Object, @Nullable Object> decodeEntries(Map<?, ?> json, Function<Object, AvroType> types) {
        var entries = new LinkedHashMap<Object, @Nullable Object>();
        json.forEach((name, value) -> entries.put(name, decode(value, types.apply(name))));
        return entries;
    }

    private static byte[] bytes(Object json) {
        return json.toString().getBytes(ISO_8859_1);
    }
}
