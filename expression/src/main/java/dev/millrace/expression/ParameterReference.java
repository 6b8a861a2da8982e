package dev.millrace.expression;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * {@code #{name}} or {@code #{'name'}}.
 *
 * @param end the position after its closing brace
 */
record ParameterReference(String name, int end) {

    /** The reference whose opening brace is at the position, or null if the braces hold no name. */
    static @Nullable ParameterReference at(String text, int brace) {
        int close = text.indexOf('}', brace);
        if (close < 0) return null;
        String name = text.substring(brace + 1, close);
        if (isQuoted(name, "'") || isQuoted(name, "\"")) name = name.substring(1, name.length() - 1);
        return name.isEmpty() || name.contains("'") ? null : new ParameterReference(name, close + 1);
    }

    private static boolean isQuoted(String name, String quote) {
        return name.length() > 1 && name.startsWith(quote) && name.endsWith(quote);
    }

    /** Before a brace, each pair of hash signs stands for one, and an odd one out starts a reference. */
    static String substituteAll(String text, Function<String, @Nullable String> parameters) {
        var result = new StringBuilder();
        int copied = 0;
        for (int hash = text.indexOf("#{"); hash >= 0; hash = text.indexOf("#{", Math.max(hash + 1, copied))) {
            ParameterReference reference = at(text, hash + 1);
            if (reference == null) continue;
            int hashes = 1;
            while (hash - hashes >= copied && text.charAt(hash - hashes) == '#') hashes++;
            result.append(text, copied, hash + 1 - hashes).repeat('#', hashes / 2);
            copied = hash + 1;
            if (hashes % 2 == 1) {
                result.append(Objects.requireNonNullElse(parameters.apply(reference.name), ""));
                copied = reference.end;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }
}
