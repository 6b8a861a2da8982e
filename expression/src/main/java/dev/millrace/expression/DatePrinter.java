package dev.millrace.expression;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import org.jspecify.annotations.Nullable;

/** Prints dates in one pattern. All instants of one day print alike as {@code yyyyMMdd}, so results are remembered. */
final class DatePrinter {
    private static final int SLOTS = 512;
    private static final int MINUTE = 60;
    private static final int HOUR = 60 * MINUTE;
    private static final int DAY = 24 * HOUR;

    private final DateTimeFormatter formatter;

    /** The seconds for which the text stays the same; 0 if it shows fractions of a second. */
    private final int resolution;

    /** Shared without a lock: an entry is immutable, and a lost one is only computed again. */
    private final @Nullable Printed[] recent = new Printed[SLOTS];

    private record Printed(long period, int offset, ZoneId zone, String text) {}

    DatePrinter(String pattern) {
        formatter = Dates.formatter(new DateTimeFormatterBuilder(), pattern);
        resolution = resolution(pattern);
    }

    private static int resolution(String pattern) {
        int finest = DAY;
        boolean quoted = false;
        for (int i = 0; i < pattern.length(); i++) {
            char letter = pattern.charAt(i);
            if (letter == '\'') quoted = !quoted;
            if (quoted) continue;
            int seconds = switch (letter) {
                case 'S', 'A', 'n', 'N' -> 0;
                case 's', 'z', 'v' -> 1;
                case 'm', 'B' -> MINUTE;
                case 'H', 'h', 'K', 'k', 'a' -> HOUR;
                default -> DAY;
            };
            finest = Math.min(finest, seconds);
        }
        return finest;
    }

    String print(Instant instant, ZoneId zone) {
        if (resolution == 0) return formatter.format(instant.atZone(zone));
        int offset = zone.getRules().getOffset(instant).getTotalSeconds();
        long period = Math.floorDiv(instant.getEpochSecond() + offset, resolution);
        int slot = (int) period & (SLOTS - 1);
        Printed known = recent[slot];
        if (known != null && known.period == period && known.offset == offset && known.zone.equals(zone)) {
            return known.text;
        }
        String text = formatter.format(instant.atZone(zone));
        recent[slot] = new Printed(period, offset, zone, text);
        return text;
    }
}
