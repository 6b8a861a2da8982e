package dev.millrace.sql;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.TestFlow;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** That the steps which follow a table miss no row and repeat none, on every database. */
abstract class IncrementContract {
    private static final String NOON = "'2024-05-01 12:00:00.123'";
    private static final String LATER = "'2024-05-01 12:00:00.124'";

    private final Supplier<Db> server;

    IncrementContract(Supplier<Db> server) {
        this.server = server;
    }

    @ParameterizedTest
    @ValueSource(strings = {"id INT PRIMARY KEY", "id INT"})
    void sendsRowsThatComeLaterWithTheSameTime(String key) {
        Db db = server.get().table("events", key + ", at TIMESTAMP(3) NULL");
        db.execute("INSERT INTO events VALUES (5, " + NOON + "), (6, NULL), (7, " + NOON + "), (8, NULL), (9, " + NOON
                + ")");
        try (TestFlow flow =
                follow(db, "Maximum-value Columns: at, Max Rows Per FlowFile: 1, Maximum Number of Fragments: 1")) {
            assertThat(ids(flow)).containsExactly(5, 6, 7, 8, 9);
            db.execute("INSERT INTO events VALUES (1, " + NOON + "), (2, " + LATER + ")");
            assertThat(ids(flow)).containsExactly(1, 2, 5, 6, 7, 8, 9);
            assertThat(ids(flow)).hasSize(7);
        }
    }

    @Test
    void sendsTheFirstRowOfATableThatWasEmpty() {
        Db db = server.get().table("events", "id INT PRIMARY KEY, name VARCHAR(9)");
        try (TestFlow flow =
                follow(db, "Maximum-value Columns: name, Initial Load Strategy: Start at Current Maximum Values")) {
            assertThat(ids(flow)).isEmpty();
            db.execute("INSERT INTO events VALUES (1, 'a'), (2, 'o''hara')");
            assertThat(ids(flow)).containsExactly(1, 2);
            db.execute("INSERT INTO events VALUES (3, 'z')");
            assertThat(ids(flow)).containsExactly(1, 2, 3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", Column for Value Partitioning: id"})
    void pagesThroughEveryNewRowOnce(String paging) {
        Db db = server.get().table("events", "id INT PRIMARY KEY, at TIMESTAMP(3) NULL");
        db.execute("INSERT INTO events VALUES (1, " + NOON + "), (2, NULL), (3, " + NOON + "), (4, " + NOON + "), (5, "
                + NOON + ")");
        try (TestFlow flow = db.flow("""
                Page:
                  GenerateTableFetch: {Database Connection Pooling Service: DB, Table Name: "${table}", Columns to Return: id,
                    Maximum-value Columns: at, Partition Size: 2%s}
                  routes: {success: Fetch}
                  terminate: [failure]
                Fetch:
                  ExecuteSQLRecord: {Database Connection Pooling Service: DB, Record Writer: {JsonRecordSetWriter: }}
                  routes: {success: Out}
                  terminate: [failure]
                """.formatted(paging), "Page")) {
            flow.start().feed("In", flowFile("table", "events")).finish();
            db.execute("INSERT INTO events VALUES (6, " + NOON + "), (0, " + LATER + ")");
            flow.feed("In", flowFile("table", "events"), flowFile("table", "events"));
            assertThat(ids(flow)).containsExactly(0, 1, 2, 3, 4, 5, 6);
            assertThat(flow.bulletins()).isEmpty();
        }
    }

    static TestFlow follow(Db db, String settings) {
        return db.flow("""
                Follow:
                  QueryDatabaseTableRecord: {Database Connection Pooling Service: DB, Table Name: events, Columns to Return: id,
                    Record Writer: {JsonRecordSetWriter: }, %s}
                  Yield Duration: 1 ms
                  routes: {success: Out}
                """.formatted(settings), null);
    }

    /** Restarts the flow, and gives the ids of all the rows that it has sent once it is idle. */
    static List<Integer> ids(TestFlow flow) {
        return flow.start().finish().texts("Out").stream()
                .flatMap(Pattern.compile("\\D+")::splitAsStream)
                .filter(id -> !id.isEmpty())
                .map(Integer::valueOf)
                .sorted()
                .toList();
    }
}
