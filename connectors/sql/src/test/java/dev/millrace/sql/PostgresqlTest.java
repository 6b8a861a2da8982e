package dev.millrace.sql;

import static dev.millrace.sql.Pools.execute;
import static dev.millrace.sql.Pools.rows;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PostgresqlTest extends ServerContract {
    @TempDir
    static Path data;

    private static EmbeddedPostgres server;
    private static final int PORT = FreePort.find();

    @BeforeAll
    static void start() throws IOException {
        server = EmbeddedPostgres.builder()
                .setDataDirectory(data)
                .setCleanDataDirectory(false)
                .setPort(PORT)
                .start();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
    }

    @Override
    void startServer() throws IOException {
        start();
    }

    @Override
    void stopServer() throws IOException {
        stop();
    }

    @Override
    ConnectionPool database() {
        return pools.open(db().url(), db().driver());
    }

    @Override
    Db db() {
        return new Db("jdbc:postgresql://127.0.0.1:" + PORT + "/postgres?user=postgres", "org.postgresql.Driver");
    }

    @Override
    String caselessText() throws SQLException {
        execute(
                database(),
                "CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
        return "TEXT COLLATE caseless";
    }

    @Test
    void readsEveryTypeWithoutLoss() throws SQLException {
        var id = UUID.randomUUID();
        assertRead(
                "a SMALLINT, b BIGINT, c NUMERIC, d NUMERIC(5,2), e NUMERIC, f REAL, g BOOLEAN, h DATE, i TIME, "
                        + "j TIMESTAMP, k TIMESTAMPTZ, l UUID, m JSONB, n INT[], o BYTEA, p BIT(3), q INTERVAL",
                "7, 9007199254740993, 12345678901234567890.123, 1.5, 'NaN', 19.99, true, '0001-01-01', '12:00:00.123456', "
                        + "'2021-03-04 10:00:00.123456', '2021-03-04 10:00:00+05:30', '" + id
                        + "', '{\"a\": 1}', '{1,NULL}', '\\x00ff', B'101', '2 days'",
                7,
                9007199254740993L,
                new BigDecimal("12345678901234567890.123"),
                new BigDecimal("1.50"),
                Double.NaN,
                19.99f,
                true,
                LocalDate.of(1, 1, 1),
                LocalTime.parse("12:00:00.123456"),
                LocalDateTime.parse("2021-03-04T10:00:00.123456")
                        .atZone(ZoneId.systemDefault())
                        .toInstant(),
                Instant.parse("2021-03-04T04:30:00Z"),
                id,
                "{\"a\": 1}",
                Arrays.asList(1, null),
                new byte[] {0, -1},
                "101",
                "2 days");
    }

    @Test
    void failsAKeyThatTheColumnCannotBeComparedWith() throws SQLException {
        ConnectionPool database = database();
        execute(database, "CREATE TABLE strict (id INT)");
        assertThatThrownBy(() -> rows(pools.lookup(database, "strict", "id", null), 1, "one"))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("operator does not exist", "that the column id can be compared with");
    }

    @Test
    void copiesEveryTypeWithoutLoss() {
        db().execute("CREATE TYPE mood AS ENUM ('calm', 'glad')");
        assertRoundTrip(
                "a SMALLINT, b BIGINT, c NUMERIC(30,3), d NUMERIC, e REAL, f DOUBLE PRECISION, g BOOLEAN, h DATE, i TIME, "
                        + "j TIMESTAMP, k TIMESTAMPTZ, l UUID, m JSONB, n INT[], o BYTEA, p BIT(3), q INTERVAL, r mood, "
                        + "s TEXT[], \"order\" TEXT",
                "7, 9007199254740993, 12345678901234567890.120, 1.255, 19.99, 0.1, true, '1999-12-31', '12:00:00.123456', "
                        + "'2021-03-04 10:00:00.123456', '2021-03-04 10:00:00.5+05:30', '" + UUID.randomUUID()
                        + "', '{\"a\": 1}', '{1,NULL}', '\\x00ff', B'101', '2 days', 'glad', '{\"a,b\",é}', '00123'");
    }

    @Test
    void writesDecimalsAndTimesAsNifiDoes() {
        String sql = "SELECT 12.50::NUMERIC(9,2) AS d, DATE '2021-03-04' AS day, TIMESTAMP '2021-03-04 10:00:00' AS at";
        long at = Timestamp.valueOf("2021-03-04 10:00:00").getTime();
        long day = Timestamp.valueOf("2021-03-04 00:00:00").getTime();
        assertThat(Db.json(
                        db().step(ExecuteSQL.class).given(textFile(sql)).run().only("success")))
                .isEqualTo("[{\"d\":\"12.50\",\"day\":\"2021-03-04\",\"at\":\"2021-03-04 10:00:00.0\"}]");
        assertThat(db().query().given(textFile(sql)).run().texts("success"))
                .containsExactly("[{\"d\":\"12.50\",\"day\":\"%d\",\"at\":\"%d\"}]".formatted(day, at));
        assertThat(db().query()
                        .with("Use Avro Logical Types", "true")
                        .given(textFile(sql))
                        .run()
                        .texts("success"))
                .containsExactly("[{\"d\":12.50,\"day\":%d,\"at\":%d}]".formatted(day, at));
    }

    @Test
    void fetchesAResultPieceByPiece() {
        // Rows reach the writer, which refuses the first, before the server comes to the one that it cannot compute.
        Outcome outcome = db().query()
                .withService(
                        "Record Writer",
                        JsonRecordSetWriter.class,
                        "Schema Access Strategy",
                        "schema-text-property",
                        "Schema Text",
                        "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"a\",\"type\":\"int\"}]}")
                .given(textFile("SELECT 'x' AS a, 1 / (5000 - n) AS b FROM generate_series(1, 5000) n"))
                .run();
        assertThat(outcome.only("failure").attribute("executesql.error.message"))
                .contains("not an int");
    }

    @Test
    void sendsNothingOfAResultThatFailsMidway() {
        Outcome outcome = db().query()
                .with("Max Rows Per FlowFile", "100")
                .given(
                        textFile("SELECT 1 / (5000 - n) AS b FROM generate_series(1, 5000) n"),
                        textFile("SELECT 1 AS a"))
                .run();
        assertThat(outcome.only("failure").attribute("executesql.error.message"))
                .contains("division by zero");
        assertThat(outcome.texts("success")).containsExactly("[{\"a\":1}]");
    }
}
