package dev.millrace.processors.json;

import dev.millrace.api.BadDataException;
import dev.millrace.records.json.JsonScanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the objects and arrays that the keys of one document spell: the reverse of {@link Flattener}. */
final class Unflattener {
    /** How many nulls may fill the gaps that indexes leave. */
    private static final int MAX_GAPS = 1_000_000;

    private static final int LONGEST_INDEX = 9;

    private final boolean dots;
    private final char separator;
    private long gaps;

    Unflattener(FlattenJson.Mode mode, char separator) {
        this.dots = mode == FlattenJson.Mode.DOTS;
        this.separator = separator;
    }

    @Nullable
    Object unflatten(@Nullable Object value) {
        if (value instanceof List<?> array) return JsonTree.mapped(array, this::unflatten);
        if (!(value instanceof Map<?, ?> object) || object.isEmpty()) return value;
        Object root = null;
        for (var member : object.entrySet()) {
            String key = (String) member.getKey();
            Object leaf = member.getValue();
            root = place(root, steps(key), leaf instanceof List ? unflatten(leaf) : leaf, key);
        }
        return root;
    }

    /** Gives what stands in place of {@code present} once the value has been put below it. */
    @SuppressWarnings("unchecked")
    private @Nullable Object place(@Nullable Object present, List<Object> steps, @Nullable Object value, String key) {
        if (steps.isEmpty()) {
            if (present != null) throw clash(key);
            return value;
        }
        List<Object> rest = steps.subList(1, steps.size());
        if (steps.getFirst() instanceof Integer index) {
            if (present != null && !(present instanceof List)) throw clash(key);
            var array = present == null ? new ArrayList<@Nullable Object>() : (List<@Nullable Object>) present;
            extend(array, index, key);
            array.set(index, place(array.get(index), rest, value, key));
            return array;
        }
        if (present != null && !(present instanceof Map)) throw clash(key);
        var object = present == null
                ? new LinkedHashMap<Object, @Nullable Object>()
                : (Map<Object, @Nullable Object>) present;
        object.put(steps.getFirst(), place(object.get(steps.getFirst()), rest, value, key));
        return object;
    }

    private void extend(List<@Nullable Object> array, int index, String key) {
        gaps += Math.max(0, index - array.size());
        if (gaps > MAX_GAPS) {
            throw new BadDataException(
                    "The index in the key \"" + key + "\" is far beyond its array's other elements. Correct it.");
        }
        while (array.size() <= index) array.add(null);
    }

    /** A {@code String} for each name, and an {@code Integer} for each index. */
    private List<Object> steps(String key) {
        var steps = new ArrayList<Object>();
        for (int at = 0; at < key.length(); ) {
            int quotedEnd = key.startsWith("[\"", at) ? key.indexOf("\"]", at + 2) : -1;
            int end = quotedEnd >= 0 ? quotedEnd + 2 : endOfStep(key, at);
            if (quotedEnd >= 0) steps.add(key.substring(at + 2, quotedEnd));
            else if (end > at) steps.add(step(key.substring(at, end), dots || key.startsWith("[", at - 1)));
            if (steps.size() >= JsonScanner.MAX_DEPTH) throw JsonTree.tooDeep();
            at = Math.max(end, at + 1);
        }
        return steps.isEmpty() ? List.of(key) : steps;
    }

    private int endOfStep(String key, int from) {
        int at = from;
        while (at < key.length() && key.charAt(at) != separator && (dots || "[]".indexOf(key.charAt(at)) < 0)) at++;
        return at;
    }

    private static Object step(String text, boolean mayBeIndex) {
        boolean isIndex =
                mayBeIndex && text.length() <= LONGEST_INDEX && text.chars().allMatch(c -> c >= '0' && c <= '9');
        return isIndex ? Integer.valueOf(text) : text;
    }

    private static BadDataException clash(String key) {
        return new BadDataException(
                "The key \"" + key + "\" leads to a place that another key has filled. Rename one of them.");
    }
}
