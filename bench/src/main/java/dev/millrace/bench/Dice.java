package dev.millrace.bench;

import java.time.Instant;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Made-up values, from a seed. */
final class Dice {
    static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

    private static final String[] WORDS =
            "wheel sluice weir barley flour stream paddle granary timber lantern meadow ferry".split(" ");

    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    /** A record of these names and values, in order. */
    static Map<String, @Nullable Object> record(@Nullable Object... namesAndValues) {
        var record = new LinkedHashMap<String, @Nullable Object>();
        for (int i = 0; i < namesAndValues.length; i += 2)
            record.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
        return record;
    }

    static String padded(long number, int digits) {
        String text = Long.toString(number);
        return "0".repeat(digits - text.length()) + text;
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    boolean chance(int percent) {
        return below(100) < percent;
    }

    String oneOf(String... choices) {
        return choices[below(choices.length)];
    }

    String word() {
        return oneOf(WORDS);
    }

    String hex(int bytes) {
        var value = new byte[bytes];
        random.nextBytes(value);
        return HexFormat.of().formatHex(value);
    }

    String email() {
        return word() + "." + word() + below(1000) + "@example.org";
    }

    String article() {
        return "ART-" + padded(below(1_000_000), 6);
    }

    /** Never whole, so that engines agree on how to print it. */
    double price() {
        return (below(500) * 100 + 1 + below(99)) / 100.0;
    }
}
