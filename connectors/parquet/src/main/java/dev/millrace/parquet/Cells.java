package dev.millrace.parquet;

import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/**
 * The values of the latest rows, each with its column and levels. They wait here because a column cannot give a value
 * back, and a record that is refused halfway must leave nothing in the file.
 */
final class Cells {
    private static final int END_OF_ROW = -1;
    /** About what a cell takes on the heap, apart from its bytes. */
    private static final int OVERHEAD = 48;

    private final List<Cell> cells = new ArrayList<>();
    private int complete;
    private long weight;

    private record Cell(
            int column,
            int repetition,
            int definition,
            @Nullable Object value) {}

    void add(int column, int repetition, int definition, @Nullable Object value) {
        cells.add(new Cell(column, repetition, definition, value));
        weight += value instanceof Binary binary ? OVERHEAD + binary.length() : OVERHEAD;
    }

    /** A null in each of a range of columns, of which {@code to} is the one after the last. */
    void addNulls(int from, int to, int repetition, int definition) {
        for (int column = from; column < to; column++) add(column, repetition, definition, null);
    }

    void endRow() {
        add(END_OF_ROW, 0, 0, null);
        complete = cells.size();
    }

    void dropRow() {
        cells.subList(complete, cells.size()).clear();
    }

    long weight() {
        return weight;
    }

    void moveTo(ColumnWriteStore store, List<ColumnWriter> columns) {
        for (Cell cell : cells) {
            if (cell.column == END_OF_ROW) store.endRecord();
            else write(columns.get(cell.column), cell.value, cell.repetition, cell.definition);
        }
        cells.clear();
        complete = 0;
        weight = 0;
    }

    private static void write(ColumnWriter column, @Nullable Object value, int repetition, int definition) {
        switch (value) {
            case null -> column.writeNull(repetition, definition);
            case Binary binary -> column.write(binary, repetition, definition);
            case Long number -> column.write(number.longValue(), repetition, definition);
            case Integer number -> column.write(number.intValue(), repetition, definition);
            case Double number -> column.write(number.doubleValue(), repetition, definition);
            case Float number -> column.write(number.floatValue(), repetition, definition);
            default -> column.write((Boolean) value, repetition, definition);
        }
    }
}
