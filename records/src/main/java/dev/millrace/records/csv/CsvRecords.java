package dev.millrace.records.csv;

import static dev.millrace.records.PackedRecord.UNPACKED;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.RecordStream;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.PackedRecord;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a table, as records of a schema. */
final class CsvRecords implements RecordStream {
    private static final Pattern LOCAL_NUMBER = Pattern.compile("[-+]?\\d[\\d.' \\u00A0\\u202F]*,[\\d,.]*\\d");

    private final Table table;
    private final Schema schema;
    private final Field[] fields;
    private final Type[] types;
    private final int[] columns;
    private final TimeFormats formats;
    private final boolean unquotes;

    /** @param unquotes whether a value that is still in quotes, once read, loses those too */
    CsvRecords(Table table, Schema schema, int[] columns, TimeFormats formats, boolean unquotes) {
        this.table = table;
        this.schema = schema;
        this.fields = schema.fields().toArray(new Field[0]);
        this.types = new Type[fields.length];
        for (int i = 0; i < types.length; i++) types[i] = fields[i].type();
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
        var bits = new long[types.length];
        @Nullable Object[] objects = null;
        for (int i = 0; i < bits.length; i++) {
            int column = columns[i];
            boolean hasValue = column >= 0 && !row.isEmpty(column) && !row.isNullText(column);
            bits[i] = hasValue ? pack(row, column, types[i]) : UNPACKED;
            if (bits[i] != UNPACKED) continue;
            Object value = hasValue ? value(row, column, fields[i]) : null;
            if (value == null) value = absent(row, column, fields[i]);
            if (value == null) continue;
            if (objects == null) objects = new Object[bits.length];
            objects[i] = value;
        }
        // A copy, so that a record that is kept does not keep its whole file alive.
        byte[] text = Arrays.copyOfRange(row.bytes(), row.start(0), row.end(row.size() - 1));
        return new PackedRecord(schema, types, bits, text, objects);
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

    private static long pack(Row row, int column, Type type) {
        int start = row.start(column);
        int end = row.end(column);
        if (type != Type.Simple.STRING) return Literals.read(type, row.bytes(), start, end);
        return row.isPlainAscii(column) ? PackedRecord.span(start - row.start(0), end - start) : UNPACKED;
    }

    private @Nullable Object value(Row row, int column, Field field) {
        Object literal = field.type() instanceof Type.OneOf choice ? literal(row, column, choice.options()) : null;
        if (literal != null) return literal;
        String text = unquotes ? unquoted(row.text(column)) : row.text(column);
        return field.type() == Type.Simple.STRING ? text : convert(text, row, field);
    }

    /** A cell has no type of its own, so it is a string only if no other option keeps its text. */
    private static @Nullable Object literal(Row row, int column, List<Type> options) {
        for (Type option : options) {
            long bits = Literals.read(option, row.bytes(), row.start(column), row.end(column));
            if (bits == UNPACKED) continue;
            Object value = PackedRecord.unpack(option, bits);
            if (!options.contains(Type.Simple.STRING) || Values.text(value).equals(row.text(column))) return value;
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
