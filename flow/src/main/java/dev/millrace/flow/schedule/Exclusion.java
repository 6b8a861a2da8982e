package dev.millrace.flow.schedule;

import dev.millrace.api.BadDataException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hours, weekdays or dates in which a schedule does not fire. */
interface Exclusion {
    Pattern HOURS = Pattern.compile("(\\d\\d?):(\\d\\d) *- *(\\d\\d?):(\\d\\d)");
    Pattern WEEKDAYS = Pattern.compile("([A-Z]{3,9})(?: *- *([A-Z]{3,9}))?");
    Pattern DATES = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?: *\\.\\. *(\\d{4}-\\d\\d-\\d\\d))?");

    /** When the excluded stretch that holds the time ends; null if the time is not excluded. */
    @Nullable
    LocalDateTime end(LocalDateTime time);

    static Exclusion parse(String text) {
        String upper = text.strip().toUpperCase(Locale.ROOT);
        Matcher hours = HOURS.matcher(upper);
        Matcher weekdays = WEEKDAYS.matcher(upper);
        Matcher dates = DATES.matcher(upper);
        try {
            if (hours.matches())
                return hours(time(hours.group(1), hours.group(2)), time(hours.group(3), hours.group(4)));
            if (weekdays.matches()) return weekdays(weekday(weekdays.group(1)), weekday(lastOf(weekdays)));
            if (dates.matches()) return dates(LocalDate.parse(dates.group(1)), LocalDate.parse(lastOf(dates)));
            throw new DateTimeException(text);
        } catch (DateTimeException e) {
            throw new BadDataException(
                    "\"" + text.strip() + "\" is not something to exclude. Write hours (22:00-06:00),"
                            + " weekdays (SAT, or SAT-SUN) or dates (2030-12-25, or 2030-12-24..2030-12-26).");
        }
    }

    private static String lastOf(Matcher range) {
        return Objects.requireNonNullElse(range.group(2), range.group(1));
    }

    private static LocalTime time(String hour, String minute) {
        return (hour + minute).equals("2400")
                ? LocalTime.MIDNIGHT
                : LocalTime.of(Integer.parseInt(hour), Integer.parseInt(minute));
    }

    private static DayOfWeek weekday(String name) {
        return Stream.of(DayOfWeek.values())
                .filter(day -> day.name().startsWith(name))
                .findFirst()
                .orElseThrow(() -> new DateTimeException(name));
    }

    /** From the one time up to, but without, the other, which may be on the next day. */
    private static Exclusion hours(LocalTime from, LocalTime until) {
        return time -> {
            LocalDate began = time.toLocalDate().minusDays(time.toLocalTime().isBefore(from) ? 1 : 0);
            LocalDateTime end = began.plusDays(until.isAfter(from) ? 0 : 1).atTime(until);
            return time.isBefore(end) ? end : null;
        };
    }

    private static Exclusion weekdays(DayOfWeek first, DayOfWeek last) {
        int length = Math.floorMod(last.getValue() - first.getValue(), 7) + 1;
        return time -> {
            int left = length - Math.floorMod(time.getDayOfWeek().getValue() - first.getValue(), 7);
            return left > 0 ? time.toLocalDate().plusDays(left).atStartOfDay() : null;
        };
    }

    private static Exclusion dates(LocalDate first, LocalDate last) {
        if (last.isBefore(first)) throw new DateTimeException("reversed");
        LocalDateTime end = last.plusDays(1).atStartOfDay();
        return time -> time.toLocalDate().isBefore(first) || !time.isBefore(end) ? null : end;
    }
}
