package dev.millrace.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Functions that cut, search and build text. */
final class TextFunctions {
    private static final String DEFAULT_PADDING = "_";

    private TextFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "toString" -> call.gives(Kind.TEXT, call.text());
            case "toUpper" -> call.mapsText(null, (text, scope) -> text.toUpperCase(Locale.ROOT));
            case "toLower" -> call.mapsText(null, (text, scope) -> text.toLowerCase(Locale.ROOT));
            case "trim" -> call.mapsText(null, (text, scope) -> text.trim());
            case "length" -> call.maps(call.text(), Kind.NUMBER, 0L, (text, scope) -> (long) text.length());
            case "indexOf" -> position(call, String::indexOf);
            case "lastIndexOf" -> position(call, String::lastIndexOf);
            case "append" -> concatenate(call, call.text(), call.text(0));
            case "prepend" -> concatenate(call, call.text(0), call.text());
            case "substring" -> substring(call);
            case "substringBefore" -> cut(call, (text, mark) -> before(text, mark.isEmpty() ? -1 : text.indexOf(mark)));
            case "substringBeforeLast" -> cut(call, (text, mark) -> before(text, text.lastIndexOf(mark)));
            case "substringAfter" -> cut(call, (text, mark) -> after(text, text.indexOf(mark), mark));
            case "substringAfterLast" ->
                cut(call, (text, mark) -> after(text, mark.isEmpty() ? -1 : text.lastIndexOf(mark), mark));
            case "replaceNull" -> fallBack(call, text -> false);
            case "replaceEmpty" -> fallBack(call, String::isBlank);
            case "replace" -> replace(call);
            case "replaceFirst" -> replaceMatches(call, 1);
            case "replaceAll" -> replaceMatches(call, Integer.MAX_VALUE);
            case "replaceByPattern" -> replaceByPattern(call);
            case "padLeft" -> pad(call, (text, padding) -> padding + text);
            case "padRight" -> pad(call, (text, padding) -> text + padding);
            case "repeat" -> repeat(call);
            case "evaluateELString" -> evaluate(call);
            default -> null;
        };
    }

    private static Node position(Call call, ToIntBiFunction<String, String> search) {
        Eval<String> sought = call.text(0);
        return call.maps(
                call.text(), Kind.NUMBER, -1L, (text, scope) -> (long) search.applyAsInt(text, sought.require(scope)));
    }

    private static Node concatenate(Call call, Eval<String> first, Eval<String> second) {
        return call.gives(Kind.TEXT, scope -> first.getOr(scope, "").concat(second.getOr(scope, "")));
    }

    private static Node substring(Call call) {
        Eval<Integer> from = call.integer(0);
        Eval<Integer> to = call.has(1) ? call.integer(1) : null;
        return call.mapsText("", (text, scope) -> {
            int start = from.require(scope);
            int end = to == null ? text.length() : to.require(scope);
            return start < 0 || start > end || end > text.length() ? "" : text.substring(start, end);
        });
    }

    private static Node cut(Call call, BinaryOperator<String> cut) {
        Eval<String> mark = call.text(0);
        return call.mapsText("", (text, scope) -> cut.apply(text, mark.getOr(scope, "")));
    }

    private static String before(String text, int index) {
        return index < 0 ? text : text.substring(0, index);
    }

    private static String after(String text, int index, String mark) {
        return index < 0 ? text : text.substring(index + mark.length());
    }

    private static Node fallBack(Call call, Predicate<String> unwanted) {
        Eval<String> subject = call.text();
        Eval<String> fallback = call.text(0);
        return call.gives(Kind.TEXT, scope -> {
            String text = subject.get(scope);
            return text == null || unwanted.test(text) ? fallback.get(scope) : text;
        });
    }

    private static Node replace(Call call) {
        Eval<String> search = call.text(0);
        Eval<String> replacement = call.text(1);
        return call.mapsText(null, (text, scope) -> {
            String from = search.require(scope);
            String to = replacement.require(scope);
            if ((text.length() + 1L) * to.length() <= Limits.MAX_LENGTH) return text.replace(from, to);
            // Slower, but stops at the limit.
            return new Regex(Pattern.quote(from)).replace(text, Matcher.quoteReplacement(to), Integer.MAX_VALUE);
        });
    }

    private static Node replaceMatches(Call call, int most) {
        Eval<Regex> regex = call.prepared(0, Regex::new);
        Eval<String> replacement = call.text(1);
        return call.mapsText(
                null, (text, scope) -> regex.require(scope).replace(text, replacement.require(scope), most));
    }

    private record Mapping(Regex pattern, String replacement) {}

    private static Node replaceByPattern(Call call) {
        Eval<List<Mapping>> mappings = call.prepared(0, TextFunctions::mappings);
        return call.mapsText(null, (text, scope) -> {
            for (Mapping mapping : mappings.getOr(scope, List.of())) {
                if (mapping.pattern().matches(text)) return mapping.replacement();
            }
            return text;
        });
    }

    private static List<Mapping> mappings(String list) {
        var mappings = new ArrayList<Mapping>();
        for (String entry : list.split(",")) {
            if (entry.isBlank()) continue;
            String[] sides = entry.trim().split(":", 2);
            if (sides.length < 2) {
                throw new IllegalArgumentException(Span.quote(entry) + " is not of the form pattern:replacement");
            }
            if (!sides[0].isBlank() && !sides[1].isBlank()) mappings.add(new Mapping(new Regex(sides[0]), sides[1]));
        }
        return mappings;
    }

    private static Node pad(Call call, BinaryOperator<String> attach) {
        Eval<Integer> width = call.integer(0);
        Eval<String> filler = call.has(1) ? call.text(1) : scope -> DEFAULT_PADDING;
        return call.mapsText(null, (text, scope) -> {
            int wanted = width.getOr(scope, 0);
            if (wanted <= text.length()) return text;
            int missing = Limits.checkLength(wanted) - text.length();
            String given = filler.getOr(scope, "");
            String unit = given.isEmpty() ? DEFAULT_PADDING : given;
            return attach.apply(
                    text, unit.repeat(Math.ceilDiv(missing, unit.length())).substring(0, missing));
        });
    }

    /** With two counts, the number of repeats is chosen at random between them. */
    private static Node repeat(Call call) {
        Eval<String> subject = call.text();
        Eval<Integer> least = call.integer(0);
        Eval<Integer> most = call.has(1) ? call.integer(1) : null;
        return call.gives(Kind.TEXT, most == null ? Variability.CONSTANT : Variability.VARYING, scope -> {
            String text = subject.get(scope);
            if (text == null) return "";
            int from = least.require(scope);
            int to = most == null ? from : most.require(scope);
            if (from < 1 || from > to) {
                throw new IllegalArgumentException("the count must be at least 1, and no more than a second count");
            }
            int count = from + ThreadLocalRandom.current().nextInt(to - from + 1);
            Limits.checkLength((long) text.length() * count);
            return text.repeat(count);
        });
    }

    /** The text may come from anywhere, so it is not shown the flow's parameters. */
    private static Node evaluate(Call call) {
        var compiler = new Compiler(call.environment().withParameters(name -> null));
        var templates = new RecentResults<>(text -> compiler.template(text, TemplateParser.value(new Cursor(text))));
        Eval<String> subject = call.text();
        return call.gives(Kind.TEXT, Variability.VARYING, scope -> {
            String text = subject.get(scope);
            return text == null ? null : scope.evaluateNested(templates.apply(text));
        });
    }
}
