package dev.millrace.flow.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Rewrites a schedule of NiFi 1, whose weekdays count from Sunday as 1, so that it means the same in NiFi 2. */
public final class QuartzCron {
    private static final List<String> DAYS = List.of("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");
    private static final int WEEKDAY = 5;
    private static final int YEAR = 6;
    /** The last or the nth such day of the month. */
    private static final Pattern IN_MONTH = Pattern.compile("([1-7])(L|#[1-5])");

    private static final Pattern SERIES = Pattern.compile("([1-7]|\\*|[A-Z]{3}|)(?:-([1-7]|[A-Z]{3}))?(?:/([1-7]))?");

    private QuartzCron() {}

    /** Weekdays come out as names, which both releases read alike. What is not understood is left as it is. */
    public static String inNifi2(String schedule) {
        var fields = new ArrayList<>(
                List.of(schedule.strip().toUpperCase(Locale.ROOT).split("\\s+")));
        if (fields.size() <= WEEKDAY || schedule.contains("{")) return schedule;
        for (int i = 0; i < WEEKDAY; i++) {
            if (fields.get(i).startsWith("/")) fields.set(i, "*" + fields.get(i));
        }
        fields.set(
                WEEKDAY,
                Stream.of(fields.get(WEEKDAY).split(","))
                        .map(QuartzCron::weekdays)
                        .collect(Collectors.joining(",")));
        if (fields.size() == YEAR + 1 && fields.get(YEAR).equals("*")) fields.removeLast();
        return String.join(" ", fields);
    }

    private static String weekdays(String part) {
        if (part.equals("L")) return DAYS.getLast();
        Matcher inMonth = IN_MONTH.matcher(part);
        if (inMonth.matches()) return DAYS.get(day(inMonth.group(1))) + inMonth.group(2);
        Matcher series = SERIES.matcher(part);
        if (part.isEmpty() || part.equals("*") || !series.matches()) return part;

        int first = day(series.group(1));
        boolean stepped = series.group(3) != null;
        int last = series.group(2) != null ? day(series.group(2)) : stepped ? DAYS.size() - 1 : first;
        if (first < 0 || last < 0) return part;
        if (!stepped && first < last) return DAYS.get(first) + "-" + DAYS.get(last);
        // NiFi 2's weeks end on another day, so steps and ranges over the weekend are spelled out.
        var days = new ArrayList<String>();
        int step = stepped ? Integer.parseInt(series.group(3)) : 1;
        for (int offset = 0; offset <= Math.floorMod(last - first, DAYS.size()); offset += step)
            days.add(DAYS.get((first + offset) % DAYS.size()));
        return String.join(",", days);
    }

    /** From Sunday as 0; negative if it is no day. */
    private static int day(String text) {
        if (text.isEmpty() || text.equals("*")) return 0;
        return text.length() == 1 ? Integer.parseInt(text) - 1 : DAYS.indexOf(text);
    }
}
