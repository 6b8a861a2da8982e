package dev.millrace.sql;

import static dev.millrace.sql.Pools.execute;
import static dev.millrace.sql.Pools.rows;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.LookupService;
import dev.millrace.records.avro.AvroReader;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.TestFlow;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** What the components do on every database server. */
abstract class ServerContract extends LookupContract {
    abstract Db db();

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

    @Test
    void keepsWritesWaitingInOrderWhileTheServerIsDown() throws Exception {
        Db db = db().table("patient", "id INT");
        try (TestFlow flow = db.flow("""
                Put: {PutSQL: {JDBC Connection Pool: DB}, routes: {success: Out}, terminate: [retry, failure], Yield Duration: 50 ms}
                """, "Put")) {
            flow.start().feed("In", textFile("INSERT INTO patient VALUES (1)")).finish();
            stopServer();
            try {
                flow.feed(
                        "In", textFile("UPDATE patient SET id = id + 1"), textFile("UPDATE patient SET id = id * 10"));
                flow.await("a bulletin says so", () -> !flow.bulletins().isEmpty());
            } finally {
                startServer();
            }
            flow.await("all is written", () -> flow.at("Out").size() == 3);
        }
        assertThat(db.rows("SELECT id FROM patient")).containsExactly("20");
    }

    @Test
    void sendsAStatementThatRunsOutOfTimeToRetry() throws SQLException {
        Db db = db().table("locked", "id INT PRIMARY KEY, n INT").execute("INSERT INTO locked VALUES (1, 1)");
        try (Connection other = db.connect();
                Statement holder = other.createStatement()) {
            other.setAutoCommit(false);
            holder.execute("UPDATE locked SET n = 2");
            db.putRecords("locked", "UPDATE")
                    .with("Max Wait Time", "1 sec")
                    .given(textFile("{\"id\":1,\"n\":3}"))
                    .run()
                    .only("retry");
        }
    }

    /** Copies a table's rows through Avro or JSON, and expects the same rows in the copy. */
    void assertRoundTrip(String columns, String values) {
        Db db = db().table("origin", "id INT, " + columns)
                .execute("INSERT INTO origin VALUES (1, " + values + ")", "INSERT INTO origin (id) VALUES (2)");
        for (String typed : List.of("true", "false")) {
            for (boolean avro : List.of(true, false)) {
                FlowFile result = (avro ? db.step(ExecuteSQL.class) : db.query())
                        .with("Use Avro Logical Types", typed)
                        .given(textFile("SELECT * FROM origin"))
                        .run()
                        .only("success");
                db.table("copy", "id INT, " + columns)
                        .putRecords("copy", "INSERT")
                        .withService("Record Reader", avro ? AvroReader.class : JsonTreeReader.class)
                        .given(result)
                        .run()
                        .only("success");
                assertThat(db.rows("SELECT * FROM copy"))
                        .as("typed %s, in Avro %s", typed, avro)
                        .isEqualTo(db.rows("SELECT * FROM origin"));
            }
        }
    }

    @Nested
    class Reads extends ReadContract {
        Reads() {
            super(() -> db());
        }
    }

    @Nested
    class Writes extends WriteContract {
        Writes() {
            super(() -> db());
        }
    }

    @Nested
    class Increments extends IncrementContract {
        Increments() {
            super(() -> db());
        }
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
