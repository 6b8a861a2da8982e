package dev.millrace.flow.schedule;

import dev.millrace.api.BadDataException;
import java.time.LocalDateTime;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/** Reads cron expressions: NiFi 2's six fields, or with a seventh for the year those of Quartz. */
final class Cron {
    private static final int FIELDS = 6;
    private static final int FIRST_YEAR = 1970;
    private static final int LAST_YEAR = 2199;
    private static final Pattern YEARS = Pattern.compile("(?:\\*|(\\d{4})(?:-(\\d{4}))?)(?:/([1-9]\\d?))?");
    private static final String FORM =
            " Write second, minute, hour, day, month and weekday, such as 0 30 8 ? * MON-FRI.";

    private Cron() {}

    static WallClock parse(String text) {
        List<String> fields = fields(text);
        if (fields.size() == FIELDS + 1) fields = fields(QuartzCron.inNifi2(text));
        boolean isMacro = fields.size() == 1 && fields.getFirst().startsWith("@");
        if (!isMacro && fields.size() != FIELDS && fields.size() != FIELDS + 1) {
            throw new BadDataException("\"" + text + "\" is not a cron expression: it has " + fields.size()
                    + (fields.size() == 1 ? " field." : " fields.") + FORM);
        }
        CronExpression expression;
        try {
            expression = CronExpression.parse(String.join(" ", fields.subList(0, Math.min(FIELDS, fields.size()))));
        } catch (IllegalArgumentException e) {
            String cause = String.valueOf(e.getMessage()).replaceFirst(" in cron expression .*", "");
            throw new BadDataException("\"" + text + "\" is not a cron expression: " + cause + "." + FORM);
        }
        boolean frequent = isMacro
                ? fields.getFirst().equalsIgnoreCase("@hourly")
                : fields.get(1).matches(".*[*/].*") || fields.get(2).matches("\\*|[*0]/1|0-23");
        if (fields.size() <= FIELDS) return new WallClock(expression::next, frequent);
        BitSet years = years(fields.getLast());
        return new WallClock(time -> nextIn(years, expression, time), frequent);
    }

    private static List<String> fields(String text) {
        return List.of(text.strip().split("\\s+"));
    }

    private static BitSet years(String field) {
        var years = new BitSet();
        for (String part : field.split(",", -1)) {
            Matcher range = YEARS.matcher(part);
            if (!range.matches())
                throw new BadDataException("\"" + part + "\" is not a year. Write 2030, 2030-2035 or *.");
            int first = range.group(1) == null ? FIRST_YEAR : Integer.parseInt(range.group(1));
            boolean isOpen = range.group(1) == null || range.group(3) != null;
            int last = range.group(2) != null ? Integer.parseInt(range.group(2)) : isOpen ? LAST_YEAR : first;
            int step = range.group(3) == null ? 1 : Integer.parseInt(range.group(3));
            for (int year = first; year <= last; year += step) years.set(year);
        }
        return years;
    }

    private static @Nullable LocalDateTime nextIn(BitSet years, CronExpression expression, LocalDateTime after) {
        LocalDateTime time = expression.next(after);
        while (time != null && !years.get(time.getYear())) {
            int year = years.nextSetBit(time.getYear());
            time = year < 0
                    ? null
                    : expression.next(LocalDateTime.of(year, 1, 1, 0, 0).minusNanos(1));
        }
        return time;
    }
}
