package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.Temporal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Binds values to a statement, each in the way that the database's driver takes without loss. */
final class Parameters {
    private static final Pattern LOCAL_TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\d[ T][\\d:.]+");

    /** No value, of one of {@link Types}. */
    record Null(int type) {}

    /** Text that the driver or the database turns into one of {@link Types}. */
    record Text(String text, int type) {}

    /** An array, with the database's name for its type. */
    record Elements(List<?> values, String typeName) {}

    private Parameters() {}

    /** Sets all of a statement's parameters. */
    static void bindAll(Session session, PreparedStatement statement, Object[] values) throws SQLException {
        // SQLite's driver takes a parameter that was not set for null.
        int wanted = session.dialect() == Dialect.SQLITE
                ? statement.getParameterMetaData().getParameterCount()
                : values.length;
        if (wanted != values.length) {
            throw new BadDataException(("The statement has %d parameters, but %d are given. Give each a"
                            + " sql.args.N.type and a sql.args.N.value, counting from 1.")
                    .formatted(wanted, values.length));
        }
        statement.clearParameters();
        bind(session, statement, 0, values);
    }

    /** Sets the parameters that follow so many others. */
    static void bind(Session session, PreparedStatement statement, int before, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) bindOne(session, statement, before + i + 1, values[i]);
    }

    /** Roughly how much memory the values take. */
    static long weight(Object[] values) {
        long bytes = 0;
        for (Object value : values) {
            bytes += 24
                    + switch (value) {
                        case String text -> text.length();
                        case Text text -> text.text().length();
                        case byte[] array -> array.length;
                        case Elements array -> 32L * array.values().size();
                        default -> 0;
                    };
        }
        return bytes;
    }

    /** Null if the text says neither. */
    static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "1" -> Boolean.TRUE;
            case "false", "f", "0" -> Boolean.FALSE;
            default -> null;
        };
    }

    /** A time on the machine's clock. Text with no offset is taken as it is, even in an hour that the clock skips. */
    static @Nullable LocalDateTime localTimestamp(Object value) {
        try {
            if (value instanceof String text && LOCAL_TIMESTAMP.matcher(text).matches()) {
                return LocalDateTime.parse(text.replace(' ', 'T'));
            }
        } catch (DateTimeParseException ignored) {
            // The conversion below words the fault.
        }
        var instant = (Instant) Values.convert(value, Type.Simple.TIMESTAMP);
        return instant == null ? null : LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
    }

    private static void bindOne(Session session, PreparedStatement statement, int index, Object value)
            throws SQLException {
        Dialect dialect = session.dialect();
        switch (value) {
            case String text -> statement.setString(index, text);
            case Integer number -> statement.setInt(index, number);
            case Long number -> statement.setLong(index, number);
            case Double number -> statement.setDouble(index, number);
            case BigDecimal number -> statement.setBigDecimal(index, number);
            case Boolean flag -> statement.setBoolean(index, flag);
            case Null(int type) -> statement.setNull(index, type);
            case Text(String text, int type) -> {
                if (dialect == Dialect.SQLITE || dialect == Dialect.MYSQL) statement.setString(index, text);
                else statement.setObject(index, text, dialect == Dialect.POSTGRESQL ? Types.OTHER : type);
            }
            case byte[] bytes -> statement.setBytes(index, bytes);
            case Float number -> {
                // SQLite has only doubles, and would store 19.99 as 19.989999771118164.
                if (dialect == Dialect.SQLITE) statement.setDouble(index, Double.parseDouble(number.toString()));
                else statement.setFloat(index, number);
            }
            case BigInteger number -> statement.setBigDecimal(index, new BigDecimal(number));
            case Elements(List<?> values, String typeName) ->
                statement.setArray(
                        index, session.connection().createArrayOf(typeName.replaceFirst("^_", ""), texts(values)));
            case Temporal time -> statement.setObject(index, time(dialect, time));
            default -> statement.setString(index, Values.text(value));
        }
    }

    private static Object time(Dialect dialect, Object time) {
        if (dialect == Dialect.SQLITE) {
            return time instanceof LocalDateTime local ? RowReader.text(local) : Values.text(time);
        }
        if (dialect.isIncluded()) return time instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : time;
        // Not every driver knows java.time.
        return switch (time) {
            case LocalDate date -> Date.valueOf(date);
            case LocalTime clock -> clock.equals(clock.withNano(0)) ? Time.valueOf(clock) : clock;
            case LocalDateTime local -> Timestamp.valueOf(local);
            default -> Timestamp.from((Instant) time);
        };
    }

    private static Object[] texts(List<?> values) {
        return values.stream()
                .map(value -> switch (value) {
                    case null -> null;
                    case List<?> inner -> texts(inner);
                    case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
                    default -> Values.text(value);
                })
                .toArray();
    }
}
