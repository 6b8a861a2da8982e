package dev.millrace.sql;

import dev.millrace.api.setting.Durations;
import java.time.Duration;
import java.util.Optional;

/** A period of time, or {@code -1} for no limit. */
public record TimeLimit(Optional<Duration> limit) {
    public static TimeLimit parse(String text) {
        return new TimeLimit(text.strip().equals("-1") ? Optional.empty() : Optional.of(Durations.parse(text)));
    }

    boolean isExceededBy(Duration elapsed) {
        return limit.isPresent() && elapsed.compareTo(limit.get()) >= 0;
    }
}
