package dev.millrace.sql;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Collects statements, and sends them to the database in order and in few exchanges. */
final class Batcher {
    private static final int ROWS_PER_INSERT = 50;

    /** The least limit of the included databases is SQLite's 32,766. */
    private static final int MOST_PARAMETERS = 32_000;

    /** Bounds memory, and keeps an insert of many rows within MySQL's packet. */
    private static final long MOST_BYTES = 1 << 20;

    private final Session session;
    private final List<Object[]> rows = new ArrayList<>();
    private final List<String> plain = new ArrayList<>();
    private String sql = "";
    private boolean joinsRows;
    private long bytes;
    private int limit = Integer.MAX_VALUE;
    private int sent;

    Batcher(Session session) {
        this.session = session;
    }

    Session session() {
        return session;
    }

    /** The most statements to send at once; 0 for no limit. */
    void limit(int statements) {
        limit = statements == 0 ? Integer.MAX_VALUE : statements;
    }

    int batchesSent() {
        return sent;
    }

    /** @param endsInValues whether it is an INSERT that ends with its one row of parameters, which more may follow */
    void add(String statement, Object[] values, boolean endsInValues) throws SQLException {
        if (values.length == 0 && statement.indexOf('?') < 0) {
            add(statement);
            return;
        }
        if (!plain.isEmpty() || !statement.equals(sql)) flush();
        sql = statement;
        joinsRows = endsInValues && session.dialect().isIncluded();
        rows.add(values);
        added(rows.size(), Parameters.weight(values));
    }

    /** Adds a statement that has no parameters. */
    void add(String statement) throws SQLException {
        if (!rows.isEmpty()) flush();
        plain.add(statement);
        added(plain.size(), statement.length());
    }

    void flush() throws SQLException {
        if (rows.isEmpty() && plain.isEmpty()) return;
        if (plain.isEmpty()) sendRows(rows.subList(joinsRows ? sendJoined() : 0, rows.size()));
        else sendPlain();
        rows.clear();
        plain.clear();
        bytes = 0;
        sent++;
    }

    private void added(int count, long weight) throws SQLException {
        bytes += weight;
        if (count >= limit || bytes >= MOST_BYTES) flush();
    }

    /** Sends as many rows as fill whole statements, and says how many that is. */
    private int sendJoined() throws SQLException {
        int width = rows.getFirst().length;
        int each = Math.min(ROWS_PER_INSERT, MOST_PARAMETERS / width);
        if (each < 2 || rows.size() < each) return 0;
        PreparedStatement statement = session.prepare(sql + (", " + Dialect.parameters(width)).repeat(each - 1));
        int done = 0;
        for (; done + each <= rows.size(); done += each) {
            for (int i = 0; i < each; i++) Parameters.bind(session, statement, i * width, rows.get(done + i));
            statement.addBatch();
        }
        statement.executeBatch();
        return done;
    }

    private void sendRows(List<Object[]> rest) throws SQLException {
        if (rest.isEmpty()) return;
        PreparedStatement statement = session.prepare(sql);
        boolean batches = batches(rest.size());
        for (Object[] values : rest) {
            Parameters.bindAll(session, statement, values);
            if (batches) statement.addBatch();
            else if (statement.execute()) statement.getResultSet().close();
        }
        if (batches) statement.executeBatch();
    }

    private void sendPlain() throws SQLException {
        try (Statement statement = session.statement()) {
            if (session.dialect() == Dialect.SQLITE) {
                // Its other methods run the first statement of a text, and drop the rest without a word.
                for (String text : plain) statement.executeUpdate(text);
            } else if (batches(plain.size())) {
                for (String text : plain) statement.addBatch(text);
                statement.executeBatch();
            } else {
                for (String text : plain) statement.execute(text);
            }
        }
    }

    private boolean batches(int count) throws SQLException {
        return count > 1 && session.connection().getMetaData().supportsBatchUpdates();
    }
}
