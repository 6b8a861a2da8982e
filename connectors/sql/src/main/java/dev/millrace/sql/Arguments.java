package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.TimeFormat;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a statement's parameters from the attributes {@code sql.args.N.type}, {@code .value} and {@code .format}. */
final class Arguments {
    private static final List<Keys> USUAL =
            IntStream.rangeClosed(1, 64).mapToObj(Keys::of).toList();

    private record Keys(String type, String value, String format) {
        static Keys of(int number) {
            String start = "sql.args." + number;
            return new Keys(start + ".type", start + ".value", start + ".format");
        }
    }

    private Arguments() {}

    /** Values for {@link Parameters}. No message quotes one, since it may be a secret. */
    static Object[] read(Function<String, @Nullable String> attributes) {
        var values = new ArrayList<Object>();
        while (true) {
            Keys keys = values.size() < USUAL.size() ? USUAL.get(values.size()) : Keys.of(values.size() + 1);
            String typeText = attributes.apply(keys.type());
            if (typeText == null) return values.toArray();
            int type = type(keys, typeText);
            String text = attributes.apply(keys.value());
            try {
                values.add(
                        text == null
                                ? new Parameters.Null(type)
                                : value(text, type, () -> attributes.apply(keys.format())));
            } catch (IllegalArgumentException | DateTimeException | BadDataException e) {
                throw new BadDataException("%s is not a value of the JDBC type %d. Correct it, or %s, or %s."
                        .formatted(keys.value(), type, keys.type(), keys.format()));
            }
        }
    }

    private static int type(Keys keys, String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new BadDataException(
                    "%s is \"%s\". Give the number of a JDBC type, such as 4 for INTEGER or 12 for VARCHAR."
                            .formatted(keys.type(), text));
        }
    }

    private static Object value(String text, int type, Supplier<@Nullable String> format) {
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> whole(text, type);
            case Types.DECIMAL, Types.NUMERIC -> new BigDecimal(text);
            case Types.REAL -> (Object) Float.valueOf(text);
            case Types.FLOAT, Types.DOUBLE -> (Object) Double.valueOf(text);
            case Types.BIT, Types.BOOLEAN -> present(Parameters.truth(text));
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                binaryFormat(format.get()).decode(text);
            case Types.DATE, Types.TIME, Types.TIMESTAMP -> time(text, type, format.get());
            default -> Column.TEXT_TYPES.contains(type) ? text : new Parameters.Text(text, type);
        };
    }

    /** The type need not hold it: SQLite calls every integer INTEGER, and MySQL has unsigned ones. */
    private static Object whole(String text, int type) {
        var number = new BigInteger(text);
        if (number.bitLength() < Integer.SIZE && type != Types.BIGINT) return number.intValue();
        return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }

    private static BinaryFormat binaryFormat(@Nullable String format) {
        return switch (Objects.requireNonNullElse(format, "")) {
            case "", "ascii" -> BinaryFormat.TEXT;
            case "hex" -> BinaryFormat.HEXADECIMAL;
            case "base64" -> BinaryFormat.BASE64;
            default -> throw new IllegalArgumentException(format);
        };
    }

    private static Object time(String text, int type, @Nullable String format) {
        if (format == null || format.isEmpty()) {
            if (type == Types.TIMESTAMP) return present(Parameters.localTimestamp(text));
            return present(Values.convert(text, type == Types.DATE ? Type.Simple.DATE : Type.Simple.TIME));
        }
        DateTimeFormatter named = named(format);
        Type.Simple wanted =
                type == Types.DATE ? Type.Simple.DATE : type == Types.TIME ? Type.Simple.TIME : Type.Simple.TIMESTAMP;
        if (named == null) {
            Object value = present(TimeFormat.parse(format).read(text, wanted));
            return value instanceof Instant ? present(Parameters.localTimestamp(value)) : value;
        }
        TemporalAccessor parsed = named.parse(text);
        if (type == Types.DATE) return LocalDate.from(parsed);
        if (type == Types.TIME) return LocalTime.from(parsed);
        return parsed.isSupported(ChronoField.INSTANT_SECONDS)
                ? LocalDateTime.ofInstant(Instant.from(parsed), ZoneId.systemDefault())
                : LocalDateTime.from(parsed);
    }

    private static @Nullable DateTimeFormatter named(String format) {
        return switch (format) {
            case "BASIC_ISO_DATE" -> DateTimeFormatter.BASIC_ISO_DATE;
            case "ISO_DATE", "ISO_LOCAL_DATE", "ISO_OFFSET_DATE" -> DateTimeFormatter.ISO_DATE;
            case "ISO_TIME", "ISO_LOCAL_TIME", "ISO_OFFSET_TIME" -> DateTimeFormatter.ISO_TIME;
            case "ISO_DATE_TIME", "ISO_LOCAL_DATE_TIME", "ISO_OFFSET_DATE_TIME", "ISO_ZONED_DATE_TIME", "ISO_INSTANT" ->
                DateTimeFormatter.ISO_DATE_TIME;
            case "ISO_ORDINAL_DATE" -> DateTimeFormatter.ISO_ORDINAL_DATE;
            case "ISO_WEEK_DATE" -> DateTimeFormatter.ISO_WEEK_DATE;
            case "RFC_1123_DATE_TIME" -> DateTimeFormatter.RFC_1123_DATE_TIME;
            default -> null;
        };
    }

    private static Object present(@Nullable Object value) {
        if (value == null) throw new IllegalArgumentException("no value");
        return value;
    }
}
