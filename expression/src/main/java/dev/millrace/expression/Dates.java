package dev.millrace.expression;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Date;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Conversions between instants and other values, where no pattern is given. */
final class Dates {
    private Dates() {}

    /** Built when the first date turns up that is not a number. */
    private static final class Forms {
        static final DateTimeFormatter STANDARD = new DateTimeFormatterBuilder()
                .appendOptional(DateTimeFormatter.ISO_INSTANT)
                .appendOptional(DateTimeFormatter.ISO_OFFSET_DATE_TIME)
                .appendOptional(DateTimeFormatter.RFC_1123_DATE_TIME)
                .toFormatter(Locale.US);
        static final DateParser PRINTED = new DateParser("EEE MMM dd HH:mm:ss zzz yyyy");
        static final DateParser SLASHED = new DateParser("yyyy/MM/dd HH:mm:ss[.SSS]");
        static final Pattern PRINTED_SHAPE = Pattern.compile("[a-zA-Z]{3} [a-zA-Z]{3} \\d\\d .*");
        static final Pattern SLASHED_SHAPE = Pattern.compile("\\d{4}/\\d\\d/\\d\\d .*");
    }

    @SuppressWarnings("JavaUtilDate") // Flows rely on this very form.
    static String print(Instant date) {
        return Date.from(date).toString();
    }

    static Instant ofMillis(Number millis) {
        if (Numbers.truncate(millis) instanceof Long whole) return Instant.ofEpochMilli(whole);
        throw new IllegalArgumentException(Numbers.print(millis) + " is too many milliseconds for a date");
    }

    /** Reads milliseconds since 1970, a printed date or instant, or {@code yyyy/MM/dd HH:mm:ss}. */
    static Instant recognize(String spelling) {
        String text = spelling.trim();
        if (Numbers.isShortWhole(text)) return Instant.ofEpochMilli(Long.parseLong(text));
        if (Forms.PRINTED_SHAPE.matcher(text).matches()) return Forms.PRINTED.parse(text, ZoneId.systemDefault());
        if (Forms.SLASHED_SHAPE.matcher(text).matches()) return Forms.SLASHED.parse(text, ZoneId.systemDefault());
        Instant instant = standard(text);
        if (instant != null) return instant;
        throw new IllegalArgumentException(
                Span.quote(text) + " is not a date in a known form. Read it with toDate() and a pattern first");
    }

    /** Reads ISO 8601 with an offset, or RFC 1123; null for anything else. */
    static @Nullable Instant standard(String text) {
        try {
            return Forms.STANDARD.parse(text, Instant::from);
        } catch (DateTimeException e) {
            return null;
        }
    }

    static ZoneId zone(String name) {
        try {
            return ZoneId.of(name, ZoneId.SHORT_IDS);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Span.quote(name) + " is not a time zone such as UTC, Europe/Paris or +05:30", e);
        }
    }

    static DateTimeFormatter formatter(DateTimeFormatterBuilder builder, String pattern) {
        try {
            return builder.appendPattern(pattern).toFormatter(Locale.US);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(Span.quote(pattern) + " is not a date pattern: " + e.getMessage(), e);
        }
    }
}
