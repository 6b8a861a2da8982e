package dev.millrace.flow.schedule;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * When a step fires.
 *
 * @param schedules none for as often as there is work
 */
public record Timing(List<Schedule> schedules, Overlap overlap, Missed missed) {
    public static final Timing FREE = new Timing(List.of(), Overlap.ALLOW, Missed.SKIP);

    /** What becomes of a firing while data is still on its way downstream of the step. */
    public enum Overlap {
        ALLOW,
        SKIP,
        QUEUE
    }

    /** What becomes of the firings by the clock that fell due while Millrace was not running. */
    public enum Missed {
        SKIP,
        FIRE_ONCE,
        FIRE_ALL
    }

    public Timing {
        schedules = List.copyOf(schedules);
    }

    /** One firing of one schedule, whose name is empty for a plain Run Schedule. */
    public record Firing(String schedule, Instant time) {}

    /** Whether the step takes its work a firing at a time. */
    public boolean isPaced() {
        return !schedules.isEmpty() || overlap != Overlap.ALLOW;
    }

    /** The first firings of a step that is started now, up to a number. */
    public List<Firing> firingsFrom(Instant now, int count) {
        var firings = new ArrayList<Firing>();
        for (Schedule schedule : schedules) {
            Stream.iterate(schedule.first(now), Objects::nonNull, schedule::next)
                    .limit(count)
                    .forEach(time -> firings.add(new Firing(schedule.name(), time)));
        }
        return firings.stream()
                .sorted(Comparator.comparing(Firing::time))
                .limit(count)
                .toList();
    }
}
