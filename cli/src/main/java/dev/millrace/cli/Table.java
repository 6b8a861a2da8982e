package dev.millrace.cli;

import java.util.ArrayList;
import java.util.List;

/** Text in columns. */
final class Table {
    private final List<String[]> rows = new ArrayList<>();
    private final String alignment;

    /** @param alignment a letter per column: l for left, r for right */
    Table(String alignment) {
        this.alignment = alignment;
    }

    Table row(String... cells) {
        rows.add(cells);
        return this;
    }

    /** A count with its thousands set apart. */
    static String number(long value) {
        var text = new StringBuilder(Long.toString(value));
        for (int at = text.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) text.insert(at, ',');
        return text.toString();
    }

    @Override
    public String toString() {
        var widths = new int[alignment.length()];
        for (String[] row : rows) {
            for (int column = 0; column < row.length; column++)
                widths[column] = Math.max(widths[column], row[column].length());
        }
        var lines = new ArrayList<String>();
        for (String[] row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < row.length; column++) {
                String padding = " ".repeat(widths[column] - row[column].length());
                line.append(alignment.charAt(column) == 'r' ? padding + row[column] : row[column] + padding)
                        .append("  ");
            }
            lines.add(line.toString().stripTrailing());
        }
        return String.join("\n", lines);
    }
}
