package dev.millrace.sql;

import static dev.millrace.sql.Pools.execute;
import static dev.millrace.sql.Pools.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.OutageException;
import dev.millrace.api.record.LookupService;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a lookup does on every database server. */
abstract class ServerContract extends LookupContract {
    abstract void stopServer() throws Exception;

    abstract void startServer() throws Exception;

    @Test
    void reportsAnOutageWhileTheServerIsDownAndThenGoesOn() throws Exception {
        ConnectionPool database = database();
        execute(database, "CREATE TABLE steady (id INT, name VARCHAR(9))", "INSERT INTO steady VALUES (1, 'a')");
        LookupService lookup = pools.lookup(database, "steady", "id", "name");
        assertThat(rows(lookup, 1)).containsExactly(List.of("a"));

        stopServer();
        try {
            for (int i = 0; i < 3; i++) {
                assertThatThrownBy(() -> rows(lookup, 1, 2))
                        .isInstanceOf(OutageException.class)
                        .hasMessageContaining(database.address());
            }
        } finally {
            startServer();
        }
        assertThat(patiently(lookup)).containsExactly(List.of("a"));
    }

    /** Checks the row as the first key of a batch, and as a later one. */
    void assertRead(String columns, String values, Object... expected) throws SQLException {
        ConnectionPool database = database();
        execute(
                database,
                "CREATE TABLE kinds (id INT, " + columns + ")",
                "INSERT INTO kinds VALUES (1, " + values + ")",
                "INSERT INTO kinds (id) VALUES (2)");
        LookupService lookup = pools.lookup(database, "kinds", "id", null);
        for (List<Object> row :
                List.of(rows(lookup, 1).getFirst(), rows(lookup, 2, 1).getLast())) {
            assertThat(row.subList(1, row.size())).containsExactly(expected);
        }
        assertThat(rows(lookup, 1, 2).getLast()).containsOnly(2, null);
    }

    private static List<List<Object>> patiently(LookupService lookup) {
        for (int attempt = 0; ; attempt++) {
            try {
                return rows(lookup, 1);
            } catch (OutageException e) {
                if (attempt == 100) throw e;
            }
        }
    }
}
