package dev.millrace.expression;

import dev.millrace.api.SyntaxException;

/** A stretch of a property's text, for messages. */
record Span(String source, int start, int end) {
    private static final int QUOTED_LENGTH = 100;

    static Span of(String source) {
        return new Span(source, 0, source.length());
    }

    /** A value in quotation marks, cut short if it is long. */
    static String quote(String value) {
        return '"' + shorten(value) + '"';
    }

    private static String shorten(String value) {
        return value.length() <= QUOTED_LENGTH ? value : value.substring(0, QUOTED_LENGTH) + "...";
    }

    String text() {
        return source.substring(start, end);
    }

    /** Such as {@code toDate('yyyy') at column 8 of "${year:toDate('yyyy')}"}. */
    String describe() {
        int lineStart = source.lastIndexOf('\n', start - 1) + 1;
        int lineEnd = source.indexOf('\n', start);
        String line = source.substring(lineStart, lineEnd < 0 ? source.length() : lineEnd);
        return shorten(text()) + " at column " + (start - lineStart + 1) + " of " + quote(line);
    }

    SyntaxException error(String problem, String advice) {
        return new SyntaxException(problem, source, start, end - start, advice);
    }
}
