package dev.millrace.script.nifi;

import dev.millrace.sql.ConnectionPool;
import dev.millrace.sql.Database;
import java.sql.Connection;
import java.util.Map;

/** A connection pool in {@code CTL}. The script closes what it borrows. */
public final class ScriptDatabase {
    private final Database database;

    ScriptDatabase(Database database) {
        this.database = database;
    }

    public Connection getConnection() {
        return getConnection(Map.of());
    }

    public Connection getConnection(Map<?, ?> attributes) {
        return pool(attributes).connect();
    }

    ConnectionPool pool(Map<?, ?> attributes) {
        return database.choose(ScriptFile.having(attributes));
    }
}
