package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions whose faults are bad data. */
final class Regexes {
    private Regexes() {}

    static Pattern compile(String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw new BadDataException(
                    "%s is not a regular expression: %s. Put a backslash before a sign that stands for itself."
                            .formatted(Texts.quoted(regex), e.getDescription()),
                    e);
        }
    }

    static <T> T run(Pattern pattern, String text, Function<Matcher, T> work) {
        try {
            return work.apply(pattern.matcher(text));
        } catch (StackOverflowError e) {
            throw new BadDataException(
                    "the regular expression %s repeats a group too often on %d characters. Use a class, such as [ab]*."
                            .formatted(Texts.quoted(pattern.pattern()), text.length()));
        }
    }
}
