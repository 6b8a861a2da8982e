package dev.millrace.expression;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression that gives up with a message where the JDK's would run for hours or overflow the stack. */
public final class Regex {
    private final Pattern pattern;

    public Regex(String text) {
        try {
            pattern = Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    Span.quote(text) + " is not a regular expression: " + e.getDescription(), e);
        }
    }

    public boolean matches(String text) {
        return run(text, input -> pattern.matcher(input).matches());
    }

    public boolean find(String text) {
        return run(text, input -> pattern.matcher(input).find());
    }

    String[] split(String text) {
        return run(text, pattern::split);
    }

    public String replace(String text, String replacement, int most) {
        return run(text, input -> {
            Matcher matcher = pattern.matcher(input);
            if (!matcher.find()) return text;
            var result = new StringBuilder();
            int done = 0;
            do {
                appendReplacement(matcher, result, replacement);
            } while (++done < most && matcher.find());
            return matcher.appendTail(result).toString();
        });
    }

    private static void appendReplacement(Matcher matcher, StringBuilder result, String replacement) {
        try {
            matcher.appendReplacement(result, replacement);
        } catch (IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "the replacement " + Span.quote(replacement) + " cannot be used (" + e.getMessage()
                            + "). Put a backslash before a dollar sign or backslash that stands for itself",
                    e);
        }
        Limits.checkLength(result.length());
    }

    private <T> T run(String text, Function<CharSequence, T> search) {
        try {
            return search.apply(new Metered(text));
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException(
                    "the text is too long for the pattern " + Span.quote(pattern.pattern())
                            + ". Repeat a character class, as in [ab]*, in place of a group, as in (a|b)*",
                    e);
        }
    }

    /** Counts what the matcher reads. */
    private final class Metered implements CharSequence {
        private final String text;
        private long steps;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++steps > Limits.MAX_REGEX_STEPS) {
                throw new IllegalArgumentException("the pattern " + Span.quote(pattern.pattern())
                        + " backtracks too much on this text. Avoid repeats inside or next to one another");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
