package dev.millrace.api.record;

import dev.millrace.api.setting.Property;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a reader or a writer spells dates and times. Readers and writers {@code @Include} it.
 *
 * @param date The pattern of dates, such as {@code MM/dd/yyyy}. Without one, dates are milliseconds since 1970, and
 *     ISO 8601 text is read too.
 * @param time The pattern of times, such as {@code HH:mm:ss}. Without one, times are milliseconds since 1970, and ISO
 *     8601 text is read too.
 * @param timestamp The pattern of timestamps, such as {@code yyyy-MM-dd HH:mm:ss.SSSXXX}. Without one, timestamps are
 *     milliseconds since 1970, and ISO 8601 text is read too.
 */
public record TimeFormats(
        @Property("Date Format") @Nullable TimeFormat date,
        @Property("Time Format") @Nullable TimeFormat time,
        @Property("Timestamp Format") @Nullable TimeFormat timestamp) {
    public static final TimeFormats NONE = new TimeFormats(null, null, null);

    private static final int NANO_DIGITS = 9;

    public boolean isEmpty() {
        return date == null && time == null && timestamp == null;
    }

    /** The format for values of the type, if there is one. */
    public @Nullable TimeFormat of(Type type) {
        if (type == Type.Simple.DATE) return date;
        if (type == Type.Simple.TIME) return time;
        return type == Type.Simple.TIMESTAMP ? timestamp : null;
    }

    /**
     * What a text format writes for a {@code LocalDate}, {@code LocalTime} or {@code Instant}: a {@code String} in its
     * format, else a {@code Long} of milliseconds, or an ISO 8601 {@code String} if milliseconds would drop digits.
     */
    public Object written(Object value) {
        TimeFormat format = of(Values.typeOf(value));
        if (format != null) return format.print(value);
        try {
            Instant instant = zoned(value).toInstant();
            return instant.truncatedTo(ChronoUnit.MILLIS).equals(instant) ? instant.toEpochMilli() : Values.text(value);
        } catch (ArithmeticException | DateTimeException beyondMilliseconds) {
            return Values.text(value);
        }
    }

    /** The value as one of the type {@code DATE}, {@code TIME} or {@code TIMESTAMP}; null if it is not one. */
    @Nullable
    Object read(Object value, Type.Simple type) {
        TimeFormat format = of(type);
        if (value instanceof String text) {
            if (format != null) return format.read(text.strip(), type);
            if (Numbers.decimal(text) == null) return Iso.read(text.strip(), type);
        }
        if (isTemporal(value)) {
            boolean unrelated = (value instanceof LocalTime)
                    ? type != Type.Simple.TIME
                    : value instanceof LocalDate && type == Type.Simple.TIME;
            return unrelated ? null : part(zoned(value), type);
        }
        // A number such as 20240131 is a date if the format says so.
        Object formatted = format == null ? null : format.read(Values.text(value), type);
        if (formatted != null) return formatted;
        Instant instant = sinceEpoch(value);
        if (instant == null || (type == Type.Simple.DATE && isWithinFirstDay(instant))) return null;
        return part(zoned(instant), type);
    }

    /** Such a number is 20240131 or a spreadsheet's day 45322, not 1 January 1970; midnight in some zone is let pass. */
    private static boolean isWithinFirstDay(Instant instant) {
        long second = instant.getEpochSecond();
        return second >= 0 && second < 24 * 3600 && (second % (15 * 60) != 0 || instant.getNano() != 0);
    }

    /** A whole number counts milliseconds, and one with a fraction seconds. */
    private static @Nullable Instant sinceEpoch(Object value) {
        BigDecimal number = Numbers.decimal(value);
        if (number == null) return null;
        try {
            if (number.scale() <= 0) return Instant.ofEpochMilli(number.longValueExact());
            return Instant.ofEpochSecond(0, number.movePointRight(NANO_DIGITS).longValueExact());
        } catch (ArithmeticException outOfRange) {
            return null;
        }
    }

    static boolean isTemporal(Object value) {
        return value instanceof Instant || value instanceof LocalDate || value instanceof LocalTime;
    }

    /** The moment in the JVM's zone: a date is its first, and a time is on 1 January 1970. */
    public static ZonedDateTime zoned(Object value) {
        ZoneId zone = ZoneId.systemDefault();
        return switch (value) {
            case LocalDate day -> day.atStartOfDay(zone);
            case LocalTime clock -> LocalDate.EPOCH.atTime(clock).atZone(zone);
            default -> ((Instant) value).atZone(zone);
        };
    }

    private static Object part(ZonedDateTime moment, Type.Simple type) {
        return switch (type) {
            case DATE -> moment.toLocalDate();
            case TIME -> moment.toLocalTime();
            default -> moment.toInstant();
        };
    }

    /** Apart, so that a flow with no dates does not load the formatters. */
    private static final class Iso {
        private static final TimeFormat TIME = new TimeFormat("ISO 8601", DateTimeFormatter.ISO_LOCAL_TIME);
        private static final TimeFormat DATE = new TimeFormat("ISO 8601", DateTimeFormatter.ISO_LOCAL_DATE);
        private static final TimeFormat TIMESTAMP = new TimeFormat(
                "ISO 8601",
                new DateTimeFormatterBuilder()
                        .append(DateTimeFormatter.ISO_LOCAL_DATE)
                        .optionalStart()
                        .appendPattern("['T'][' ']")
                        .append(DateTimeFormatter.ISO_LOCAL_TIME)
                        .appendPattern("[XXX][X]")
                        .toFormatter(Locale.ROOT)
                        .withResolverStyle(ResolverStyle.STRICT));

        static @Nullable Object read(String text, Type.Simple type) {
            return (type == Type.Simple.DATE ? DATE : type == Type.Simple.TIME ? TIME : TIMESTAMP).read(text, type);
        }
    }
}
