package dev.millrace.records.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.records.Utf8;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The cells of the row that a {@link Tokenizer} is at, as positions in its bytes. The next row overwrites it. */
public final class Row {
    static final int MAX_CELLS = 100_000;

    private final boolean trimsQuoted;
    private final boolean trimsPlain;
    private final byte[] nullText;

    private byte[] bytes = {};
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private boolean[] quoted = new boolean[16];
    /** The text of the cells whose bytes hold escapes. */
    private @Nullable String[] unescaped = new String[16];

    private int size;
    private long line;
    private boolean ascii;

    Row(Dialect dialect) {
        trimsQuoted = dialect.blanks() == Dialect.Blanks.TRIMMED;
        trimsPlain = dialect.blanks() != Dialect.Blanks.KEPT;
        nullText = dialect.nullText().getBytes(UTF_8);
    }

    /** The line on which it starts, from 1. */
    public long line() {
        return line;
    }

    public int size() {
        return size;
    }

    /** The cell's text: empty beyond the last cell, and null if it is the dialect's text for null. */
    public @Nullable String value(int cell) {
        return isNullText(cell) ? null : text(cell);
    }

    String text(int cell) {
        if (cell >= size) return "";
        String text = unescaped[cell];
        return text != null ? text : decode(bytes, starts[cell], ends[cell]);
    }

    boolean isEmpty(int cell) {
        return cell >= size || starts[cell] == ends[cell];
    }

    boolean isNullText(int cell) {
        return nullText.length > 0
                && cell < size
                && Arrays.equals(bytes, starts[cell], ends[cell], nullText, 0, nullText.length);
    }

    boolean isQuoted(int cell) {
        return quoted[cell];
    }

    /** Whether it holds nothing but separators and white space, as a spreadsheet's empty row does. */
    boolean isBlank() {
        for (int cell = 0; cell < size; cell++) {
            if (quoted[cell]) return false;
            for (int at = starts[cell]; at < ends[cell]; at++) {
                if (!isBlank(bytes[at])) return false;
            }
        }
        return true;
    }

    /** Whether the cell's text is just its bytes, and those are known to be ASCII. */
    boolean isPlainAscii(int cell) {
        return ascii && unescaped[cell] == null;
    }

    void setAscii(boolean all) {
        ascii = all;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return ends[cell];
    }

    void reset(byte[] source, long firstLine) {
        bytes = source;
        line = firstLine;
        size = 0;
    }

    void add(int from, int to, boolean inQuotes) {
        if (size == starts.length) grow();
        int start = from;
        int end = to;
        if (inQuotes ? trimsQuoted : trimsPlain) {
            while (start < end && isBlank(bytes[start])) start++;
            while (start < end && isBlank(bytes[end - 1])) end--;
        }
        starts[size] = start;
        ends[size] = end;
        quoted[size] = inQuotes;
        unescaped[size++] = null;
    }

    /** Gives the cell that was added last a text other than its bytes. */
    void rewriteLast(byte[] text, int length) {
        int cell = size - 1;
        String decoded = decode(text, 0, length);
        if (quoted[cell] ? trimsQuoted : trimsPlain) decoded = decoded.trim();
        if (decoded.isEmpty()) ends[cell] = starts[cell];
        unescaped[cell] = decoded;
    }

    /** The error for something that is wrong in this row. */
    public BadDataException problem(String what) {
        return new BadDataException(place() + ": " + what);
    }

    String place() {
        return String.format(Locale.ROOT, "line %,d", line);
    }

    private String decode(byte[] source, int from, int to) {
        String text = Utf8.decode(source, from, to - from);
        if (text != null) return text;
        throw problem("the text is not valid UTF-8. Set \"Character Set\" to the file's encoding;"
                + " Excel saves windows-1252, or UTF-16 for \"Unicode Text\".");
    }

    private static boolean isBlank(byte value) {
        return value >= 0 && value <= ' ';
    }

    private void grow() {
        if (size >= MAX_CELLS) throw problem("the row has more than the limit of 100,000 cells.");
        int capacity = Math.min(size * 2, MAX_CELLS);
        starts = Arrays.copyOf(starts, capacity);
        ends = Arrays.copyOf(ends, capacity);
        quoted = Arrays.copyOf(quoted, capacity);
        unescaped = Arrays.copyOf(unescaped, capacity);
    }
}
