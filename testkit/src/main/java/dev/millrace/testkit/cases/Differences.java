package dev.millrace.testkit.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how content differs from what was expected, in lines for people. */
final class Differences {
    static final String NOTHING = "nothing";

    private static final int MOST_LINES = 40;
    private static final int LONGEST_LINE = 300;
    private static final int CONTEXT_LINES = 2;

    /** A diff's time grows with the square of its length. */
    private static final int LINES_COMPARED = 2000;

    private Differences() {}

    static String of(String place, String expected, String found) {
        return place + ": expected " + cut(expected) + ", but found " + cut(found);
    }

    static String excerpt(byte[] content) {
        return cut(JsonValues.print(new String(content, UTF_8)));
    }

    /** The first of the lines, indented. */
    static String block(List<String> lines) {
        String rest = lines.size() > MOST_LINES ? "\n... and " + (lines.size() - MOST_LINES) + " more lines" : "";
        return (String.join("\n", lines.subList(0, Math.min(lines.size(), MOST_LINES))) + rest)
                .indent(2)
                .stripTrailing();
    }

    static List<String> inBytes(byte[] expected, byte[] found) {
        int offset = Arrays.mismatch(expected, found);
        if (offset < 0) return List.of();
        List<String> before = lines(expected);
        List<String> after = lines(found);
        int line = Arrays.mismatch(before.toArray(), after.toArray());
        if (line < 0) return List.of("the content is not text, and differs at byte " + offset);
        before = before.subList(0, Math.min(before.size(), line + LINES_COMPARED));
        after = after.subList(0, Math.min(after.size(), line + LINES_COMPARED));
        return UnifiedDiffUtils.generateUnifiedDiff(
                        "expected", "found", before, DiffUtils.diff(before, after), CONTEXT_LINES)
                .stream()
                .map(Differences::cut)
                .toList();
    }

    static List<String> inRecords(List<?> expected, List<?> found) {
        var differences = new ArrayList<String>();
        for (int i = 0; i < Math.max(expected.size(), found.size()); i++)
            compareItem("record " + (i + 1), " ", i, expected, found, differences);
        return differences;
    }

    /** @param separator goes between the place and the path of a field */
    private static void compare(
            String place,
            String separator,
            @Nullable Object expected,
            @Nullable Object found,
            List<String> differences) {
        if (expected instanceof Map<?, ?> wanted && found instanceof Map<?, ?> fields) {
            var names = new LinkedHashSet<Object>(wanted.keySet());
            names.addAll(fields.keySet());
            for (Object name : names) {
                String field = place + separator + "/" + name;
                if (wanted.containsKey(name) && fields.containsKey(name))
                    compare(field, "", wanted.get(name), fields.get(name), differences);
                else differences.add(of(field, show(wanted, name), show(fields, name)));
            }
        } else if (expected instanceof List<?> wanted && found instanceof List<?> items) {
            for (int i = 0; i < Math.max(wanted.size(), items.size()); i++)
                compareItem(place + "[" + i + "]", "", i, wanted, items, differences);
        } else if (!isSame(expected, found)) {
            differences.add(of(place, JsonValues.print(expected), JsonValues.print(found)));
        }
    }

    private static void compareItem(
            String place, String separator, int index, List<?> expected, List<?> found, List<String> differences) {
        if (index < expected.size() && index < found.size())
            compare(place, separator, expected.get(index), found.get(index), differences);
        else differences.add(of(place, show(expected, index), show(found, index)));
    }

    private static boolean isSame(@Nullable Object expected, @Nullable Object found) {
        return (expected instanceof Number wanted && found instanceof Number number)
                ? new BigDecimal(wanted.toString()).compareTo(new BigDecimal(number.toString())) == 0
                : Objects.equals(expected, found);
    }

    private static String show(Map<?, ?> fields, Object name) {
        return fields.containsKey(name) ? JsonValues.print(fields.get(name)) : NOTHING;
    }

    private static String show(List<?> items, int index) {
        return index < items.size() ? JsonValues.print(items.get(index)) : NOTHING;
    }

    /** With their breaks spelled out, since those are often all that differs. */
    private static List<String> lines(byte[] content) {
        return Stream.of(new String(content, UTF_8).split("(?<=\n)", -1))
                .filter(line -> !line.isEmpty())
                .map(line -> line.replace("\\", "\\\\").replace("\r", "\\r").replace("\n", "\\n"))
                .toList();
    }

    private static String cut(String line) {
        return line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line;
    }
}
