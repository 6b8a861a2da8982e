package dev.millrace.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts CSV into rows and cells, in UTF-8 and without making a string of any. FastCSV has no escape character, which
 * NiFi's default format needs, and Commons CSV is several times slower. A property test holds this to Commons CSV.
 */
final class Tokenizer implements Closeable {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);
    private static final byte[] SEPARATOR_HINT = "sep=".getBytes(UTF_8);
    /** In place of a position: the cell goes on beyond the window. */
    private static final int UNFINISHED = -1;
    /** In place of a position: what looked like a quoted cell is a plain one. */
    private static final int NOT_QUOTED = -2;

    private final LineBuffer input;
    private final Dialect dialect;
    private final byte[] separator;
    /** The separator if it is one byte; else a number that no byte has. */
    private final int separatorByte;

    private final byte[] quote;
    private final byte[] escape;
    private final byte[] comment;
    private final boolean skipsBlanks;
    /** The bytes that may mean something; all others are passed over in a tight loop. */
    private final boolean[] stops = new boolean[256];

    private final Row row;
    private byte[] bytes;
    private int position;
    private int limit;
    private long line = 1;
    private int innerLines;
    /** The bytes of the row's cells, or-ed together: negative if one is not ASCII. */
    private int rowBits;

    Tokenizer(LineBuffer input, Dialect configured) throws IOException {
        this.input = input;
        bytes = input.bytes();
        position = input.start();
        limit = input.limit();
        if (!input.isLast()) advance();
        if (isAt(position, BYTE_ORDER_MARK)) position += BYTE_ORDER_MARK.length;
        dialect = readSeparatorHint(configured);
        separator = dialect.separator().getBytes(UTF_8);
        separatorByte = separator.length == 1 ? separator[0] : Integer.MAX_VALUE;
        quote = dialect.quote().getBytes(UTF_8);
        escape = dialect.escape().equals(dialect.quote())
                ? new byte[0]
                : dialect.escape().getBytes(UTF_8);
        comment = dialect.comment().getBytes(UTF_8);
        skipsBlanks = dialect.blanks() != Dialect.Blanks.KEPT;
        for (byte[] mark : new byte[][] {separator, quote, escape, {'\n'}, {'\r'}}) {
            if (mark.length > 0) stops[mark[0] & 0xFF] = true;
        }
        row = new Row(dialect);
    }

    Dialect dialect() {
        return dialect;
    }

    /** The next row, which is one empty cell for an empty line; null at the end. */
    @Nullable
    Row next() throws IOException {
        while (true) {
            if (position == limit) {
                if (input.isLast()) return null;
                advance();
            } else if (isAt(position, comment)) {
                endLine(endOfLine(position));
            } else if (readRow()) {
                return row;
            } else {
                advance();
            }
        }
    }

    @Override
    public void close() throws IOException {
        input.close();
    }

    /** Excel takes a first line such as {@code sep=;} for the file's separator, and exports for Excel have one. */
    private Dialect readSeparatorHint(Dialect configured) {
        int hint = position + SEPARATOR_HINT.length;
        if (!isAt(position, SEPARATOR_HINT) || endOfLine(hint) != hint + 1) return configured;
        char hinted = (char) bytes[hint];
        if (Dialect.COMMON_SEPARATORS.indexOf(hinted) < 0) return configured;
        endLine(hint + 1);
        return configured.withSeparator(String.valueOf(hinted));
    }

    private boolean readRow() {
        row.reset(bytes, line);
        innerLines = 0;
        rowBits = 0;
        int at = position;
        while (true) {
            // Most cells start with no blank and run up to a separator, with nothing to interpret on the way.
            int stop = nextStop(at);
            if (stop < limit && bytes[stop] == separatorByte && (bytes[at] & 0xFF) > ' ') {
                row.add(at, stop, false);
                at = stop + 1;
                continue;
            }
            at = readCell(at);
            if (at == UNFINISHED || (at == limit && !input.isLast())) return false;
            if (at == limit || isLineBreak(bytes[at])) break;
            at += separator.length;
        }
        row.setAscii(rowBits >= 0);
        line += innerLines;
        endLine(at);
        return true;
    }

    /** Adds a cell to the row, and returns the position of the separator or line end after it. */
    private int readCell(int from) {
        int opening = skipsBlanks ? skipBlanks(from) : from;
        int end = isAt(opening, quote) ? readQuoted(opening + quote.length, opening > from) : NOT_QUOTED;
        return end == NOT_QUOTED ? readPlain(from) : end;
    }

    private int readPlain(int from) {
        boolean escaped = false;
        int at = nextStop(from);
        while (at < limit && !isAt(at, separator) && !isLineBreak(bytes[at])) {
            boolean isEscape = isEscape(at, from);
            escaped |= isEscape;
            at = nextStop(isEscape ? skipEscape(at) : at + 1);
        }
        row.add(from, at, false);
        if (escaped) unescape(from, at, false);
        return at;
    }

    private int readQuoted(int from, boolean afterBlanks) {
        int linesBefore = innerLines;
        boolean escaped = false;
        int at = nextStop(from);
        while (at < limit && !(isAt(at, quote) && !isAt(at + quote.length, quote))) {
            if (isAt(at, quote) || isEscape(at, from)) {
                escaped = true;
                at = isAt(at, quote) ? at + 2 * quote.length : skipEscape(at);
            } else {
                countLine(at++);
            }
            at = nextStop(at);
        }
        if (at == limit && !input.isLast()) return UNFINISHED;
        int end = at == limit ? limit : skipBlanks(at + quote.length);
        if (at == limit || !(end == limit || isAt(end, separator) || isLineBreak(bytes[end]))) {
            if (!afterBlanks) throw badQuote(at, escaped);
            innerLines = linesBefore;
            return NOT_QUOTED;
        }
        row.add(from, at, true);
        if (escaped) unescape(from, at, true);
        return end;
    }

    private BadDataException badQuote(int closing, boolean escaped) {
        char following = closing == limit ? '\n' : (char) bytes[closing + quote.length];
        if (Dialect.COMMON_SEPARATORS.indexOf(following) >= 0) return row.problem(dialect.adviceFor(following));
        String what = closing == limit ? " opens a quote that is never closed." : " goes on after its closing quote.";
        String hint = escaped && escape.length > 0
                ? " If " + dialect.escape()
                        + " is plain text in this file, set \"Escape Character\" to an empty string."
                : "";
        return row.problem("cell " + (row.size() + 1) + what
                + " Put quotes around the whole value, and double each quote inside it." + hint);
    }

    /** A Windows path such as {@code C:\temp\new} is text as it stands: escaped, it would start {@code C:\\}. */
    private boolean isEscape(int at, int cellStart) {
        if (!isAt(at, escape)) return false;
        boolean isPath = cellStart + 3 < limit
                && bytes[cellStart + 1] == ':'
                && bytes[cellStart + 2] == '\\'
                && Character.isLetter(bytes[cellStart])
                && (bytes[cellStart + 3] < 0 || Character.isLetterOrDigit(bytes[cellStart + 3]));
        return !(isPath && bytes[at] == '\\' && quote.length > 0);
    }

    private int skipEscape(int at) {
        int next = at + escape.length;
        if (next == limit) return limit;
        countLine(next);
        return next + Math.max(1, markLength(next));
    }

    /** The length of the separator, quote, escape or comment mark that is here; 0 if none is. */
    private int markLength(int at) {
        if (isAt(at, separator)) return separator.length;
        if (isAt(at, quote)) return quote.length;
        if (isAt(at, escape)) return escape.length;
        return isAt(at, comment) ? comment.length : 0;
    }

    private void unescape(int from, int to, boolean inQuotes) {
        var text = new byte[to - from];
        int length = 0;
        for (int at = from; at < to; ) {
            int count = 1;
            if (inQuotes && isAt(at, quote)) {
                at += quote.length;
                count = quote.length;
            } else if (isEscape(at, from) && at + escape.length < to) {
                int next = at + escape.length;
                int control = "nrtbf\n\r\t\b\f".indexOf(bytes[next]);
                if (markLength(next) > 0) {
                    at = next;
                    count = markLength(next);
                } else if (control >= 0) {
                    text[length++] = (byte) "\n\r\t\b\f".charAt(control % 5);
                    at = next + 1;
                    continue;
                }
            }
            System.arraycopy(bytes, at, text, length, count);
            length += count;
            at += count;
        }
        row.rewriteLast(text, length);
    }

    private int nextStop(int from) {
        int at = from;
        int bits = 0;
        for (; at < limit; at++) {
            bits |= bytes[at];
            if (stops[bytes[at] & 0xFF]) break;
        }
        rowBits |= bits;
        return at;
    }

    private int skipBlanks(int from) {
        int at = from;
        while (at < limit && (bytes[at] == ' ' || bytes[at] == '\t') && !isAt(at, separator)) at++;
        return at;
    }

    private boolean isAt(int at, byte[] mark) {
        int length = mark.length;
        return length > 0
                && length <= limit - at
                && bytes[at] == mark[0]
                && (length == 1 || Arrays.equals(bytes, at, at + length, mark, 0, length));
    }

    private int endOfLine(int from) {
        int at = from;
        while (at < limit && !isLineBreak(bytes[at])) at++;
        return at;
    }

    private void endLine(int at) {
        position = Math.min(limit, at + (isBeforeLineFeed(at) ? 2 : 1));
        line++;
    }

    private void countLine(int at) {
        if (isLineBreak(bytes[at]) && !isBeforeLineFeed(at)) innerLines++;
    }

    private boolean isBeforeLineFeed(int at) {
        return at + 1 < limit && bytes[at] == '\r' && bytes[at + 1] == '\n';
    }

    private static boolean isLineBreak(byte value) {
        return value == '\n' || value == '\r';
    }

    private void advance() throws IOException {
        input.advance(position, line);
        bytes = input.bytes();
        position = input.start();
        limit = input.limit();
    }
}
