package dev.millrace.expression;

import dev.millrace.api.BadDataException;

/** Bounds that keep a mistaken expression or hostile data from exhausting the stack, the heap or a core. */
final class Limits {
    /** Expressions inside expressions. */
    static final int MAX_NESTING = 64;

    /** Functions that feed one another, those of enclosing expressions included. */
    static final int MAX_CALLS = 500;

    /** Characters in a result. */
    static final int MAX_LENGTH = 64 << 20;

    /** Digits in a number, and the size of its exponent. */
    static final int MAX_DIGITS = 1_000;

    /** Levels of {@code evaluateELString} inside one another. */
    static final int MAX_EVALUATION_DEPTH = 4;

    /** Calls of {@code evaluateELString} for one value. */
    static final int MAX_EVALUATIONS = 10_000;

    /** Characters that a regular expression may look at for one value, counting each time that it backtracks. */
    static final long MAX_REGEX_STEPS = 500_000_000;

    /** What a regular expression may look at, on average, for each character of the many lines of some content. */
    static final long REGEX_STEPS_PER_CHARACTER = 10_000;
    /** How often it may look at each character of content before that counts towards {@link #MAX_REGEX_STEPS}. */
    static final long REGEX_PASSES = 16;

    private Limits() {}

    static int checkLength(long length) {
        if (length > MAX_LENGTH) throw new TooLongException();
        return (int) length;
    }

    static final class TooLongException extends BadDataException {
        private static final long serialVersionUID = 1;

        TooLongException() {
            super("the result would be longer than the limit of 67,108,864 characters");
        }
    }
}
