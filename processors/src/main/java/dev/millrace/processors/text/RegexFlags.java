package dev.millrace.processors.text;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.util.regex.Pattern;

/**
 * How ExtractText reads its regular expressions. Most of these can also be switched on inside one.
 *
 * @param canonical Whether a letter with an accent equals the letter followed by a combining accent.
 * @param ignoreCase Whether ASCII letters match in either case: {@code (?i)}.
 * @param comments Whether spaces are ignored, and {@code #} starts a comment: {@code (?x)}.
 * @param dotAll Whether a dot matches a line break too: {@code (?s)}.
 * @param literal Whether every character stands for itself.
 * @param multiline Whether {@code ^} and {@code $} match at each line's start and end: {@code (?m)}.
 * @param unicodeCase Whether ignoring case extends to all letters: {@code (?u)}.
 * @param unicodeClasses Whether classes such as {@code \w} extend beyond ASCII: {@code (?U)}.
 * @param unixLines Whether only LF ends a line: {@code (?d)}.
 */
public record RegexFlags(
        @Property("Enable Canonical Equivalence") @Default("false")
        boolean canonical,

        @Property("Enable Case-insensitive Matching") @Default("false")
        boolean ignoreCase,

        @Property("Permit Whitespace and Comments in Pattern") @Default("false")
        boolean comments,

        @Property("Enable DOTALL Mode") @Default("false") boolean dotAll,

        @Property("Enable Literal Parsing of the Pattern") @Default("false")
        boolean literal,

        @Property("Enable Multiline Mode") @Default("false") boolean multiline,

        @Property("Enable Unicode-aware Case Folding") @Default("false")
        boolean unicodeCase,

        @Property("Enable Unicode Predefined Character Classes") @Default("false")
        boolean unicodeClasses,

        @Property("Enable Unix Lines Mode") @Default("false")
        boolean unixLines) {

    int bits() {
        return (canonical ? Pattern.CANON_EQ : 0)
                | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                | (comments ? Pattern.COMMENTS : 0)
                | (dotAll ? Pattern.DOTALL : 0)
                | (literal ? Pattern.LITERAL : 0)
                | (multiline ? Pattern.MULTILINE : 0)
                | (unicodeCase ? Pattern.UNICODE_CASE : 0)
                | (unicodeClasses ? Pattern.UNICODE_CHARACTER_CLASS : 0)
                | (unixLines ? Pattern.UNIX_LINES : 0);
    }
}
