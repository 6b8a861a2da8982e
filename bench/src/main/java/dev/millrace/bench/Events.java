package dev.millrace.bench;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** JSON events, each of which becomes a FlowFile of its own. */
final class Events implements Workload {
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("yyyyMMdd", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** No two records have the same. */
    static long timeOf(int number) {
        return Dice.START + number * 200L;
    }

    @Override
    public String name() {
        return "events";
    }

    @Override
    public int defaultRecords() {
        return 1_000_000;
    }

    @Override
    public Sample sample(Dice dice, int number) {
        String action = dice.chance(75)
                ? dice.oneOf("page.open", "page.open", "page.tap")
                : dice.oneOf("basket.add", "basket.add", "basket.pay", "user.enter", "fault.script");
        long at = timeOf(number);
        int score = dice.below(1000);
        var event = Dice.record(
                "id",
                dice.hex(12),
                "action",
                action,
                "at",
                at,
                "user",
                dice.word() + dice.below(100_000),
                "page",
                "/" + dice.word() + "/" + dice.below(10_000),
                "browser",
                dice.oneOf("Firefox 140", "Chrome 138", "Safari 19"),
                "measures",
                Dice.record("score", score, "millis", dice.below(5000)));
        String route = score >= 900 || action.startsWith("fault.") ? "urgent" : "unmatched";
        String shelf = action.toUpperCase(Locale.ROOT) + "-" + DAY.format(Instant.ofEpochMilli(at));
        return new Sample(Workload.json(event), route + "/" + shelf, event);
    }
}
