package dev.millrace.sql;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.records.sql.Lexicon;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** One lent connection, what kind of database it leads to, and the statements prepared on it. For one thread. */
final class Session implements AutoCloseable {
    private static final int KEPT_STATEMENTS = 16;
    private static final int ROWS_PER_FETCH = 1000;
    private static final int MYSQL_INCOMPLETE_ROLLBACK = 1196;
    private static final int LONGEST_EXPLANATION = 1000;

    private final ConnectionPool database;
    private final Connection connection;
    private final SequencedMap<String, PreparedStatement> prepared = new LinkedHashMap<>(32, 0.75f, true);
    private String product = "";
    private Dialect dialect = Dialect.GENERIC;
    private @Nullable Lexicon lexicon;
    private int timeoutSeconds;
    private boolean lost;

    private Session(ConnectionPool database) {
        this.database = database;
        this.connection = database.connect();
    }

    /** @throws OutageException if the database is away */
    static Session open(ConnectionPool database) {
        var session = new Session(database);
        try {
            session.product =
                    session.connection.getMetaData().getDatabaseProductName().toLowerCase(Locale.ROOT);
            session.dialect = Dialect.of(session.product);
            return session;
        } catch (SQLException e) {
            try (session) {
                throw session.outage(e);
            }
        }
    }

    /** The session if it leads to the database; otherwise it is closed, and another is opened. */
    static Session reuse(@Nullable Session session, ConnectionPool database) {
        if (session != null && session.database.equals(database)) return session;
        if (session != null) session.close();
        return open(database);
    }

    ConnectionPool database() {
        return database;
    }

    Connection connection() {
        return connection;
    }

    Dialect dialect() {
        return dialect;
    }

    Lexicon lexicon() throws SQLException {
        if (lexicon == null) lexicon = findLexicon();
        return lexicon;
    }

    /** How long each later statement may run; zero for no limit. JDBC counts whole seconds, so this rounds up. */
    void limitTime(Duration limit) {
        timeoutSeconds = Math.clamp(Math.ceilDiv(limit.toMillis(), 1000), 0, Integer.MAX_VALUE);
    }

    /** Returns whether statements now wait for {@link #commit}: some databases have no transactions. */
    boolean useTransactions(boolean wanted) throws SQLException {
        try {
            if (connection.getAutoCommit() == wanted) connection.setAutoCommit(!wanted);
        } catch (SQLFeatureNotSupportedException e) {
            return false;
        }
        return wanted && connection.getMetaData().supportsTransactions();
    }

    void commit() throws SQLException {
        if (!connection.getAutoCommit()) connection.commit();
    }

    /** Returns false if the database says that some changes stay, as MySQL does for a MyISAM table. */
    boolean rollBack() {
        try {
            forgetStatements();
            if (connection.getAutoCommit()) return false;
            if (dialect == Dialect.MYSQL) return rollBackMySql();
            connection.rollback();
            return true;
        } catch (SQLException e) {
            // SQLite ends the transaction itself after some failures, and its driver does not notice.
            if (dialect == Dialect.SQLITE && SqlFailures.blamesStatement(e)) return beginAgain();
            throw outage(e);
        }
    }

    /** Ends what a failure left open, so that the session can go on. */
    void abandon() {
        if (!lost) rollBack();
    }

    /** A statement that stays open for the same SQL to use again. */
    PreparedStatement prepare(String sql) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            if (dialect == Dialect.SQLITE && Statements.isSeveral(sql, Lexicon.SQLITE)) {
                throw new BadDataException("SQLite would run only the first of these statements. Give one at a time.");
            }
            if (prepared.size() == KEPT_STATEMENTS)
                prepared.pollFirstEntry().getValue().close();
            statement = connection.prepareStatement(sql);
            prepared.put(sql, statement);
        }
        return limited(statement);
    }

    /** A statement for the caller to close. */
    Statement statement() throws SQLException {
        return limited(connection.createStatement());
    }

    <S extends Statement> S limited(S statement) throws SQLException {
        if (timeoutSeconds > 0 || dialect.isIncluded()) statement.setQueryTimeout(timeoutSeconds);
        return statement;
    }

    void execute(List<String> statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = statement()) {
                statement.execute(sql);
            }
        }
    }

    /**
     * Makes the driver fetch a result piece by piece. PostgreSQL's does so only in a transaction.
     *
     * @param rows how many to fetch at a time; 0 for the usual number
     */
    void stream(Statement statement, int rows) throws SQLException {
        boolean rowByRow = dialect == Dialect.MYSQL
                && connection.getMetaData().getDriverName().startsWith("MySQL");
        try {
            statement.setFetchSize(rowByRow ? Integer.MIN_VALUE : rows > 0 ? rows : ROWS_PER_FETCH);
        } catch (SQLFeatureNotSupportedException ignored) {
            // It is only a hint.
        }
    }

    /**
     * What the database says of a statement that it refused, as a sentence.
     *
     * @throws OutageException if the trouble is not with the statement
     */
    String explain(SQLException failure) {
        SQLException cause = SqlFailures.cause(failure);
        if (SqlFailures.isOutage(cause)) throw outage(cause);
        String words = database.explain(cause);
        if (words.length() > LONGEST_EXPLANATION) words = words.substring(0, LONGEST_EXPLANATION) + "..";
        return database.address() + " answered: " + words + ".";
    }

    @Override
    public void close() {
        try (connection) {
            if (lost) database.discard(connection);
            lost = false;
        } catch (SQLException ignored) {
            // The pool drops a connection that it cannot reset, and all that counts has been committed.
        }
    }

    private OutageException outage(SQLException failure) {
        lost = true;
        return new OutageException("%s is not available: %s. Check the database."
                .formatted(database.address(), database.explain(failure)));
    }

    /** A statement that failed may still hold a batch or a result. */
    private void forgetStatements() throws SQLException {
        while (!prepared.isEmpty()) prepared.pollFirstEntry().getValue().close();
    }

    private boolean rollBackMySql() throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
            SQLWarning warning = statement.getWarnings();
            return warning == null || warning.getErrorCode() != MYSQL_INCOMPLETE_ROLLBACK;
        }
    }

    private boolean beginAgain() {
        try {
            execute(List.of("BEGIN"));
            return true;
        } catch (SQLException e) {
            throw outage(e);
        }
    }

    private Lexicon findLexicon() throws SQLException {
        return switch (dialect) {
            case POSTGRESQL -> Lexicon.POSTGRESQL;
            case SQLITE -> Lexicon.SQLITE;
            case SQL_SERVER -> Lexicon.SQL_SERVER;
            case MYSQL -> {
                try (Statement statement = connection.createStatement();
                        ResultSet mode = statement.executeQuery("SELECT @@sql_mode")) {
                    boolean plain = mode.next() && mode.getString(1).contains("NO_BACKSLASH_ESCAPES");
                    yield plain ? Lexicon.PLAIN_MYSQL : Lexicon.MYSQL;
                }
            }
            default -> {
                if (product.matches(".*(snowflake|redshift).*")) yield Lexicon.SNOWFLAKE;
                boolean likeHive = product.matches(".*(hive|impala|spark|databricks|bigquery|clickhouse).*");
                yield likeHive ? Lexicon.HIVE : Lexicon.STANDARD;
            }
        };
    }
}
