package dev.millrace.sql;

import java.sql.BatchUpdateException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransactionRollbackException;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Sorts what drivers throw by what is at fault. */
final class SqlFailures {
    private static final String POSTGRESQL_NO_SUCH_OPERATOR = "42883";
    private static final Set<Integer> MYSQL_MIXED_COLLATIONS = Set.of(1267, 1270, 1271);

    /** Disk full, table full, read-only, connection killed. */
    private static final Set<Integer> MYSQL_UNAVAILABLE = Set.of(1021, 1114, 1290, 1836, 1927);

    /** Lock wait timeout, query interrupted, statement timeouts. */
    private static final Set<Integer> MYSQL_TOO_SLOW = Set.of(1205, 1317, 1969, 3024);

    /** Connection lost, out of resources, shutting down, I/O error, read-only. */
    private static final Pattern UNAVAILABLE_STATE = Pattern.compile("08...|53[0-3]00|57P0.|58030|25006");

    /** Rolled back for another's sake, lock not available, cancelled, timed out. */
    private static final Pattern PASSING_STATE = Pattern.compile("40(001|P01)|55P03|57014|HYT0.");

    private static final Pattern SQLITE_UNAVAILABLE =
            Pattern.compile("\\[SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|READONLY|CORRUPT|NOTADB)");

    private SqlFailures() {}

    /** The failure itself, where a driver has wrapped it in one that quotes the whole batch. */
    static SQLException cause(SQLException failure) {
        return failure instanceof BatchUpdateException && failure.getNextException() != null
                ? failure.getNextException()
                : failure;
    }

    /** Whether no statement would work just now. Drivers choose their exceptions' classes loosely, so codes come first. */
    static boolean isOutage(SQLException failure) {
        return UNAVAILABLE_STATE.matcher(state(failure)).matches()
                || hasMySqlCode(failure, MYSQL_UNAVAILABLE)
                || SQLITE_UNAVAILABLE
                        .matcher(String.valueOf(failure.getMessage()))
                        .lookingAt()
                || failure instanceof SQLRecoverableException;
    }

    /** Whether the same statement may work later: it lost a deadlock, or ran out of time. */
    static boolean mayPass(SQLException failure) {
        return PASSING_STATE.matcher(state(failure)).matches()
                || hasMySqlCode(failure, MYSQL_TOO_SLOW)
                || failure instanceof SQLTimeoutException
                || failure instanceof SQLTransactionRollbackException;
    }

    /** Whether the database refuses a bound value, and would take the statement with another. */
    static boolean blamesValue(SQLException failure) {
        String state = state(failure);
        return failure instanceof SQLDataException
                || state.startsWith("22")
                || state.equals(POSTGRESQL_NO_SUCH_OPERATOR)
                || hasMySqlCode(failure, MYSQL_MIXED_COLLATIONS);
    }

    /** Whether the statement does not fit the database: it names a table or column that is not there, say. */
    static boolean blamesStatement(SQLException failure) {
        // SQLite gives no SQLSTATE, but starts its message with the name of its result code.
        return state(failure).startsWith("42")
                || String.valueOf(failure.getMessage()).startsWith("[SQLITE_ERROR]");
    }

    private static boolean hasMySqlCode(SQLException failure, Set<Integer> codes) {
        return (state(failure).equals("HY000") || state(failure).equals("70100"))
                && codes.contains(failure.getErrorCode());
    }

    private static String state(SQLException failure) {
        return Objects.requireNonNullElse(failure.getSQLState(), "");
    }
}
