package dev.millrace.expression;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions of text that is a delimited list. */
final class ListFunctions {
    private ListFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "unique" -> rewrite(call, items -> List.copyOf(new LinkedHashSet<>(items)));
            case "compactDelimitedList" ->
                rewrite(
                        call,
                        items -> items.stream().filter(item -> !item.isEmpty()).toList());
            case "trimDelimitedList" -> rewrite(call, ListFunctions::withoutEmptyEnds);
            case "getDelimitedField" -> field(call);
            default -> null;
        };
    }

    private static Node rewrite(Call call, UnaryOperator<List<String>> change) {
        Eval<String> separator = call.text(0);
        return call.mapsText("", (text, scope) -> {
            String delimiter = separator.getOr(scope, "");
            if (delimiter.isEmpty()) return text;
            return String.join(delimiter, change.apply(Arrays.asList(text.split(Pattern.quote(delimiter), -1))));
        });
    }

    private static List<String> withoutEmptyEnds(List<String> items) {
        int start = 0;
        int end = items.size();
        while (start < end && items.get(start).isEmpty()) start++;
        while (start < end && items.get(end - 1).isEmpty()) end--;
        return items.subList(start, end);
    }

    private static Node field(Call call) {
        Eval<Integer> number = call.integer(0);
        Eval<Character> delimiter = call.prepared(1, ListFunctions::character, ',');
        Eval<Character> quote = call.prepared(2, ListFunctions::character, '"');
        Eval<Character> escape = call.prepared(3, ListFunctions::character, '\\');
        Eval<Boolean> strip = call.has(4) ? call.argument(4).asBoolean() : scope -> false;
        return call.mapsText("", (text, scope) -> {
            if (text.isEmpty()) return "";
            var dialect = new Dialect(delimiter.require(scope), quote.require(scope), escape.require(scope));
            return dialect.field(text, number.require(scope), strip.holds(scope));
        });
    }

    private static char character(String text) {
        if (text.length() != 1) throw new IllegalArgumentException(Span.quote(text) + " is not a single character");
        return text.charAt(0);
    }

    private record Dialect(char delimiter, char quote, char escape) {
        Dialect {
            if (delimiter == quote || delimiter == escape || quote == escape) {
                throw new IllegalArgumentException("the delimiter, quote and escape characters must all differ");
            }
        }

        /** Fields count from 1. Stripping removes the quotes and escapes that have a meaning. */
        String field(String line, int wanted, boolean strip) {
            var field = new StringBuilder();
            boolean inQuotes = false;
            boolean escaped = false;
            for (int i = 0, current = 1; i < line.length() && current <= wanted; i++) {
                char c = line.charAt(i);
                boolean markup = !escaped && (c == quote || c == escape);
                if (markup && c == quote) inQuotes = !inQuotes;
                if (c == delimiter && !escaped && !inQuotes) current++;
                else if (current == wanted && !(strip && markup)) field.append(c);
                escaped = markup && c == escape;
            }
            return field.toString();
        }
    }
}
