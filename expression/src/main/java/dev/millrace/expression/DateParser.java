package dev.millrace.expression;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.WeekFields;
import org.jspecify.annotations.Nullable;

/** Reads dates of one pattern, in any letter case. Fields that the pattern lacks are those of 1970-01-01 00:00. */
final class DateParser {
    private static final int DEFAULT_YEAR = 1970;
    private static final int LEAP_YEAR = 2000;
    private static final int SHORTEST_MONTH = 28;

    private final String pattern;
    private final DateTimeFormatter formatter;

    DateParser(String pattern) {
        this.pattern = pattern;
        this.formatter =
                Dates.formatter(new DateTimeFormatterBuilder().parseLenient().parseCaseInsensitive(), pattern);
    }

    /** The zone applies if the text names none. */
    Instant parse(String text, ZoneId zone) {
        try {
            TemporalAccessor fields = fields(text);
            LocalDateTime local = local(fields, DEFAULT_YEAR);
            ZoneId named = fields.query(TemporalQueries.zoneId());
            ZoneOffset offset = fields.query(TemporalQueries.offset());
            return local.toInstant(
                    offset != null
                            ? offset
                            : (named != null ? named : zone).getRules().getOffset(local));
        } catch (DateTimeException e) {
            String detail = e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")";
            throw new IllegalArgumentException(
                    Span.quote(text) + " is not a date of the form " + Span.quote(pattern) + detail, e);
        }
    }

    /** Whether the text is a date that exists; if a zone is given, at a time that its clocks do not skip. */
    boolean isValid(String text, @Nullable ZoneId zone) {
        try {
            TemporalAccessor fields = fields(text);
            LocalDateTime local = local(fields, LEAP_YEAR);
            if (zone == null || !fields.isSupported(ChronoField.HOUR_OF_DAY)) return true;
            return !zone.getRules().getValidOffsets(local).isEmpty();
        } catch (DateTimeException e) {
            return false;
        }
    }

    private TemporalAccessor fields(String text) {
        TemporalAccessor fields = formatter.parse(text);
        // The formatter quietly turns 30 February into the month's last day.
        int day = field(fields, ChronoField.DAY_OF_MONTH, 1);
        if (day >= SHORTEST_MONTH) {
            int written = field(formatter.parseUnresolved(text, new ParsePosition(0)), ChronoField.DAY_OF_MONTH, day);
            if (written > day) {
                throw new DateTimeException(text, new DateTimeException("that month has no day " + written));
            }
        }
        return fields;
    }

    /** {@code YYYY} without a week and {@code hh} without AM or PM are common slips, and are read as was meant. */
    private static LocalDateTime local(TemporalAccessor fields, int defaultYear) {
        int weekYear = field(fields, WeekFields.SUNDAY_START.weekBasedYear(), defaultYear);
        return LocalDateTime.of(
                field(fields, ChronoField.YEAR, weekYear),
                field(fields, ChronoField.MONTH_OF_YEAR, 1),
                field(fields, ChronoField.DAY_OF_MONTH, 1),
                field(fields, ChronoField.HOUR_OF_DAY, field(fields, ChronoField.HOUR_OF_AMPM, 0)),
                field(fields, ChronoField.MINUTE_OF_HOUR, 0),
                field(fields, ChronoField.SECOND_OF_MINUTE, 0),
                field(fields, ChronoField.NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor fields, TemporalField field, int fallback) {
        return fields.isSupported(field) ? fields.get(field) : fallback;
    }
}
