package dev.millrace.api.setting;

import dev.millrace.api.BadDataException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lengths of time as NiFi writes them: {@code 30 sec}, {@code 1.5 hours}, {@code 250ms}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,19}(?:\\.\\d{0,19})?|\\.\\d{1,19})\\s*([a-z]+)");

    private Durations() {}

    public static Duration parse(String text) {
        Matcher match = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
        ChronoUnit unit = match.matches() ? unit(match.group(2)) : null;
        if (unit == null) {
            throw new BadDataException("\"" + text + "\" is not a length of time."
                    + " Write a number and a unit (ns, ms, sec, min, hours, days, weeks or years), such as 30 sec.");
        }
        var nanos = new BigDecimal(match.group(1))
                .multiply(BigDecimal.valueOf(unit.getDuration().toNanos()));
        // 292 years is as good as for ever, and leaves toNanos safe to call.
        return Duration.ofNanos(nanos.min(BigDecimal.valueOf(Long.MAX_VALUE))
                .setScale(0, RoundingMode.UP)
                .longValue());
    }

    private static @Nullable ChronoUnit unit(String name) {
        return switch (name) {
            case "ns", "nano", "nanos", "nanosecond", "nanoseconds" -> ChronoUnit.NANOS;
            case "micro", "micros", "microsecond", "microseconds" -> ChronoUnit.MICROS;
            case "ms", "milli", "millis", "millisecond", "milliseconds" -> ChronoUnit.MILLIS;
            case "s", "sec", "secs", "second", "seconds" -> ChronoUnit.SECONDS;
            case "m", "min", "mins", "minute", "minutes" -> ChronoUnit.MINUTES;
            case "h", "hr", "hrs", "hour", "hours" -> ChronoUnit.HOURS;
            case "d", "day", "days" -> ChronoUnit.DAYS;
            case "w", "wk", "wks", "week", "weeks" -> ChronoUnit.WEEKS;
            case "y", "yr", "yrs", "year", "years" -> ChronoUnit.YEARS;
            default -> null;
        };
    }
}
