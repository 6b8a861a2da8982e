package dev.millrace.sql;

import dev.millrace.api.record.DataRecord;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first row for each of many keys. An {@code IN} list could not say which key a row answers, since only the
 * database knows how it compares them (letter case, padding, conversions). So the query for one key is repeated, once
 * per key, in a {@code UNION ALL} whose branches are numbered.
 *
 * @param sql selects the rows of one key, its only parameter
 */
record KeyQuery(String sql, RowReader.Options reading) {
    /** Well within SQLite's 500 branches and SQL Server's 2,100 parameters; longer unions are slower to plan. */
    static final int KEYS_PER_QUERY = 100;

    /** For each key its row, or null. There must be at least one key. */
    @Nullable
    DataRecord[] find(Connection connection, List<Object> keys) throws SQLException {
        var found = new DataRecord[keys.size()];
        try (PreparedStatement single = connection.prepareStatement(sql)) {
            single.setMaxRows(1);
            RowReader reader;
            // The first key goes alone, to learn the columns as the table declares them: a union blurs their types.
            try (ResultSet rows = execute(single, keys.subList(0, 1))) {
                reader = new RowReader(rows, rows.getMetaData().getColumnCount(), reading);
                if (rows.next()) found[0] = reader.read(rows);
            }
            try {
                findTogether(connection, keys, reader, found);
            } catch (SQLException e) {
                if (!SqlFailures.blamesStatement(e)) throw e;
                // Some selections cannot be subqueries: those with two columns of one name, for example.
                for (int i = 1; i < keys.size(); i++) {
                    try (ResultSet rows = execute(single, keys.subList(i, i + 1))) {
                        if (rows.next()) found[i] = reader.read(rows);
                    }
                }
            }
        }
        return found;
    }

    private void findTogether(Connection connection, List<Object> keys, RowReader reader, DataRecord[] found)
            throws SQLException {
        int from = 1;
        while (from < keys.size()) {
            int size = Math.min(KEYS_PER_QUERY, keys.size() - from);
            try (PreparedStatement union = connection.prepareStatement(union(size))) {
                for (; from + size <= keys.size(); from += size) {
                    try (ResultSet rows = execute(union, keys.subList(from, from + size))) {
                        while (rows.next()) {
                            int index = from + rows.getInt(reader.columnCount() + 1);
                            if (found[index] == null) found[index] = reader.read(rows);
                        }
                    }
                }
            }
        }
    }

    private String union(int size) {
        var union = new StringJoiner(" UNION ALL ");
        for (int i = 0; i < size; i++) union.add("SELECT hit.*, " + i + " FROM (" + sql + ") hit");
        return union.toString();
    }

    private static ResultSet execute(PreparedStatement statement, List<Object> keys) throws SQLException {
        for (int i = 0; i < keys.size(); i++) statement.setObject(i + 1, parameter(keys.get(i)));
        return statement.executeQuery();
    }

    private static Object parameter(Object key) {
        return switch (key) {
            case BigInteger number -> new BigDecimal(number);
            case Instant time -> Timestamp.from(time);
            default -> key;
        };
    }
}
