package dev.millrace.records.csv;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a table, as records of a schema. */
final class CsvRecords implements RecordStream {
    private static final Pattern LOCAL_NUMBER = Pattern.compile("[-+]?\\d[\\d.' \\u00A0\\u202F]*,[\\d,.]*\\d");

    private final Table table;
    private final Schema schema;
    private final Field[] fields;
    private final int[] columns;
    private final TimeFormats formats;
    private final boolean unquotes;

    /** @param unquotes whether a value that is still in quotes, once read, loses those too */
    CsvRecords(Table table, Schema schema, int[] columns, TimeFormats formats, boolean unquotes) {
        this.table = table;
        this.schema = schema;
        this.fields = schema.fields().toArray(new Field[0]);
        this.columns = columns;
        this.formats = formats;
        this.unquotes = unquotes;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public @Nullable DataRecord next() throws IOException {
        Row row = table.next();
        if (row == null) return null;
        @Nullable Object[] values = new Object[fields.length];
        for (int i = 0; i < values.length; i++) {
            Object value = value(row, columns[i], fields[i]);
            values[i] = value != null ? value : absent(row, columns[i], fields[i]);
        }
        return DataRecord.of(schema, values);
    }

    @Override
    public void close() throws IOException {
        table.close();
    }

    static String unquoted(String text) {
        return text.length() > 1 && text.charAt(0) == '"' && text.indexOf('"', 1) == text.length() - 1
                ? text.substring(1, text.length() - 1)
                : text;
    }

    private @Nullable Object value(Row row, int column, Field field) {
        if (column < 0 || row.isEmpty(column) || row.isNullText(column)) return null;
        Type type = field.type();
        Object literal = type == Type.Simple.STRING ? null : literal(row, column, type);
        if (literal != null) return literal;
        String text = unquotes ? unquoted(row.text(column)) : row.text(column);
        return type == Type.Simple.STRING ? text : convert(text, row, field);
    }

    private static @Nullable Object literal(Row row, int column, Type type) {
        if (type instanceof Type.Simple simple)
            return Literals.read(simple, row.bytes(), row.start(column), row.end(column));
        if (!(type instanceof Type.OneOf(List<Type> options))) return null;
        // A cell has no type of its own, so it is a string only if no other option keeps its text.
        for (Type option : options) {
            Object value = literal(row, column, option);
            if (value != null
                    && (!options.contains(Type.Simple.STRING)
                            || Values.text(value).equals(row.text(column)))) {
                return value;
            }
        }
        return null;
    }

    private @Nullable Object convert(String text, Row row, Field field) {
        try {
            return text.isBlank() ? null : Values.convert(text, field.type(), formats);
        } catch (MismatchException e) {
            String hint = "";
            if (text.equalsIgnoreCase(field.name())) {
                hint = " If this line is the header, set \"Treat First Line as Header\" to true.";
            } else if (LOCAL_NUMBER.matcher(text).matches()) {
                hint = " Numbers take a decimal point, and no comma.";
            }
            throw new BadDataException(e.inField(field.name()).at(row.place()).getMessage() + hint, e);
        }
    }

    private static @Nullable Object absent(Row row, int column, Field field) {
        boolean isNull = column >= 0 && row.isNullText(column);
        if (field.nullable() && (isNull || field.defaultValue() == null)) return null;
        if (field.defaultValue() != null) return field.defaultValue();
        if (field.type() == Type.Simple.STRING && !isNull && column < row.size()) return "";
        throw MismatchException.required(field.name()).at(row.place());
    }
}
