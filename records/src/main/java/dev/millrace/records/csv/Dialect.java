package dev.millrace.records.csv;

import org.jspecify.annotations.Nullable;

/**
 * The punctuation of one kind of CSV. A mark that it does not have is empty.
 *
 * @param nullText the cell that stands for null
 * @param blanks what becomes of white space around a value
 * @param keepsEmptyLines whether, in a file of one column, an empty line is a row
 */
public record Dialect(
        String separator,
        String quote,
        String escape,
        String comment,
        String nullText,
        Blanks blanks,
        boolean keepsEmptyLines) {
    public enum Blanks {
        KEPT,
        /** Dropped, unless they are between the quotes. */
        OUTSIDE_QUOTES,
        TRIMMED
    }

    /** The separators that a file read with the wrong one is likely to have. */
    static final String COMMON_SEPARATORS = ",;\t|";

    Dialect withSeparator(String other) {
        return new Dialect(other, quote, escape, comment, nullText, blanks, keepsEmptyLines);
    }

    Dialect withEscape(String other) {
        return new Dialect(separator, quote, other, comment, nullText, blanks, keepsEmptyLines);
    }

    Dialect withNullText(String other) {
        return new Dialect(separator, quote, escape, comment, other, blanks, keepsEmptyLines);
    }

    /** What to tell someone whose file seems to have another separator than this dialect's. */
    String adviceFor(char likelySeparator) {
        return "the values seem to be separated by %s, not %s. Set \"Value Separator\" to %s, with \"CSV Format\" custom."
                .formatted(
                        show(String.valueOf(likelySeparator)), show(separator), show(String.valueOf(likelySeparator)));
    }

    /** A mark as Commons CSV takes it. */
    static @Nullable Character character(String mark) {
        return mark.isEmpty() ? null : mark.charAt(0);
    }

    private static String show(String mark) {
        return '"' + mark.replace("\t", "\\t") + '"';
    }
}
