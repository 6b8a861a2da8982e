package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table, and how a record's value becomes a parameter for it.
 *
 * @param type one of {@link Types}
 * @param typeName the database's own name for that, in lower case
 * @param required whether a new row must give it a value
 */
record Column(String name, int type, String typeName, Kind kind, boolean required) {
    static final Set<Integer> TEXT_TYPES = Set.of(
            Types.CHAR,
            Types.VARCHAR,
            Types.LONGVARCHAR,
            Types.CLOB,
            Types.NCHAR,
            Types.NVARCHAR,
            Types.LONGNVARCHAR,
            Types.NCLOB);

    private static final Type ANY_DECIMAL = new Type.Decimal(1, 0);
    private static final int AUTOINCREMENT_POSITION = 23;

    enum Kind {
        TEXT,
        WHOLE,
        DECIMAL,
        FLOATING,
        TRUTH,
        BYTES,
        DATE,
        TIME,
        LOCAL_TIMESTAMP,
        ZONED_TIMESTAMP,
        ARRAY,
        /** PostgreSQL reads it from text: an enum, a UUID, JSON or an interval, say. */
        PARSED,
        /** Takes values as they are. */
        ANY
    }

    /** From the current row of {@link DatabaseMetaData#getColumns}, in the order that forward-only drivers need. */
    static Column read(ResultSet row, Dialect dialect) throws SQLException {
        String name = row.getString("COLUMN_NAME");
        int type = row.getInt("DATA_TYPE");
        String typeName = String.valueOf(row.getString("TYPE_NAME")).toLowerCase(Locale.ROOT);
        boolean required = row.getString("COLUMN_DEF") == null && "NO".equalsIgnoreCase(row.getString("IS_NULLABLE"));
        // Older drivers end before IS_AUTOINCREMENT, or before IS_GENERATEDCOLUMN, which follows it.
        int last = Math.min(row.getMetaData().getColumnCount(), AUTOINCREMENT_POSITION + 1);
        for (int i = AUTOINCREMENT_POSITION; i <= last; i++) required &= !"YES".equalsIgnoreCase(row.getString(i));
        return new Column(name, type, typeName, kind(type, typeName, dialect), required);
    }

    /** @throws MismatchException if the column cannot take the value */
    Object parameter(@Nullable Object value, BinaryFormat binary) {
        Object converted = value == null ? null : convert(value, binary);
        return converted != null ? converted : new Parameters.Null(kind == Kind.PARSED ? Types.OTHER : type);
    }

    /** Whether true and false are 1 and 0 to it. */
    boolean takesNumbers() {
        return kind == Kind.WHOLE || kind == Kind.DECIMAL || kind == Kind.FLOATING || type == Types.BIT;
    }

    private static Kind kind(int type, String typeName, Dialect dialect) {
        if (dialect == Dialect.SQLITE) return sqliteKind(type, typeName);
        boolean postgresql = dialect == Dialect.POSTGRESQL;
        if (typeName.equals("timestamptz")) return Kind.ZONED_TIMESTAMP;
        if (postgresql && Set.of("timetz", "money", "bit").contains(typeName)) return Kind.PARSED;
        if (typeName.equals("year")) return Kind.WHOLE;
        return switch (type) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.WHOLE;
            case Types.DECIMAL, Types.NUMERIC -> Kind.DECIMAL;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Kind.FLOATING;
            case Types.BIT, Types.BOOLEAN -> Kind.TRUTH;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            case Types.DATE -> Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.LOCAL_TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.ZONED_TIMESTAMP;
            case Types.ARRAY -> Kind.ARRAY;

            default -> postgresql ? Kind.PARSED : TEXT_TYPES.contains(type) ? Kind.TEXT : Kind.ANY;
        };
    }

    private static Kind sqliteKind(int type, String typeName) {
        if (typeName.contains("bool")) return Kind.TRUTH;
        if (typeName.contains("blob")) return Kind.BYTES;
        if (type == Types.INTEGER) return Kind.WHOLE;
        if (type == Types.FLOAT) return typeName.matches(".*(dec|num).*") ? Kind.DECIMAL : Kind.FLOATING;
        return typeName.matches(".*(char|clob|text).*") ? Kind.TEXT : Kind.ANY;
    }

    private @Nullable Object convert(Object value, BinaryFormat binary) {
        return switch (kind) {
            case TEXT -> Values.convert(value, Type.Simple.STRING);
            case WHOLE -> whole(value);
            case DECIMAL -> isSpecial(value) ? value : Values.convert(numeric(value), ANY_DECIMAL);
            case FLOATING -> value instanceof Float ? value : Values.convert(numeric(value), Type.Simple.DOUBLE);
            case TRUTH -> truth(value);
            case BYTES -> value instanceof String text ? binary.decode(text) : Values.convert(value, Type.Simple.BYTES);
            case DATE -> Values.convert(value, Type.Simple.DATE);
            // MySQL's TIME is also a length of time, such as 838:59:59.
            case TIME ->
                value instanceof String text && text.indexOf(':') > 0
                        ? new Parameters.Text(text, Types.TIME)
                        : Values.convert(value, Type.Simple.TIME);
            case LOCAL_TIMESTAMP -> Parameters.localTimestamp(value);
            case ZONED_TIMESTAMP -> Values.convert(value, Type.Simple.TIMESTAMP);
            case ARRAY -> value instanceof List<?> list ? new Parameters.Elements(list, typeName) : parsed(value);
            case PARSED -> parsed(value);
            case ANY -> value;
        };
    }

    private static Object parsed(Object value) {
        return new Parameters.Text((String) requireNonNull(Values.convert(value, Type.Simple.STRING)), Types.OTHER);
    }

    private static @Nullable Object whole(Object value) {
        if (value instanceof Integer || value instanceof Long) return value;
        if (value instanceof Instant || value instanceof LocalDate) return Values.convert(value, Type.Simple.LONG);
        var number = (BigInteger) Values.convert(numeric(value), Type.Simple.BIGINT);
        return number != null && number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }

    private static Object numeric(Object value) {
        return value instanceof Boolean flag ? (Object) (flag ? 1 : 0) : value;
    }

    private static boolean isSpecial(Object value) {
        return value instanceof Double number && !Double.isFinite(number);
    }

    /** MySQL's BOOLEAN is a small integer and its BIT a string of bits, so those pass too. */
    private static @Nullable Object truth(Object value) {
        if (value instanceof Boolean || value instanceof byte[]) return value;
        if (value instanceof List) return Values.convert(value, Type.Simple.BYTES);
        String text = Values.text(value).strip();
        Boolean flag = Parameters.truth(text);
        if (flag != null || text.isEmpty()) return flag;
        return value instanceof Number ? whole(value) : Values.convert(value, Type.Simple.BOOLEAN);
    }
}
