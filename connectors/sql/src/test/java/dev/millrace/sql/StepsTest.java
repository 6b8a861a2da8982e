package dev.millrace.sql;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.processors.record.LookupRecord;
import dev.millrace.records.csv.CSVReader;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What does not depend on the kind of database. */
class StepsTest {
    @TempDir
    Path folder;

    private Db db;

    @BeforeEach
    void create() {
        db = Db.sqlite(folder.resolve("a.db")).table("events", "id INTEGER PRIMARY KEY, at INT");
    }

    @Test
    void joinsFragmentsThatComeApartAcrossARestart() {
        try (TestFlow flow = db.flow(
                "Put: {PutSQL: {JDBC Connection Pool: DB}, routes: {success: Out}, terminate: [retry, failure]}",
                "Put")) {
            flow.start().feed("In", WriteContract.fragment(textFile("UPDATE events SET at = 2"), "a", 1));
            flow.await(
                    "it waits", () -> flow.engine().status().queues().stream().anyMatch(queue -> queue.count() > 0));
            flow.start().feed("In", WriteContract.fragment(textFile("INSERT INTO events VALUES (1, 1)"), "a", 0));
            flow.await("both have left", () -> flow.at("Out").size() == 2);
            assertThat(flow.finish().engine().state("Put")).isEmpty();
        }
        assertThat(db.rows("SELECT * FROM events")).containsExactly("1|2");
    }

    @Test
    void failsFragmentsWhoseOthersDoNotCome() {
        try (TestFlow flow = db.flow("""
                Put: {PutSQL: {JDBC Connection Pool: DB, Transaction Timeout: 1 ms}, routes: {failure: Out}, terminate: [retry, success]}
                """, "Put")) {
            flow.start()
                    .feed("In", WriteContract.fragment(textFile("INSERT INTO events VALUES (1, 1)"), "a", 0))
                    .finish();
            assertThat(flow.at("Out").getFirst().attribute("error.message")).startsWith("Only 1 of 2 fragments came");
        }
        assertThat(db.rows("SELECT * FROM events")).isEmpty();
    }

    @Test
    void keepsTheCulpritAndThoseBehindItOnRollback() {
        try (TestFlow flow = db.flow("""
                Put:
                  PutSQL: {JDBC Connection Pool: DB, Rollback On Failure: true}
                  Yield Duration: 5 ms
                  routes: {success: Out}
                  terminate: [retry, failure]
                """, "Put")) {
            flow.start()
                    .feed(
                            "In",
                            textFile("INSERT INTO events (at) VALUES (1)"),
                            textFile("INSERT INTO later VALUES (1)"),
                            textFile("INSERT INTO events (at) VALUES (2)"));
            flow.await("it says why", () -> flow.bulletins().toString().contains("keeps it in its queue"));
            assertThat(db.rows("SELECT at FROM events")).containsExactly("1");
            db.table("later", "id INT");
            flow.await("all have left", () -> flow.at("Out").size() == 3);
        }
        assertThat(db.rows("SELECT at FROM events")).containsExactly("1", "2");
    }

    @Test
    void givesGeneratedKeysAndReadsFormats() {
        db.table("typed", "id INTEGER PRIMARY KEY, a, b, c");
        FlowFile sent = db.putSql()
                .with("SQL Statement", "INSERT INTO typed (a, b, c) VALUES (?, ?, ?)")
                .with("Obtain Generated Keys", "true")
                .given(flowFile(
                        "sql.args.1.type",
                        "91",
                        "sql.args.1.value",
                        "31.12.1999",
                        "sql.args.1.format",
                        "dd.MM.yyyy",
                        "sql.args.2.type",
                        "-3",
                        "sql.args.2.value",
                        "00ff",
                        "sql.args.2.format",
                        "hex",
                        "sql.args.3.type",
                        "12"))
                .run()
                .only("success");
        assertThat(sent.attribute("sql.generated.key")).isEqualTo("1");
        assertThat(db.rows("SELECT a, hex(b), c FROM typed")).containsExactly("1999-12-31|00FF|null");
    }

    @Test
    void writesCsvToColumnsOfAnyName() {
        db.table("\"odd table\"", "\"order\" TEXT, \"Größe \"\"m\"\"\" REAL, n INT");
        db.putRecords("odd table", "INSERT")
                .withService("Record Reader", CSVReader.class)
                .with("Post-Processing SQL", "INSERT INTO events VALUES (1, 1); INSERT INTO events VALUES (2, 2)")
                .given(textFile("\uFEFFOrder,\"größe \"\"m\"\"\",n\r\n00123,1234567.89,\r\n"))
                .run()
                .only("success");
        assertThat(db.rows("SELECT * FROM \"odd table\"")).containsExactly("00123|1234567.89|null");
        assertThat(db.rows("SELECT id FROM events")).containsExactly("1", "2");
    }

    @Test
    void runsStatementsFromAField() {
        db.putRecords("events", "Use statement.type Attribute")
                .with("Field Containing SQL", "sql")
                .with("Allow Multiple SQL Statements", "true")
                .given(textFile(
                        "{\"sql\":\"INSERT INTO events VALUES (1, ';'); INSERT INTO events VALUES (2, 2)\"}",
                        "statement.type",
                        "SQL"))
                .run()
                .only("success");
        assertThat(db.rows("SELECT * FROM events")).containsExactly("1|;", "2|2");
    }

    @Test
    void dropsNoStatementOfSeveral() {
        String two = "INSERT INTO events VALUES (1, 1); INSERT INTO events VALUES (2, 2)";
        Outcome outcome = db.query()
                .given(textFile(two), textFile("SELECT 1 AS n; -- done"))
                .run();
        assertThat(outcome.only("failure").attribute("failure.reason")).startsWith("SQLite would run only the first");
        assertThat(outcome.texts("success")).containsExactly("[{\"n\":1}]");
        db.putSql().given(textFile(two)).run().only("success");
        assertThat(db.rows("SELECT id FROM events")).containsExactly("1", "2");
    }

    @Test
    void keepsValuesThatAreNotOfTheirColumnsType() {
        db.table("loose", "n INT, d DECIMAL(9,2)").execute("INSERT INTO loose VALUES (1, 5), (2.5, 5.25), ('x', NULL)");
        String expected = "[{\"n\":1,\"d\":\"5\"},{\"n\":2.5,\"d\":\"5.25\"},{\"n\":\"x\",\"d\":null}]";
        assertThat(db.query().given(textFile("SELECT * FROM loose")).run().texts("success"))
                .containsExactly(expected);
        assertThat(Db.json(db.step(ExecuteSQL.class)
                        .given(textFile("SELECT * FROM loose"))
                        .run()
                        .only("success")))
                .isEqualTo(expected);
    }

    @Test
    void streamsAResultLargerThanItsMemory() {
        FlowFile result = db.query()
                .withMemoryBudget(1 << 20)
                .with(
                        "SQL Query",
                        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 30000) SELECT i, hex(zeroblob(50)) t FROM n")
                .polledOnce()
                .run()
                .at("success")
                .getFirst();
        assertThat(result.attribute("record.count")).isEqualTo("30000");
        assertThat(Samples.text(result)).endsWith("{\"i\":30000,\"t\":\"" + "0".repeat(100) + "\"}]");
    }

    @Test
    void startsAfterTheRowsThatAreThereAndIgnoresChangesOfOldOnes() {
        db.execute("INSERT INTO events VALUES (1, 1), (2, 1)");
        try (TestFlow flow = IncrementContract.follow(
                db, "Maximum-value Columns: id, Initial Load Strategy: Start at Current Maximum Values")) {
            assertThat(IncrementContract.ids(flow)).isEmpty();
            db.execute("UPDATE events SET at = 2", "INSERT INTO events VALUES (3, 1)");
            assertThat(IncrementContract.ids(flow)).containsExactly(3);
            assertThat(flow.at("Out").getFirst().attributes())
                    .containsEntry("maxvalue.id", "3")
                    .containsEntry("tablename", "events")
                    .containsEntry("querydbtable.row.count", "1");
        }
    }

    @Test
    void followsACustomQueryFromAnInitialValue() {
        db.execute("INSERT INTO events VALUES (9, 1), (10, 1), (11, 0)");
        FlowFile rows = db.step(QueryDatabaseTable.class)
                .with("Table Name", "doubled")
                .with("Custom Query", "SELECT id * 2 AS n, at FROM events;")
                .with("Additional WHERE Clause", "at = 1 OR at = 2")
                .with("Maximum-value Columns", "n")
                .with("initial.maxvalue.n", "18")
                .run()
                .only("success");
        assertThat(Db.json(rows)).isEqualTo("[{\"n\":20,\"at\":1}]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void needsASecondColumnForTooManyTies(boolean hasSecond) {
        db.execute(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20001) INSERT INTO events SELECT i, 1 FROM n");
        try (TestFlow flow =
                IncrementContract.follow(db, "Maximum-value Columns: " + (hasSecond ? "'at, id'" : "at"))) {
            flow.start().finish();
            db.execute("INSERT INTO events VALUES (30000, 1)");
            assertThat(IncrementContract.ids(flow)).hasSize(hasSecond ? 20_002 : 20_001);
            assertThat(flow.bulletins().toString().contains("1 new rows with at = 1 were not sent"))
                    .isEqualTo(!hasSecond);
        }
    }

    @Test
    void writesNifisPagesAndTakesOnlyNamesFromAttributes() {
        db.execute("INSERT INTO events VALUES (1, 1), (2, 1), (3, 1)");
        Outcome outcome = db.step(GenerateTableFetch.class)
                .with("Table Name", "${table}")
                .with("Maximum-value Columns", "id")
                .with("Partition Size", "2")
                .given(flowFile("table", "events"), flowFile("table", "events; DROP TABLE events"))
                .run();
        assertThat(outcome.texts("success"))
                .containsExactly(
                        "SELECT * FROM events WHERE id <= 3 ORDER BY id LIMIT 2",
                        "SELECT * FROM events WHERE id <= 3 ORDER BY id LIMIT 2 OFFSET 2");
        assertThat(outcome.at("success").getLast().attributes())
                .containsEntry("generatetablefetch.whereClause", "id <= 3")
                .containsEntry("generatetablefetch.offset", "2")
                .containsEntry("fragment.count", "2");
        assertThat(outcome.only("failure").attribute("generatetablefetch.sql.error"))
                .contains("which is not the name of a table");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MS SQL 2012+ | SELECT * FROM events WHERE 1=1 ORDER BY id OFFSET 1 ROWS FETCH NEXT 1 ROWS ONLY
            Oracle | SELECT * FROM (SELECT a.*, ROWNUM rnum FROM (SELECT * FROM events WHERE 1=1 ORDER BY id) a WHERE ROWNUM <= 2) WHERE rnum > 1
            """)
    void pagesInTheChosenDialect(String type, String secondPage) {
        db.execute("INSERT INTO events VALUES (1, 1), (2, 1)");
        Outcome outcome = db.step(GenerateTableFetch.class)
                .with("Database Type", type)
                .with("Table Name", "events")
                .with("Partition Size", "1")
                .given(flowFile())
                .run();
        assertThat(outcome.texts("success")).hasSize(2).endsWith(secondPage);
    }

    @Test
    void listsTablesAsRecords() {
        assertThat(db.step(ListDatabaseTables.class)
                        .withService("Record Writer", JsonRecordSetWriter.class)
                        .run()
                        .texts("success"))
                .containsExactly(
                        "[{\"tableName\":\"events\",\"catalog\":null,\"schemaName\":null,\"fullName\":\"events\","
                                + "\"tableType\":\"TABLE\",\"remarks\":null,\"rowCount\":null}]");
    }

    @Test
    void convertsAllOfAFlowFileOrNone() {
        Outcome outcome = db.step(ConvertJSONToSQL.class)
                .with("Statement Type", "UPDATE")
                .with("Table Name", "events")
                .given(
                        textFile("{\"ID\":7,\"at\":true}"),
                        textFile("[{\"id\":1,\"at\":1},5]"),
                        textFile("{\"id\":"),
                        textFile(""))
                .run();
        assertThat(outcome.texts("sql")).containsExactly("UPDATE events SET at = ? WHERE id = ?");
        assertThat(outcome.only("sql").attributes())
                .containsEntry("sql.args.1.value", "1")
                .containsEntry("sql.args.2.type", "4")
                .containsEntry("sql.args.2.value", "7")
                .containsEntry("sql.table", "events");
        assertThat(outcome.only("original").attribute("fragment.count")).isEqualTo("1");
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        message -> assertThat(message).startsWith("The value at line 1, column 18 is not an object."),
                        message -> assertThat(message).startsWith("The content is not JSON at line 1"),
                        message -> assertThat(message).startsWith("The content is empty"));
    }

    @Test
    void choosesThePoolByAttribute() {
        Db other = Db.sqlite(folder.resolve("b.db")).table("events", "id INT");
        String insert = "INSERT INTO events (id) VALUES (%d)";
        Outcome outcome = assertThatProcessor(PutSQL.class)
                .withNamedService("A", DBCPConnectionPool.class, db.settings())
                .withNamedService(
                        "B",
                        HikariCPConnectionPool.class,
                        "hikaricp-connection-url",
                        other.url(),
                        "hikaricp-driver-classname",
                        other.driver(),
                        "hikaricp-min-idle-conns",
                        "1")
                .withService("JDBC Connection Pool", DBCPConnectionPoolLookup.class, "a", "A", "b", "B")
                .given(
                        textFile(insert.formatted(1), "database.name", "a"),
                        textFile(insert.formatted(2), "database.name", "b"),
                        textFile(insert.formatted(3), "database.name", "c"))
                .run();
        assertThat(db.rows("SELECT id FROM events")).containsExactly("1");
        assertThat(other.rows("SELECT id FROM events")).containsExactly("2");
        assertThat(outcome.only("failure").attribute("error.message"))
                .isEqualTo("The attribute database.name is \"c\". Set it to one of [a, b].");
    }

    @Test
    void looksUpOneColumnAsText() {
        db.execute("INSERT INTO events VALUES (1, 7), (2, NULL)");
        Outcome outcome = assertThatProcessor(LookupRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .withNamedService("DB", DBCPConnectionPool.class, db.settings())
                .withService(
                        "Lookup Service",
                        SimpleDatabaseLookupService.class,
                        Db.POOL,
                        "DB",
                        "Table Name",
                        "events",
                        "Lookup Key Column",
                        "id",
                        "Lookup Value Column",
                        "at")
                .with("Result RecordPath", "/at")
                .with("key", "/id")
                .given(textFile("[{\"id\":1},{\"id\":2},{\"id\":3}]"))
                .run();
        assertThat(outcome.texts("success"))
                .containsExactly("[{\"id\":1,\"at\":\"7\"},{\"id\":2,\"at\":null},{\"id\":3,\"at\":null}]");
    }

    @Test
    void refusesSettingsThatDoNotFit() {
        db.putSql()
                .with("Database Session AutoCommit", "true")
                .isRefused("Support Fragmented Transactions", "Turn one off.");
        db.step(QueryDatabaseTable.class)
                .with("Table Name", "events")
                .with("Max Rows", "1")
                .isRefused("Max Rows", "there is no such property");
        db.putRecords("events", "INSERT")
                .with("Database Type", "Database Dialect Service")
                .isRefused("Database Type");
    }
}
