package dev.millrace.script.nifi;

import dev.millrace.api.OutageException;
import dev.millrace.sql.ConnectionPool;
import dev.millrace.sql.Database;
import groovy.sql.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A script's {@code SQL}: a transaction on each database, for one run. */
public final class ScriptTransactions {
    private static final String DATABASE_NAME = "database.name";
    private static final int ANSWER_SECONDS = 5;

    private ScriptTransactions() {}

    /**
     * Commits if the run returns, and rolls back if it throws.
     *
     * @throws OutageException if a database cannot be reached, or is lost during the run
     */
    public static void around(Map<String, Database> databases, ScriptContext context, Consumer<Map<String, Sql>> run) {
        String chosen = databases.isEmpty()
                ? null
                : context.getProperty(DATABASE_NAME)
                        .evaluateAttributeExpressions()
                        .getValue();
        Map<String, String> attributes = chosen == null ? Map.of() : Map.of(DATABASE_NAME, chosen);
        var connections = new LinkedHashMap<String, Sql>();
        Runnable work = () -> run.accept(ScriptServices.named("SQL.", connections));
        for (var database : databases.entrySet()) {
            Runnable inner = work;
            work = () -> within(new ScriptDatabase(database.getValue()).pool(attributes), connection -> {
                connections.put(database.getKey(), new ScriptSql(connection));
                inner.run();
            });
        }
        work.run();
    }

    private static void within(ConnectionPool pool, Consumer<Connection> work) {
        // The pool rolls back what is uncommitted when it gets the connection back.
        try (Connection connection = pool.connect()) {
            try {
                connection.setAutoCommit(false);
                work.accept(connection);
                if (!connection.getAutoCommit()) connection.commit();
            } catch (Exception e) {
                if (connection.isValid(ANSWER_SECONDS)) throw e;
                throw new OutageException("The connection to " + pool.address() + " was lost.");
            }
        } catch (SQLException e) {
            throw new ProcessException(pool.explain(e));
        }
    }
}
