package dev.millrace.sql;

import dev.millrace.api.FlowFile;
import java.sql.Connection;
import java.sql.SQLException;

/** Lends JDBC connections to one database. Any thread may use it. */
public interface ConnectionPool extends Database {
    @Override
    default ConnectionPool choose(FlowFile file) {
        return this;
    }

    /**
     * A connection in auto-commit mode. Closing it gives it back.
     *
     * @throws OutageException if none can be had
     */
    Connection connect();

    /** The connection URL with no credentials or options, for messages and provenance. */
    String address();

    /** What the driver says, with no secret in it. Pass this on, and never the exception itself. */
    String explain(SQLException failure);

    /** Closes a lent connection for good, so that the next attempt starts on a new one. */
    void discard(Connection connection);
}
