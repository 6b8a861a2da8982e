package dev.millrace.api.setting;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number of bytes, written as {@code 10 MB}. Units are powers of 1,024, as in NiFi. */
public record DataSize(long bytes) {
    private static final List<String> UNITS = List.of("B", "KB", "MB", "GB", "TB");
    private static final Pattern FORM = Pattern.compile("(\\d{1,19}(?:\\.\\d{1,19})?)\\s*([KMGT]?B)");

    public static DataSize parse(String text) {
        Matcher match = FORM.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!match.matches()) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a size. Write a number and one of " + UNITS + ", such as 10 MB.");
        }
        var unit = BigDecimal.valueOf(1L << (10 * UNITS.indexOf(match.group(2))));
        var bytes = new BigDecimal(match.group(1)).multiply(unit);
        return new DataSize(bytes.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
    }

    /** Rounded, for people. */
    @Override
    public String toString() {
        int unit = Math.clamp((63 - Long.numberOfLeadingZeros(bytes)) / 10, 0, UNITS.size() - 1);
        String number = String.format(Locale.ROOT, "%.1f", bytes / Math.pow(1024, unit));
        return number.replace(".0", "") + " " + UNITS.get(unit);
    }
}
