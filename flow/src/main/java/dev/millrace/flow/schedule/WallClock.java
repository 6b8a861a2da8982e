package dev.millrace.flow.schedule;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Times on a wall clock, and what they mean when that clock is changed.
 *
 * @param next the first local time after one; null if there is none
 * @param frequent whether it keeps its rhythm through a change. If not, each time fires once: one that the change
 *     leaves out fires at the change, and one that it repeats fires only the first time round
 */
record WallClock(Function<LocalDateTime, @Nullable LocalDateTime> next, boolean frequent) {
    /** From midnight on, at an interval that divides a day. */
    static WallClock every(Duration interval) {
        return new WallClock(
                time -> time.toLocalDate()
                        .atStartOfDay()
                        .plus(interval.multipliedBy(time.toLocalTime().toNanoOfDay() / interval.toNanos() + 1)),
                interval.compareTo(Duration.ofHours(1)) <= 0);
    }

    @Nullable
    Instant after(Instant time, ZoneId zone) {
        return frequent ? inRhythm(time, zone.getRules()) : onceEach(time, zone);
    }

    private @Nullable Instant inRhythm(Instant time, ZoneRules rules) {
        Instant from = time;
        ZoneOffset offset = rules.getOffset(time);
        for (ZoneOffsetTransition change = rules.nextTransition(time);
                ;
                change = rules.nextTransition(change.getInstant())) {
            LocalDateTime local = next.apply(LocalDateTime.ofInstant(from, offset));
            if (local == null) return null;
            Instant found = local.toInstant(offset);
            if (change == null || found.isBefore(change.getInstant())) return found;
            from = change.getInstant().minusNanos(1);
            offset = change.getOffsetAfter();
        }
    }

    private @Nullable Instant onceEach(Instant time, ZoneId zone) {
        for (LocalDateTime local = next.apply(LocalDateTime.ofInstant(time, zone));
                local != null;
                local = next.apply(local)) {
            ZoneOffsetTransition change = zone.getRules().getTransition(local);
            Instant found = change != null && change.isGap()
                    ? change.getInstant()
                    : local.atZone(zone).toInstant();
            if (found.isAfter(time)) return found;
        }
        return null;
    }
}
