package dev.millrace.api.record;

import dev.millrace.api.BadDataException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link DateTimeFormatter} pattern. Text that names no offset or zone is in the JVM's zone. */
public final class TimeFormat {
    private final String pattern;
    private final DateTimeFormatter formatter;

    TimeFormat(String pattern, DateTimeFormatter formatter) {
        this.pattern = pattern;
        this.formatter = formatter;
    }

    public static TimeFormat parse(String pattern) {
        try {
            // Strict, so that 30 February is refused and not moved; "yyyy" then needs to be told its era.
            return new TimeFormat(
                    pattern,
                    new DateTimeFormatterBuilder()
                            .parseCaseInsensitive()
                            .appendPattern(pattern)
                            .parseDefaulting(ChronoField.ERA, 1)
                            .toFormatter(Locale.US)
                            .withResolverStyle(ResolverStyle.STRICT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a date or time pattern (%s). Write one such as yyyy-MM-dd HH:mm:ss."
                            .formatted(pattern, e.getMessage()),
                    e);
        }
    }

    /** The text as a value of the type {@code DATE}, {@code TIME} or {@code TIMESTAMP}; null if it is not one. */
    public @Nullable Object read(String text, Type.Simple type) {
        return read(text, type, ZoneId.systemDefault());
    }

    /** As {@link #read(String, Type.Simple)}, with the zone of text that names none. */
    public @Nullable Object read(String text, Type.Simple type, ZoneId zone) {
        var position = new ParsePosition(0);
        // Most text that does not match is turned away here, without the cost of an exception.
        if (formatter.parseUnresolved(text, position) == null || position.getIndex() < text.length()) return null;
        try {
            TemporalAccessor parsed = formatter.parse(text);
            return switch (type) {
                case DATE -> parsed.query(TemporalQueries.localDate());
                case TIME -> parsed.query(TemporalQueries.localTime());
                default -> instant(parsed, zone);
            };
        } catch (DateTimeException impossibleDate) {
            return null;
        }
    }

    /** The text of a {@code LocalDate}, {@code LocalTime} or {@code Instant}. */
    public String print(Object value) {
        return print(value, ZoneId.systemDefault());
    }

    /** As {@link #print(Object)}, as that moment reads in the zone. */
    public String print(Object value, ZoneId zone) {
        try {
            return formatter.format(TimeFormats.zoned(value).withZoneSameInstant(zone));
        } catch (DateTimeException e) {
            throw new BadDataException(
                    value + " cannot be written in the format " + pattern + ". Change the format.", e);
        }
    }

    private static @Nullable Instant instant(TemporalAccessor parsed, ZoneId fallback) {
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) return Instant.from(parsed);
        LocalDate date = parsed.query(TemporalQueries.localDate());
        LocalTime time = parsed.query(TemporalQueries.localTime());
        // "hh" with no AM or PM leaves the time open, and midnight would be a wrong guess.
        if (date == null || (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM))) return null;
        ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), fallback);
        return (time == null ? date.atStartOfDay(zone) : date.atTime(time).atZone(zone)).toInstant();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TimeFormat format && pattern.equals(format.pattern);
    }

    @Override
    public int hashCode() {
        return pattern.hashCode();
    }

    @Override
    public String toString() {
        return pattern;
    }
}
