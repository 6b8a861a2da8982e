package dev.millrace.expression.path;

import dev.millrace.expression.Regex;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.ToIntBiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that cut, change and join text. */
final class TextFunctions {
    static final int MAX_PADDED_LENGTH = 16 << 20;

    private TextFunctions() {}

    static Term substring(Call call) {
        Call.Argument<Integer> start = call.whole(1);
        Call.Argument<Integer> end = call.whole(2);
        return call.mapValues((value, root, here) -> {
            String text = Texts.of(value);
            int from = position(start.get(root, here), text);
            int to = Math.min(position(end.get(root, here), text), text.length());
            return from < 0 || to <= from ? "" : text.substring(from, to);
        });
    }

    /** An index of -1 is the end of the text. The result is negative if there is no such position. */
    private static int position(@Nullable Integer index, String text) {
        if (index == null) return -1;
        return index < 0 ? text.length() + 1 + index : index;
    }

    static Term after(Call call, ToIntBiFunction<String, String> search) {
        return cut(call, (text, mark) -> {
            int index = search.applyAsInt(text, mark);
            return index < 0 ? null : text.substring(index + mark.length());
        });
    }

    static Term before(Call call, ToIntBiFunction<String, String> search) {
        return cut(call, (text, mark) -> {
            int index = search.applyAsInt(text, mark);
            return index < 0 ? null : text.substring(0, index);
        });
    }

    /** Where there is nothing to cut at, the value stays as it is. */
    private static Term cut(Call call, BiFunction<String, String, @Nullable String> cut) {
        Call.Argument<String> sought = call.text(1);
        return call.mapValues((value, root, here) -> {
            String mark = sought.get(root, here);
            String part = mark == null || mark.isEmpty() ? null : cut.apply(Texts.of(value), mark);
            return part == null ? value : part;
        });
    }

    static Term replace(Call call) {
        Call.Argument<String> sought = call.text(1);
        Call.Argument<String> replacement = call.text(2);
        return call.mapValues((value, root, here) -> {
            String from = sought.get(root, here);
            String to = replacement.get(root, here);
            return from == null || to == null ? value : Texts.of(value).replace(from, to);
        });
    }

    static Term replaceRegex(Call call) {
        Call.Argument<Regex> sought = call.regex(1);
        Call.Argument<String> replacement = call.text(2);
        return call.mapValues((value, root, here) -> {
            Regex regex = sought.get(root, here);
            String to = replacement.get(root, here);
            return regex == null || to == null ? value : regex.replace(Texts.of(value), to, Integer.MAX_VALUE);
        });
    }

    /** As in NiFi, null becomes empty text. */
    static Term change(Call call, UnaryOperator<String> change) {
        return call.mapValues("", (value, root, here) -> change.apply(Texts.of(value)));
    }

    static Term pad(Call call, BinaryOperator<String> attach) {
        Call.Argument<Integer> length = call.whole(1);
        Call.Argument<String> filler = call.prepared(2, text -> text.isEmpty() ? null : text);
        return call.mapPlaces((place, root, here) -> {
            Integer wanted = length.get(root, here);
            if (wanted == null) return "";
            if (wanted > MAX_PADDED_LENGTH) throw call.refuse(wanted, "a length of at most " + MAX_PADDED_LENGTH);
            if (place.value() == null) return null;
            String text = Texts.of(place.value());
            if (wanted <= text.length()) return text;
            String unit = Objects.requireNonNullElse(filler.get(root, here), "_");
            int missing = wanted - text.length();
            return attach.apply(
                    text, unit.repeat(Math.ceilDiv(missing, unit.length())).substring(0, missing));
        });
    }

    static Term concat(Call call) {
        List<Term> parts = call.terms();
        return (root, here) -> {
            var text = new StringBuilder();
            for (Term part : parts) {
                for (Place place : part.select(root, here)) text.append(Texts.of(place.value()));
            }
            return Place.computed(call.name(), text.toString());
        };
    }

    static Term join(Call call) {
        Call.Argument<String> separator = call.text(0);
        List<Term> parts = call.terms().subList(1, call.arguments().size());
        return (root, here) -> {
            var joined = new StringJoiner(Objects.requireNonNullElse(separator.get(root, here), ""));
            for (Term part : parts) {
                for (Place place : part.select(root, here)) addFlattened(place.value(), joined);
            }
            return Place.computed(call.name(), joined.toString());
        };
    }

    private static void addFlattened(@Nullable Object value, StringJoiner joined) {
        if (value instanceof List<?> list) list.forEach(element -> addFlattened(element, joined));
        else joined.add(Texts.of(value));
    }
}
