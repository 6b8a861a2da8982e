package dev.millrace.records.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Record values as SQL computes with them, which is how Calcite holds them: a date is a count of days, a time or
 * timestamp a count of milliseconds on the local clock, and a record a map. Both ways of running a query share this.
 */
final class SqlValues {
    /** The type of a value whose type is known only when it is seen. */
    static final Type ANY = new Type.OneOf(List.of());

    private static final Type.Decimal BIG_WHOLE = new Type.Decimal(100, 0);
    private static final long NANOS_PER_MILLI = 1_000_000;

    private SqlValues() {}

    /** The type that a field has inside an expression. */
    static Type typeInSql(Type type) {
        return switch (type) {
            case Type.Simple simple ->
                switch (simple) {
                    case UUID -> Type.Simple.STRING;
                    case FLOAT -> Type.Simple.DOUBLE;
                    case BIGINT -> BIG_WHOLE;
                    default -> simple;
                };
            case Type.Decimal decimal -> decimal;
            case Type.Symbols symbols -> Type.Simple.STRING;
            case Type.ListOf list -> new Type.ListOf(typeInSql(list.element()), true);
            case Type.MapOf map -> new Type.MapOf(typeInSql(map.value()), true);
            case Type.OneOf choice ->
                choice.options().stream()
                        .map(SqlValues::typeInSql)
                        .reduce(SqlValues::common)
                        .orElse(ANY);
            case Schema schema -> ANY;
        };
    }

    /** The type that holds numbers of both types, or {@link #ANY} if they differ and are not both numbers. */
    static Type common(Type first, Type second) {
        if (first.equals(second)) return first;
        if (!isNumber(first) || !isNumber(second)) return ANY;
        if (first == Type.Simple.DOUBLE || second == Type.Simple.DOUBLE) return Type.Simple.DOUBLE;
        if (isWhole(first) && isWhole(second)) return Type.Simple.LONG;
        return Types.merge(asDecimal(first), asDecimal(second));
    }

    static boolean isWhole(Type type) {
        return type == Type.Simple.INT || type == Type.Simple.LONG;
    }

    static boolean isNumber(Type type) {
        return isWhole(type) || type == Type.Simple.DOUBLE || type instanceof Type.Decimal;
    }

    static Type.Decimal asDecimal(Type exact) {
        return exact instanceof Type.Decimal decimal
                ? decimal
                : new Type.Decimal(exact == Type.Simple.INT ? 10 : 19, 0);
    }

    static BigDecimal decimal(Object exact) {
        return exact instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(((Number) exact).longValue());
    }

    /** @param type from {@link #typeInSql} */
    static @Nullable Object toSql(@Nullable Object value, Type type) {
        if (value == null) return null;
        return switch (type) {
            case Type.Simple simple -> simpleToSql(value, simple);
            case Type.Decimal decimal -> {
                // Groups and joins match by equals(), for which 1.5 is not 1.50.
                var number = (BigDecimal) converted(value, decimal);
                yield number.setScale(
                        Math.max(decimal.scale(), number.stripTrailingZeros().scale()));
            }
            case Type.ListOf list -> mapElements(value, element -> toSql(element, list.element()));
            case Type.MapOf map -> mapElements(value, element -> toSql(element, map.value()));
            default ->
                value instanceof DataRecord record
                        ? new RecordMap(record)
                        : mapElements(value, element -> toSql(element, ANY));
        };
    }

    static @Nullable Object fromSql(@Nullable Object value, Type type) {
        if (value == null) return null;
        if (value instanceof RecordMap map) return map.record();
        return switch (type) {
            case Type.Simple simple ->
                switch (simple) {
                    case DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
                    case TIME -> LocalTime.ofNanoOfDay(((Number) value).longValue() * NANOS_PER_MILLI);
                    case TIMESTAMP ->
                        Instant.ofEpochMilli(((Number) value).longValue())
                                .atZone(ZoneOffset.UTC)
                                .withZoneSameLocal(ZoneId.systemDefault())
                                .toInstant();
                    default ->
                        converted(
                                value instanceof Short || value instanceof Byte ? ((Number) value).intValue() : value,
                                simple);
                };
            case Type.Decimal decimal -> converted(value, decimal);
            case Type.ListOf list -> mapElements(value, element -> fromSql(element, list.element()));
            case Type.MapOf map -> mapElements(value, element -> fromSql(element, map.value()));
            case Schema row -> {
                List<?> cells = value instanceof Object[] array ? Arrays.asList(array) : (List<?>) value;
                var values = new Object[cells.size()];
                Arrays.setAll(
                        values, i -> fromSql(cells.get(i), row.fields().get(i).type()));
                yield DataRecord.of(row, values);
            }
            default -> mapElements(value, element -> fromSql(element, ANY));
        };
    }

    static long localMillis(LocalDateTime time) {
        return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    }

    /** A list or map with each element changed; any other value as it is. */
    static Object mapElements(Object value, UnaryOperator<@Nullable Object> change) {
        if (value instanceof List<?> list) return list.stream().map(change).toList();
        if (!(value instanceof Map<?, ?> map)) return value;
        var changed = new LinkedHashMap<String, @Nullable Object>();
        map.forEach((key, element) -> changed.put(String.valueOf(key), change.apply(element)));
        return changed;
    }

    private static Object simpleToSql(Object value, Type.Simple type) {
        return switch (type) {
            case STRING -> Values.text(value);
            case INT -> value instanceof Integer ? value : converted(value, type);
            case LONG -> value instanceof Long ? value : converted(value, type);
            case DOUBLE -> value instanceof Double ? value : converted(value, type);
            case DATE -> Math.toIntExact(((LocalDate) converted(value, type)).toEpochDay());
            case TIME -> (int) (((LocalTime) converted(value, type)).toNanoOfDay() / NANOS_PER_MILLI);
            case TIMESTAMP ->
                localMillis(LocalDateTime.ofInstant((Instant) converted(value, type), ZoneId.systemDefault()));
            default -> converted(value, type);
        };
    }

    private static Object converted(Object value, Type type) {
        return requireNonNull(Values.convert(value, type));
    }
}
