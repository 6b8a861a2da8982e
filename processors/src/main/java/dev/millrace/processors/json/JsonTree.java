package dev.millrace.processors.json;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.processors.content.JsonChecks;
import dev.millrace.records.ByteSink;
import dev.millrace.records.json.JsonScanner;
import dev.millrace.records.json.JsonText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns JSON into maps, lists, strings, booleans, numbers and nulls, and back. */
final class JsonTree {
    private JsonTree() {}

    /**
     * @param json one value that is known to be valid
     * @param numbers makes a number of its text
     */
    static @Nullable Object read(Bytes json, Function<String, Number> numbers) {
        JsonChecks.checkFitsAsTree(json.length());
        return read(new JsonScanner().reset(json.array(), json.offset(), json.offset() + json.length()), numbers);
    }

    /** @param numbers gives the text of a number */
    static Bytes print(@Nullable Object tree, Function<Number, String> numbers, int expectedSize) {
        var out = new ByteSink(expectedSize);
        print(tree, numbers, 0, out);
        return out.bytes();
    }

    /** A copy that shares no map or list with the tree. */
    static @Nullable Object copy(@Nullable Object tree) {
        if (tree instanceof Map<?, ?> object) {
            var copy = new LinkedHashMap<Object, @Nullable Object>();
            object.forEach((name, member) -> copy.put(name, copy(member)));
            return copy;
        }
        return tree instanceof List<?> array ? mapped(array, JsonTree::copy) : tree;
    }

    /** A new array, with what a function makes of each element. */
    static List<@Nullable Object> mapped(List<?> array, UnaryOperator<@Nullable Object> function) {
        var results = new ArrayList<@Nullable Object>(array.size());
        for (Object element : array) results.add(function.apply(element));
        return results;
    }

    private static @Nullable Object read(JsonScanner in, Function<String, Number> numbers) {
        int first = in.peek();
        if (first == '"') return in.string();
        if (first == '{') {
            var object = new LinkedHashMap<String, @Nullable Object>();
            for (boolean more = in.enter('}'); more; more = in.next('}')) object.put(in.key(), read(in, numbers));
            return object;
        }
        if (first == '[') {
            var array = new ArrayList<@Nullable Object>();
            for (boolean more = in.enter(']'); more; more = in.next(']')) array.add(read(in, numbers));
            return array;
        }
        int from = in.position();
        in.skipValue();
        return switch (first) {
            case 'n' -> null;
            case 't' -> true;
            case 'f' -> false;
            default -> numbers.apply(JsonScanner.token(in.bytes(), from, in.position()));
        };
    }

    private static void print(@Nullable Object value, Function<Number, String> numbers, int depth, ByteSink out) {
        if (depth >= JsonScanner.MAX_DEPTH) throw tooDeep();
        switch (value) {
            case null -> JsonText.ascii("null", out);
            case String text -> JsonText.quote(text, out);
            case Boolean truth -> JsonText.ascii(truth.toString(), out);
            case Double odd when !Double.isFinite(odd) -> JsonText.quote(odd.toString(), out);
            case Number number -> JsonText.ascii(numbers.apply(number), out);
            case Map<?, ?> object -> {
                out.write('{');
                int start = out.size();
                for (var member : object.entrySet()) {
                    if (out.size() > start) out.write(',');
                    JsonText.quote(String.valueOf(member.getKey()), out);
                    out.write(':');
                    print(member.getValue(), numbers, depth + 1, out);
                }
                out.write('}');
            }
            case Collection<?> array -> {
                out.write('[');
                int start = out.size();
                for (Object element : array) {
                    if (out.size() > start) out.write(',');
                    print(element, numbers, depth + 1, out);
                }
                out.write(']');
            }
            case Object[] array -> print(Arrays.asList(array), numbers, depth, out);
            default -> JsonText.quote(value.toString(), out);
        }
    }

    static BadDataException tooDeep() {
        return new BadDataException(
                "The result would be nested more than " + JsonScanner.MAX_DEPTH + " deep, which no step can read.");
    }
}
