package dev.millrace.api.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values of records: their types, their text, and conversions between them. */
public final class Values {
    private Values() {}

    /** As {@link #convert(Object, Type, TimeFormats)}, where dates and times are milliseconds or ISO 8601. */
    public static @Nullable Object convert(@Nullable Object value, Type type) {
        return convert(value, type, TimeFormats.NONE);
    }

    /**
     * The value in the class of the type; null stays null, and blank text is null as a number or a time. Nothing is lost but what the type itself asks to lose: a
     * float or a double is rounded, a date drops the time of day, and a record drops fields that the schema lacks. A
     * decimal keeps its own digits, and a format that needs the type's scale applies that itself.
     *
     * @throws MismatchException if the value is not one of that type
     */
    public static @Nullable Object convert(@Nullable Object value, Type type, TimeFormats formats) {
        return value == null ? null : new Conversion(formats).convert(value, type);
    }

    /** The option that the value belongs to or, failing that, the first that it can be converted to. */
    public static Type choose(Object value, Type.OneOf choice, TimeFormats formats) {
        return new Conversion(formats).choose(value, choice).type();
    }

    /**
     * The value as text, with every digit; empty for null. Dates and times are ISO 8601, bytes are read as UTF-8, and
     * lists, maps and records are JSON.
     */
    public static String text(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case String text -> text;
            case Double number -> Numbers.text(number);
            case Float number -> Numbers.text(number);
            case BigDecimal decimal -> decimal.toPlainString();
            case byte[] bytes -> new String(bytes, UTF_8);
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            default -> isContainer(value) ? ContainerText.of(value) : value.toString();
        };
    }

    /** As a text format writes it: dates and times are {@link TimeFormats#written}. */
    public static String text(@Nullable Object value, TimeFormats formats) {
        return text(value != null && TimeFormats.isTemporal(value) ? formats.written(value) : value);
    }

    /** The type that holds the value as it is. */
    public static Type typeOf(Object value) {
        return switch (value) {
            case String text -> Type.Simple.STRING;
            case Integer number -> Type.Simple.INT;
            case Long number -> Type.Simple.LONG;
            case Double number -> Type.Simple.DOUBLE;
            case Boolean flag -> Type.Simple.BOOLEAN;
            case DataRecord record -> record.schema();
            case BigDecimal decimal -> Types.decimal(decimal.precision() - decimal.scale(), decimal.scale());
            case BigInteger number -> Type.Simple.BIGINT;
            case Float number -> Type.Simple.FLOAT;
            case byte[] bytes -> Type.Simple.BYTES;
            case LocalDate date -> Type.Simple.DATE;
            case LocalTime time -> Type.Simple.TIME;
            case Instant instant -> Type.Simple.TIMESTAMP;
            case UUID id -> Type.Simple.UUID;
            case List<?> list -> new Type.ListOf(commonType(list), true);
            case Map<?, ?> map -> new Type.MapOf(commonType(map.values()), true);
            default ->
                throw new IllegalArgumentException(
                        "A record cannot hold a " + value.getClass().getName());
        };
    }

    static boolean isContainer(Object value) {
        return value instanceof DataRecord || value instanceof List || value instanceof Map;
    }

    /** The fields of a record or the entries of a map, in order; null for any other value. */
    static @Nullable Map<?, ?> entries(Object value) {
        if (!(value instanceof DataRecord record)) return value instanceof Map<?, ?> map ? map : null;
        var entries = new LinkedHashMap<String, @Nullable Object>();
        List<Field> fields = record.schema().fields();
        for (int i = 0; i < fields.size(); i++) entries.put(fields.get(i).name(), record.get(i));
        return entries;
    }

    private static Type commonType(Collection<?> values) {
        return values.stream()
                .filter(Objects::nonNull)
                .map(Values::typeOf)
                .reduce(Types::merge)
                .orElse(Type.Simple.STRING);
    }
}
