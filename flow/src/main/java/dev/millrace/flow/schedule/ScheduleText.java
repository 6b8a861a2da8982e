package dev.millrace.flow.schedule;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads schedules as people write them. What is wrong is thrown as a {@link BadDataException}. */
public final class ScheduleText {
    private static final int MAX_LENGTH = 20_000;
    private static final Pattern NAMED = Pattern.compile("([^:]+):(.+)");
    private static final Pattern EXCEPT = Pattern.compile("(?i) except ");
    private static final String EVERY = "every ";
    private static final Duration DAY = Duration.ofDays(1);

    private ScheduleText() {}

    public static ZoneId zone(String text) {
        try {
            return text.isBlank() ? ZoneId.systemDefault() : ZoneId.of(text.strip());
        } catch (DateTimeException e) {
            throw new BadDataException(
                    "there is no time zone \"" + text + "\". Write one such as Europe/Berlin or UTC.");
        }
    }

    public static Schedule cron(String text, ZoneId zone) {
        return fires(new Schedule("", text, zone, Duration.ZERO, Cron.parse(text), List.of()));
    }

    /** A line for each: {@code name: every 3 hours except 22:00-06:00, SAT}, or a cron expression after the name. */
    public static List<Schedule> named(String text, ZoneId zone) {
        if (text.length() > MAX_LENGTH)
            throw new BadDataException("it is longer than " + MAX_LENGTH + " characters, which is the limit.");
        var byName = new LinkedHashMap<String, Schedule>();
        for (String line :
                text.lines().map(String::strip).filter(each -> !each.isEmpty()).toList()) {
            Matcher parts = NAMED.matcher(line);
            if (!parts.matches() || EXCEPT.matcher(parts.group(1)).find()) {
                throw new BadDataException("the line \"" + line + "\" names no schedule."
                        + " Write one such as \"daytime: every 3 hours except 22:00-06:00\".");
            }
            String name = parts.group(1).strip();
            if (byName.containsKey(name))
                throw new BadDataException("two schedules are named \"" + name + "\". Rename one.");
            try {
                byName.put(name, fires(line(name, parts.group(2).strip(), zone)));
            } catch (BadDataException e) {
                throw new BadDataException("in the schedule \"" + name + "\", " + e.getMessage());
            }
        }
        return List.copyOf(byName.values());
    }

    private static Schedule line(String name, String text, ZoneId zone) {
        String[] halves = EXCEPT.split(text, 2);
        List<Exclusion> exclusions = halves.length == 1
                ? List.of()
                : Stream.of(halves[1].split(",", -1)).map(Exclusion::parse).toList();
        if (!halves[0].regionMatches(true, 0, EVERY, 0, EVERY.length()))
            return new Schedule(name, text, zone, Duration.ZERO, Cron.parse(halves[0]), exclusions);
        Duration interval = Durations.parse(halves[0].substring(EVERY.length()));
        if (interval.toMillis() == 0) throw new BadDataException("the interval is too short. Write 1 ms or more.");
        boolean dividesDay = DAY.toNanos() % interval.toNanos() == 0;
        return new Schedule(name, text, zone, interval, dividesDay ? WallClock.every(interval) : null, exclusions);
    }

    /** One whose last firing has passed is not refused: a flow must not become invalid with time. */
    private static Schedule fires(Schedule schedule) {
        if (schedule.first(Instant.EPOCH) != null) return schedule;
        throw new BadDataException("it would never fire. Check its days, and what it excludes.");
    }
}
