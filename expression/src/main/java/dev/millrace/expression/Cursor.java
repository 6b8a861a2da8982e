package dev.millrace.expression;

import dev.millrace.api.SyntaxException;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A position in text that is being parsed. The text may be derived from the property's, as the inside of a quoted string
 * and a parameter's value are; spans always refer to what the user wrote.
 */
final class Cursor {
    private final String source;
    private final String text;
    private final @Nullable IntUnaryOperator origin;
    private int position;
    private int nesting;

    Cursor(String source) {
        this(source, source, null, 0);
    }

    private Cursor(String source, String text, @Nullable IntUnaryOperator origin, int nesting) {
        this.source = source;
        this.text = text;
        this.origin = origin;
        this.nesting = nesting;
    }

    /** A cursor in derived text, given where in this text each of its positions comes from. */
    Cursor derive(String derived, IntUnaryOperator positions) {
        return new Cursor(source, derived, index -> inSource(positions.applyAsInt(index)), nesting);
    }

    String text() {
        return text;
    }

    int position() {
        return position;
    }

    void moveTo(int index) {
        position = index;
    }

    boolean atEnd() {
        return position >= text.length();
    }

    /** The current character, or 0 at the end. */
    char peek() {
        return atEnd() ? 0 : text.charAt(position);
    }

    char next() {
        return text.charAt(position++);
    }

    boolean lookingAt(String prefix) {
        return text.startsWith(prefix, position);
    }

    /** Skips white space and comments. */
    void skipBlanks() {
        while (true) {
            if (" \t\r\n".indexOf(peek()) >= 0) {
                position++;
            } else if (peek() == '#' && !lookingAt("#{")) {
                int lineEnd = text.indexOf('\n', position);
                position = lineEnd < 0 ? text.length() : lineEnd;
            } else {
                return;
            }
        }
    }

    /** Takes the character if it comes next, after any blanks. */
    boolean accept(char expected) {
        skipBlanks();
        if (peek() != expected) return false;
        position++;
        return true;
    }

    void enter() {
        if (++nesting > Limits.MAX_NESTING) {
            throw span(position, position + 1)
                    .error(
                            "expressions are nested more than " + Limits.MAX_NESTING + " deep",
                            "Divide the work between several attributes.");
        }
    }

    void leave() {
        nesting--;
    }

    Span spanFrom(int start) {
        return span(start, position);
    }

    Span span(int start, int end) {
        return new Span(source, inSource(start), inSource(Math.min(end, text.length())));
    }

    SyntaxException expected(String what, String advice) {
        String found =
                atEnd() ? "the text ends" : "found " + Span.quote(Character.toString(text.codePointAt(position)));
        return span(position, position + 1).error("expected " + what + ", but " + found, advice);
    }

    private int inSource(int index) {
        return origin == null ? index : origin.applyAsInt(index);
    }
}
