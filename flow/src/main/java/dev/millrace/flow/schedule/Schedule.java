package dev.millrace.flow.schedule;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One series of firings: by the clock, or at an interval from the last one. Two are equal if they were written alike. */
public final class Schedule {
    /** Years of days that are each excluded in a few stretches. */
    private static final int MOST_STRETCHES_SKIPPED = 20_000;

    private final String name;
    private final String text;
    private final ZoneId zone;
    private final Duration interval;
    private final @Nullable WallClock clock;
    private final List<Exclusion> exclusions;

    Schedule(
            String name,
            String text,
            ZoneId zone,
            Duration interval,
            @Nullable WallClock clock,
            List<Exclusion> exclusions) {
        this.name = name;
        this.text = text;
        this.zone = zone;
        this.interval = interval;
        this.clock = clock;
        this.exclusions = exclusions;
    }

    /** A plain Run Schedule. */
    public static Schedule every(Duration interval) {
        return new Schedule("", "every " + interval, ZoneOffset.UTC, interval, null, List.of());
    }

    /** Empty for a plain Run Schedule. */
    public String name() {
        return name;
    }

    /** Whether it fires at set times, as opposed to an interval after its last firing. */
    public boolean followsClock() {
        return clock != null;
    }

    /** Zero for a cron expression. */
    public Duration interval() {
        return interval;
    }

    /** The first firing of a step that starts now; null if there is none. An interval begins with a firing. */
    public @Nullable Instant first(Instant now) {
        return allowed(clock == null ? now : clock.after(now, zone));
    }

    /** The firing that follows one at this time; null if there is none. */
    public @Nullable Instant next(Instant last) {
        return allowed(clock == null ? last.plus(interval) : clock.after(last, zone));
    }

    /** Whether no firing may take place at this time, not even a late one. */
    public boolean excludes(Instant time) {
        return exclusionEnd(time) != null;
    }

    private @Nullable Instant allowed(@Nullable Instant earliest) {
        Instant time = earliest;
        for (int skipped = 0; time != null && skipped < MOST_STRETCHES_SKIPPED; skipped++) {
            Instant end = exclusionEnd(time);
            if (end == null) return time;
            time = clock == null ? end : clock.after(end.minusNanos(1), zone);
        }
        return null;
    }

    private @Nullable Instant exclusionEnd(Instant time) {
        ZonedDateTime local = time.atZone(zone);
        for (Exclusion exclusion : exclusions) {
            LocalDateTime end = exclusion.end(local.toLocalDateTime());
            if (end != null)
                return ZonedDateTime.ofLocal(end, zone, local.getOffset()).toInstant();
        }
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schedule schedule && toString().equals(schedule.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return name + ": " + text + " in " + zone;
    }
}
