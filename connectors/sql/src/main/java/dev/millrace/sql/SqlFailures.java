package dev.millrace.sql;

import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Set;

/** Sorts what drivers throw by what is at fault. Anything that fits neither kind is the database's own trouble. */
final class SqlFailures {
    private static final String POSTGRESQL_NO_SUCH_OPERATOR = "42883";
    private static final Set<Integer> MYSQL_MIXED_COLLATIONS = Set.of(1267, 1270, 1271);

    private SqlFailures() {}

    /** Whether the database refuses a bound value, and would take the statement with another. */
    static boolean blamesValue(SQLException failure) {
        String state = state(failure);
        return failure instanceof SQLDataException
                || state.startsWith("22")
                || state.equals(POSTGRESQL_NO_SUCH_OPERATOR)
                || (state.equals("HY000") && MYSQL_MIXED_COLLATIONS.contains(failure.getErrorCode()));
    }

    /** Whether the statement does not fit the database: it names a table or column that is not there, say. */
    static boolean blamesStatement(SQLException failure) {
        // SQLite gives no SQLSTATE, but starts its message with the name of its result code.
        return state(failure).startsWith("42")
                || String.valueOf(failure.getMessage()).startsWith("[SQLITE_ERROR]");
    }

    private static String state(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }
}
