package dev.millrace.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns the rows of a JDBC result into records, without loss. A value that its column's type cannot hold (SQLite allows
 * any; PostgreSQL has a decimal NaN) comes in a record whose schema has the value's own type for that field.
 */
final class RowReader {
    private static final Map<String, Type> BY_CLASS = Map.of(
            "java.lang.Byte", Type.Simple.INT,
            "java.lang.Short", Type.Simple.INT,
            "java.lang.Integer", Type.Simple.INT,
            "java.lang.Long", Type.Simple.LONG,
            "java.math.BigInteger", Type.Simple.BIGINT,
            "java.lang.Float", Type.Simple.FLOAT,
            "java.lang.Double", Type.Simple.DOUBLE,
            "java.lang.Boolean", Type.Simple.BOOLEAN,
            "java.util.UUID", Type.Simple.UUID);

    private interface Getter {
        @Nullable
        Object get(ResultSet row, int column) throws SQLException;
    }

    private record Column(Type type, Getter getter) {}

    private final Schema schema;
    private final List<Getter> getters = new ArrayList<>();

    /** @param defaultDecimal the type of a decimal column that declares no size */
    RowReader(ResultSet result, Type.Decimal defaultDecimal) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        boolean sqlite = columns.getClass().getName().startsWith("org.sqlite.");
        var fields = new ArrayList<Field>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            Column column = sqlite ? sqliteColumn(columns.getColumnTypeName(i)) : column(columns, i, defaultDecimal);
            fields.add(Field.optional(columns.getColumnLabel(i), column.type()));
            getters.add(column.getter());
        }
        schema = new Schema(fields);
    }

    int columnCount() {
        return getters.size();
    }

    /** The current row of the result that this was made from, or of another that starts with the same columns. */
    DataRecord read(ResultSet row) throws SQLException {
        Schema fitting = schema;
        var values = new Object[getters.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = getters.get(i).get(row, i + 1);
            if (value == null) continue;
            Field field = schema.fields().get(i);
            if (value instanceof Integer number && field.type() == Type.Simple.LONG) value = number.longValue();
            Type type = typeToHold(value, field.type());
            if (!type.equals(field.type())) fitting = fitting.with(Field.optional(field.name(), type));
            values[i] = value;
        }
        return DataRecord.of(fitting, values);
    }

    private static Type typeToHold(Object value, Type declared) {
        if (value instanceof BigDecimal number && declared instanceof Type.Decimal(int precision, int scale)) {
            int fraction = Math.max(scale, number.scale());
            return new Type.Decimal(
                    Math.max(precision - scale, number.precision() - number.scale()) + fraction, fraction);
        }
        return Values.typeOf(value);
    }

    private static Column column(ResultSetMetaData columns, int index, Type.Decimal defaultDecimal)
            throws SQLException {
        String name = columns.getColumnTypeName(index).toLowerCase(Locale.ROOT);
        Type byClass = BY_CLASS.getOrDefault(String.valueOf(columns.getColumnClassName(index)), Type.Simple.STRING);
        if (name.equals("bit") && columns.getPrecision(index) != 1) {
            // PostgreSQL gives a string of bits as text, and calls it boolean; MySQL gives bytes.
            return new Column(
                    byClass == Type.Simple.BOOLEAN ? Type.Simple.STRING : Type.Simple.BYTES, RowReader::plain);
        }
        if (byClass == Type.Simple.BOOLEAN) return new Column(byClass, RowReader::truth);
        if (name.equals("year")) return new Column(Type.Simple.INT, RowReader::year);
        if (name.equals("timetz")) return new Column(Type.Simple.STRING, ResultSet::getString);
        return switch (name.equals("timestamptz") ? Types.TIMESTAMP_WITH_TIMEZONE : columns.getColumnType(index)) {
            case Types.DECIMAL, Types.NUMERIC -> {
                int precision = columns.getPrecision(index);
                int scale = columns.getScale(index);
                boolean sized = precision > 0 && scale >= 0 && scale <= precision;
                yield new Column(sized ? new Type.Decimal(precision, scale) : defaultDecimal, RowReader::plain);
            }
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                new Column(Type.Simple.BYTES, ResultSet::getBytes);
            case Types.DATE -> new Column(Type.Simple.DATE, (row, i) -> row.getObject(i, LocalDate.class));
            case Types.TIME -> new Column(Type.Simple.TIME, RowReader::time);
            case Types.TIMESTAMP -> new Column(Type.Simple.TIMESTAMP, RowReader::localTimestamp);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new Column(Type.Simple.TIMESTAMP, RowReader::zonedTimestamp);
            case Types.ARRAY -> new Column(new Type.ListOf(Type.Simple.STRING, true), RowReader::plain);
            default -> new Column(byClass, byClass == Type.Simple.STRING ? ResultSet::getString : RowReader::plain);
        };
    }

    /** SQLite's driver describes the current row, not the column, so this goes by the declared name, as SQLite does. */
    private static Column sqliteColumn(String typeName) {
        if (typeName.contains("BOOL")) return new Column(Type.Simple.BOOLEAN, RowReader::sqliteTruth);
        if (typeName.contains("INT")) return new Column(Type.Simple.LONG, RowReader::plain);
        if (typeName.contains("BLOB")) return new Column(Type.Simple.BYTES, RowReader::plain);
        boolean fractional = Stream.of("REAL", "FLOA", "DOUB", "DEC", "NUM").anyMatch(typeName::contains);
        return new Column(fractional ? Type.Simple.DOUBLE : Type.Simple.STRING, RowReader::plain);
    }

    private static @Nullable Object plain(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof Array array) return element(array.getArray());
        return value instanceof Number || value instanceof byte[] || value instanceof UUID || value == null
                ? element(value)
                : row.getString(column);
    }

    private static @Nullable Object element(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Byte number -> number.intValue();
            case Short number -> number.intValue();
            case Date date -> date.toLocalDate();
            case Timestamp timestamp -> timestamp.toInstant();
            case Object[] elements ->
                Stream.of(elements).map(RowReader::element).toList();
            default ->
                value instanceof Number || value instanceof Boolean || value instanceof byte[] || value instanceof UUID
                        ? value
                        : value.toString();
        };
    }

    /** MySQL's BOOLEAN is a small integer, and may hold any. */
    private static @Nullable Object truth(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        if (text == null) return null;
        return text.matches("-\\d+|[2-9]|\\d{2,}") ? (Object) Integer.valueOf(text) : (Object) row.getBoolean(column);
    }

    private static @Nullable Object sqliteTruth(ResultSet row, int column) throws SQLException {
        Object value = plain(row, column);
        return value instanceof Integer number && (number == 0 || number == 1) ? (Object) (number == 1) : value;
    }

    private static @Nullable Object year(ResultSet row, int column) throws SQLException {
        int year = row.getInt(column);
        return row.wasNull() ? null : year;
    }

    /** MySQL's TIME is also a length of time, such as 838:59:59, which stays text. */
    private static @Nullable Object time(ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        try {
            return text == null ? null : LocalTime.parse(text);
        } catch (DateTimeParseException e) {
            return text;
        }
    }

    private static @Nullable Object localTimestamp(ResultSet row, int column) throws SQLException {
        LocalDateTime time = row.getObject(column, LocalDateTime.class);
        return time == null ? null : time.atZone(ZoneId.systemDefault()).toInstant();
    }

    private static @Nullable Object zonedTimestamp(ResultSet row, int column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null ? null : time.toInstant();
    }
}
