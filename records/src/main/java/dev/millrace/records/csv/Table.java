package dev.millrace.records.csv;

import dev.millrace.api.BadDataException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file that hold data. It refuses a file whose shape shows that it is being misread. */
public final class Table implements Closeable {
    private static final String TITLE_ADVICE =
            " If the file starts with a title, remove that, or set \"Comment Marker\" to its first character.";

    private final Tokenizer tokenizer;
    private @Nullable Row ahead;
    /** The most cells that a row may fill. */
    private int width = Row.MAX_CELLS;

    private int unnamed;
    private boolean hasHeader;
    private boolean hasRows;

    private Table(Tokenizer tokenizer) {
        this.tokenizer = tokenizer;
    }

    public static Table open(InputStream in, Charset charset, Dialect dialect) throws IOException {
        return open(new LineBuffer(in, charset, LineBuffer.USUAL_CAPACITY), dialect);
    }

    static Table open(LineBuffer text, Dialect dialect) throws IOException {
        try {
            return new Table(new Tokenizer(text, dialect));
        } catch (IOException | RuntimeException e) {
            text.close();
            throw e;
        }
    }

    /** Takes the first row for the names of the columns; none if the file is empty. A repeated name gets a number. */
    List<String> readHeader(boolean allowsDuplicates) throws IOException {
        Row row = firstRow();
        if (row == null) return List.of();
        var names = new ArrayList<String>();
        for (int i = 0; i < row.size(); i++)
            names.add(row.isQuoted(i) ? row.text(i) : row.text(i).strip());
        while (names.size() > 1 && names.getLast().isEmpty()) names.removeLast();
        String place = row.place();
        int separator = otherSeparator(row);
        hasHeader = true;
        unnamed = Collections.frequency(names, "");
        width = names.size();
        ahead = nextFilled();
        if (separator >= 0 && (ahead == null || ahead.text(0).indexOf(separator) >= 0)) {
            throw new BadDataException(place + ": " + tokenizer.dialect().adviceFor((char) separator)
                    + " If the file has one column, put its name in quotes.");
        }
        return distinct(names, allowsDuplicates, place);
    }

    /** As {@link #readHeader}, where every column is to be a field: several with no name are a sign of a title. */
    public List<String> readFieldNames(boolean allowsDuplicates) throws IOException {
        List<String> names = readHeader(allowsDuplicates);
        if (unnamed > 1) {
            throw new BadDataException(unnamed + " columns of the header have no name. Name them." + TITLE_ADVICE);
        }
        return names;
    }

    /** For a file whose columns are taken in order: its first row sets how many there may be beyond the fields. */
    void takeInOrder(int fields, boolean skipsHeader) throws IOException {
        Row first = firstRow();
        if (first == null) return;
        int separator = fields > 1 ? otherSeparator(first) : -1;
        if (separator >= 0) throw first.problem(tokenizer.dialect().adviceFor((char) separator));
        width = Math.max(fields, first.size());
        hasHeader = skipsHeader;
        ahead = skipsHeader ? null : first;
    }

    /** Null at the end. */
    public @Nullable Row next() throws IOException {
        Row row = ahead != null ? ahead : nextFilled();
        ahead = null;
        if (row != null && row.size() > width) checkSpareCells(row);
        hasRows = true;
        return row;
    }

    @Override
    public void close() throws IOException {
        tokenizer.close();
    }

    private @Nullable Row firstRow() throws IOException {
        Row row = nextFilled();
        if (row == null) return null;
        String first = row.text(0);
        if (first.length() > 1 && first.chars().filter(c -> c == 0).count() >= first.length() / 2) {
            throw row.problem("the text seems to be UTF-16. Set \"Character Set\" to UTF-16LE or UTF-16BE.");
        }
        if (first.startsWith("\u00EF\u00BB\u00BF")) {
            throw row.problem("the text starts with UTF-8's byte order mark. Set \"Character Set\" to UTF-8.");
        }
        return row;
    }

    private @Nullable Row nextFilled() throws IOException {
        boolean keepsBlank = width == 1 && tokenizer.dialect().keepsEmptyLines();
        Row row = tokenizer.next();
        while (row != null && !keepsBlank && row.isBlank()) row = tokenizer.next();
        return row;
    }

    /** The usual separator that a row of one plain cell holds, or -1. */
    private int otherSeparator(Row row) {
        if (row.size() > 1 || row.isQuoted(0)) return -1;
        return row.text(0)
                .strip()
                .chars()
                .filter(c -> Dialect.COMMON_SEPARATORS.indexOf(c) >= 0
                        && tokenizer.dialect().separator().indexOf(c) < 0)
                .findFirst()
                .orElse(-1);
    }

    private void checkSpareCells(Row row) {
        int filled = row.size();
        while (filled > width && row.text(filled - 1).isBlank()) filled--;
        if (filled == width) return;
        String advice = "Put quotes around any value that holds the separator, such as a number with a decimal comma.";
        throw row.problem("the row has %d cells, but %s %d. %s%s"
                .formatted(
                        filled,
                        hasHeader ? "the header names" : "the file began with",
                        width,
                        advice,
                        hasRows && width > 1 ? "" : TITLE_ADVICE));
    }

    private static List<String> distinct(List<String> names, boolean allowsDuplicates, String place) {
        var given = new HashSet<>(names);
        var repeats = new HashMap<String, Integer>();
        var distinct = new ArrayList<String>();
        for (String name : names) {
            String free = name;
            if (repeats.putIfAbsent(name, 1) != null) {
                if (!allowsDuplicates) {
                    throw new BadDataException(place + ": two columns are named \"" + name
                            + "\". Rename one, or set \"Allow Duplicate Header Names\" to true.");
                }
                while (!given.add(free)) free = name + "_" + repeats.merge(name, 1, Integer::sum);
            }
            distinct.add(free);
        }
        return distinct;
    }
}
