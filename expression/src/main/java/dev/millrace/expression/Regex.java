package dev.millrace.expression;

import dev.millrace.api.BadDataException;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** A regular expression that gives up with a message where the JDK's would run for hours or overflow the stack. */
public final class Regex {
    private final Pattern pattern;

    public Regex(String text) {
        this(text, 0);
    }

    /** With the flags of {@link Pattern}. */
    public Regex(String text, int flags) {
        try {
            pattern = Pattern.compile(text, flags);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    Span.quote(text) + " is not a regular expression: " + e.getDescription(), e);
        }
    }

    /** Makes it a type that a setting can have. */
    public static Regex parse(String text) {
        return new Regex(text);
    }

    public int groupCount() {
        return pattern.matcher("").groupCount();
    }

    /** The number of each named group. */
    public Map<String, Integer> namedGroups() {
        return pattern.namedGroups();
    }

    public Search newSearch() {
        return new Search();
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
            throw tooLong(e);
        }
    }

    private IllegalArgumentException tooLong(StackOverflowError cause) {
        return new IllegalArgumentException(
                "the text is too long for the pattern " + Span.quote(pattern.pattern())
                        + ". Repeat a character class, as in [ab]*, in place of a group, as in (a|b)*",
                cause);
    }

    /**
     * Searches content, as one text or line by line. The lines share one allowance, so that many slow ones cannot add up
     * to hours; past it a search throws {@link BadDataException}. For one thread.
     */
    public final class Search {
        private final Metered input = new Metered("");
        private final Matcher matcher = pattern.matcher(input);

        /** Starts on another text. */
        public Search in(String text) {
            input.moveTo(text);
            matcher.reset();
            return this;
        }

        /** Moves to the next match, if there is one. */
        public boolean find() {
            return attempt(false);
        }

        public boolean matchesAll() {
            return attempt(true);
        }

        /** The current match, until the next search. */
        public MatchResult match() {
            return matcher;
        }

        private boolean attempt(boolean whole) {
            try {
                return whole ? matcher.matches() : matcher.find();
            } catch (StackOverflowError e) {
                throw givenUp(tooLong(e));
            } catch (IllegalArgumentException e) {
                throw givenUp(e);
            }
        }

        private static BadDataException givenUp(IllegalArgumentException cause) {
            return new BadDataException("The search was given up: " + cause.getMessage() + ".", cause);
        }
    }

    /** Counts what the matcher reads. */
    private final class Metered implements CharSequence {
        private String text;
        private long steps;

        Metered(String text) {
            this.text = text;
        }

        /** Each text earns back steps, and a long one has room for several passes on top of the limit. */
        void moveTo(String next) {
            text = next;
            long earned = Limits.REGEX_STEPS_PER_CHARACTER * next.length();
            steps = Math.max(steps - earned, -Limits.REGEX_PASSES * next.length());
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
