package dev.millrace.sql;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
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
import java.time.Instant;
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
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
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

    /** The elements of PostgreSQL's arrays. Others have the type that their values show. */
    private static final Map<String, Type> BY_ARRAY = Map.of(
            "_int2", Type.Simple.INT,
            "_int4", Type.Simple.INT,
            "_int8", Type.Simple.LONG,
            "_float4", Type.Simple.FLOAT,
            "_float8", Type.Simple.DOUBLE,
            "_bool", Type.Simple.BOOLEAN,
            "_uuid", Type.Simple.UUID,
            "_date", Type.Simple.DATE,
            "_timestamp", Type.Simple.TIMESTAMP,
            "_timestamptz", Type.Simple.TIMESTAMP);

    private static final Set<Type> TEXT_UNLESS_TYPED =
            Set.of(Type.Simple.DATE, Type.Simple.TIME, Type.Simple.TIMESTAMP, Type.Simple.UUID);
    private static final Getter LOCAL_TIMESTAMP = RowReader::localTimestamp;
    private static final Pattern OTHER_NUMBER = Pattern.compile("-\\d+|[2-9]|\\d{2,}");

    private interface Getter {
        @Nullable
        Object get(ResultSet row, int column) throws SQLException;
    }

    private record Reading(Type type, Getter getter) {
        boolean isLogical() {
            return type instanceof Type.Decimal || TEXT_UNLESS_TYPED.contains(type);
        }
    }

    /** What becomes of decimals, dates, times and UUIDs. */
    enum Typing {
        KEPT,
        /** Text, with dates and times as SQL writes them. */
        SQL_TEXT,
        /** Text, with dates and times as milliseconds since 1970 unless they have more digits. */
        MILLIS_TEXT
    }

    /**
     * @param defaultDecimal the type of a decimal column that declares no size
     * @param naming makes a field's name of a column's
     */
    record Options(Type.Decimal defaultDecimal, Typing typing, UnaryOperator<String> naming, Schema.Origin origin) {
        static Options of(Type.Decimal defaultDecimal, Typing typing) {
            return new Options(defaultDecimal, typing, UnaryOperator.identity(), Schema.Origin.UNKNOWN);
        }
    }

    private final Schema schema;
    private final List<Getter> getters = new ArrayList<>();

    /** Reads only the first so many columns. */
    RowReader(ResultSet result, int count, Options options) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        boolean sqlite = columns.getClass().getName().startsWith("org.sqlite.");
        var fields = new ArrayList<Field>();
        for (int i = 1; i <= count; i++) {
            Reading column =
                    sqlite ? sqliteColumn(columns.getColumnTypeName(i)) : column(columns, i, options.defaultDecimal());
            if (options.typing() != Typing.KEPT && (sqlite ? isSqliteDecimal(columns, i) : column.isLogical())) {
                column = asText(column, options.typing());
            }
            fields.add(Field.optional(options.naming().apply(columns.getColumnLabel(i)), column.type()));
            getters.add(column.getter());
        }
        schema = new Schema(fields, options.origin());
    }

    /** The fields as the columns declare them. */
    Schema schema() {
        return schema;
    }

    /** As {@link Timestamp} prints itself, which is what users of NiFi know. */
    static String text(LocalDateTime time) {
        String clock = Values.text(time.toLocalTime());
        return time.toLocalDate() + " " + clock + (clock.contains(".") ? "" : ".0");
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
        if (value instanceof List<?> list && list.stream().allMatch(Objects::isNull)) return declared;
        return Values.typeOf(value);
    }

    private static Reading column(ResultSetMetaData columns, int index, Type.Decimal defaultDecimal)
            throws SQLException {
        String name = columns.getColumnTypeName(index).toLowerCase(Locale.ROOT);
        Type byClass = BY_CLASS.getOrDefault(String.valueOf(columns.getColumnClassName(index)), Type.Simple.STRING);
        if (name.equals("bit") && columns.getPrecision(index) != 1) {
            // PostgreSQL gives a string of bits as text, and calls it boolean; MySQL gives bytes.
            return new Reading(
                    byClass == Type.Simple.BOOLEAN ? Type.Simple.STRING : Type.Simple.BYTES, RowReader::plain);
        }
        if (byClass == Type.Simple.BOOLEAN) return new Reading(byClass, RowReader::truth);
        if (name.equals("year")) return new Reading(Type.Simple.INT, RowReader::year);
        if (name.equals("timetz")) return new Reading(Type.Simple.STRING, ResultSet::getString);
        return switch (name.equals("timestamptz") ? Types.TIMESTAMP_WITH_TIMEZONE : columns.getColumnType(index)) {
            case Types.DECIMAL, Types.NUMERIC -> {
                int precision = columns.getPrecision(index);
                int scale = columns.getScale(index);
                boolean sized = precision > 0 && scale >= 0 && scale <= precision;
                yield new Reading(sized ? new Type.Decimal(precision, scale) : defaultDecimal, RowReader::plain);
            }
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
                new Reading(Type.Simple.BYTES, ResultSet::getBytes);
            case Types.DATE -> new Reading(Type.Simple.DATE, (row, i) -> row.getObject(i, LocalDate.class));
            case Types.TIME -> new Reading(Type.Simple.TIME, RowReader::time);
            case Types.TIMESTAMP -> new Reading(Type.Simple.TIMESTAMP, LOCAL_TIMESTAMP);
            case Types.TIMESTAMP_WITH_TIMEZONE -> new Reading(Type.Simple.TIMESTAMP, RowReader::zonedTimestamp);
            case Types.ARRAY ->
                new Reading(new Type.ListOf(BY_ARRAY.getOrDefault(name, Type.Simple.STRING), true), RowReader::plain);
            default -> new Reading(byClass, byClass == Type.Simple.STRING ? ResultSet::getString : RowReader::plain);
        };
    }

    private static Reading asText(Reading column, Typing typing) {
        boolean asSql = typing == Typing.SQL_TEXT;
        Getter getter = asSql && column.getter() == LOCAL_TIMESTAMP
                ? (row, i) -> row.getObject(i, LocalDateTime.class)
                : column.getter();
        return new Reading(Type.Simple.STRING, (row, i) -> switch (getter.get(row, i)) {
            case null -> null;
            case LocalDateTime time -> text(time);
            case Instant time when asSql -> text(LocalDateTime.ofInstant(time, ZoneId.systemDefault()));
            case Object value -> asSql ? Values.text(value) : Values.text(value, TimeFormats.NONE);
        });
    }

    /** The driver calls a computed column that starts with a null NUMERIC too; such a one has no table. */
    private static boolean isSqliteDecimal(ResultSetMetaData columns, int index) throws SQLException {
        String name = columns.getColumnTypeName(index);
        return (name.contains("DEC") || name.contains("NUM"))
                && !columns.getTableName(index).isEmpty();
    }

    /** SQLite's driver describes the current row, not the column, so this goes by the declared name, as SQLite does. */
    private static Reading sqliteColumn(String typeName) {
        if (typeName.contains("BOOL")) return new Reading(Type.Simple.BOOLEAN, RowReader::sqliteTruth);
        if (typeName.contains("INT")) return new Reading(Type.Simple.LONG, RowReader::plain);
        if (typeName.contains("BLOB")) return new Reading(Type.Simple.BYTES, RowReader::plain);
        boolean fractional = Stream.of("REAL", "FLOA", "DOUB", "DEC", "NUM").anyMatch(typeName::contains);
        return new Reading(fractional ? Type.Simple.DOUBLE : Type.Simple.STRING, RowReader::plain);
    }

    private static @Nullable Object plain(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof String) return value;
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
        return OTHER_NUMBER.matcher(text).matches() ? (Object) Integer.valueOf(text) : (Object) row.getBoolean(column);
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
