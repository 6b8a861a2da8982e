package dev.millrace.sql;

import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.TestFlow;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What PutSQL and PutDatabaseRecord do on every database. */
abstract class WriteContract {
    private static final String INSERT = "INSERT INTO items (id, item_name) VALUES (?, 'x')";

    private final Supplier<Db> server;
    private Db db;

    WriteContract(Supplier<Db> server) {
        this.server = server;
    }

    @BeforeEach
    void create() {
        db = server.get().table("items", "id INT PRIMARY KEY, item_name VARCHAR(20) NOT NULL, note VARCHAR(20)");
    }

    @Test
    void writesEachFlowFileWholeOrNotAtAll() {
        String many = IntStream.range(10, 1244)
                .mapToObj("{\"id\":%d,\"itemName\":\"n\"}"::formatted)
                .collect(Collectors.joining());
        Outcome outcome = db.putRecords("items", "INSERT")
                .given(
                        textFile("{\"ID\":1,\"itemName\":\"Zoë 東京\",\"extra\":1}"),
                        textFile("[{\"id\":2,\"item_name\":\"a\"},{\"id\":1,\"item_name\":\"again\"}]"),
                        textFile(many),
                        textFile("[{\"id\":3,\"item_name\":\"a\"},{\"id\":4.5,\"item_name\":\"a\"}]"),
                        textFile(""),
                        textFile("{\"id\":5}"),
                        textFile("{\"id\":"))
                .run();
        assertThat(outcome.at("success")).hasSize(3);
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("putdatabaserecord.error"))
                .satisfiesExactly(
                        message -> assertThat(message).contains("answered", "The transaction was rolled back."),
                        message -> assertThat(message)
                                .startsWith("record 2, field \"id\" is 4.5, which is not a whole number."),
                        message -> assertThat(message).startsWith("The column item_name of items needs a value"),
                        message -> assertThat(message).contains("the JSON ends too soon"));
        assertThat(db.rows("SELECT * FROM items WHERE id < 10")).containsExactly("1|Zoë 東京|null");
        assertThat(db.rows("SELECT COUNT(*), MAX(id) FROM items")).containsExactly("1235|1243");
        assertThat(outcome.counters()).containsEntry("INSERT updates performed", 1235L);
    }

    @Test
    void appliesChangesInOrder() {
        db.putRecords("items", "Use Record Path")
                .with("Statement Type Record Path", "/op")
                .with("Data Record Path", "/row")
                .given(textFile("""
                        {"op":"c","row":{"id":1,"item_name":"a"}} {"op":"c","row":{"id":2,"item_name":"b"}}
                        {"op":"u","row":{"id":1,"item_name":"A","note":"n"}} {"op":"d","row":{"id":2,"item_name":"b"}}
                        {"op":"UPSERT","row":{"id":3,"item_name":"c"}} {"op":"UPSERT","row":{"id":3,"item_name":"C"}}
                        {"op":"INSERT_IGNORE","row":{"id":3,"item_name":"no"}}
                        {"op":"INSERT_IGNORE","row":{"id":4,"item_name":"d"}}"""))
                .run()
                .only("success");
        assertThat(db.rows("SELECT * FROM items ORDER BY id")).containsExactly("1|A|n", "3|C|null", "4|d|null");
    }

    @Test
    void neverUpdatesWithoutTheKeyNorTakesSqlForATable() {
        db.execute("INSERT INTO items VALUES (1, 'a', NULL)");
        Outcome outcome = db.putRecords("${table}", "UPDATE")
                .with("Unmatched Column Behavior", "Ignore Unmatched Columns")
                .given(
                        textFile("{\"item_name\":\"all\"}", "table", "items"),
                        textFile("{\"id\":1,\"item_name\":\"b\"}", "table", "items SET note = 'x' --"),
                        textFile("{\"id\":1,\"item_name\":\"b\"}", "table", "ite_s"))
                .run();
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        message -> assertThat(message).startsWith("No field matches the key column id of items."),
                        message -> assertThat(message).contains("has no table \"items SET note"),
                        message -> assertThat(message).contains("has no table \"ite_s\""));
        assertThat(db.rows("SELECT * FROM items")).containsExactly("1|a|null");
    }

    @Test
    void failsOnlyTheStatementThatIsRefused() {
        Outcome outcome = db.putSql()
                .given(
                        insert("1"),
                        textFile("INSERT INTO items VALUES (2, 'é', NULL)"),
                        textFile("CREATE INDEX by_note ON items (note)"),
                        insert("3"),
                        insert("1"),
                        insert("four"),
                        textFile(INSERT),
                        insert("5"))
                .run();
        assertThat(db.rows("SELECT id FROM items ORDER BY id")).containsExactly("1", "2", "3", "5");
        assertThat(outcome.at("success")).hasSize(5);
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("sql.args.1.value"))
                .containsExactly("1", "four", null);
        assertThat(outcome.at("failure").get(1).attribute("error.message"))
                .startsWith("sql.args.1.value is not a value of the JDBC type 4.");
    }

    @Test
    void runsFragmentsAsOneTransactionInTheirOrder() {
        Outcome outcome = db.putSql()
                .given(
                        fragment(textFile("UPDATE items SET note = 'second' WHERE id = 1"), "good", 1),
                        fragment(insert("2"), "bad", 0),
                        fragment(insert("1"), "good", 0),
                        fragment(insert("2"), "bad", 1))
                .run();
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("fragment.identifier"))
                .containsExactly("bad", "bad");
        assertThat(db.rows("SELECT * FROM items")).containsExactly("1|x|second");
    }

    @Test
    void convertsJsonToStatementsThatPutSqlRuns() {
        try (TestFlow flow = db.flow("""
                Convert:
                  ConvertJSONToSQL: {JDBC Connection Pool: DB, Statement Type: Use statement.type Attribute, Table Name: items}
                  routes: {sql: Put}
                  terminate: [original, failure]
                Put: {PutSQL: {JDBC Connection Pool: DB}, routes: {success: Out}, terminate: [retry, failure]}
                """, "Convert")) {
            flow.start()
                    .feed(
                            "In",
                            textFile(
                                    "[{\"id\":1,\"itemName\":\"é\"},{\"id\":2,\"itemName\":1.50}]",
                                    "statement.type",
                                    "INSERT"),
                            textFile("{\"id\":2,\"note\":{\"a\":[1.0]}}", "statement.type", "UPDATE"),
                            textFile("{\"id\":1,\"itemName\":\"é\",\"note\":null}", "statement.type", "DELETE"))
                    .finish();
            assertThat(flow.bulletins()).isEmpty();
        }
        assertThat(db.rows("SELECT * FROM items")).containsExactly("2|1.50|{\"a\":[1.0]}");
    }

    static FlowFile fragment(FlowFile file, String identifier, int index) {
        return file.with(
                Map.of("fragment.identifier", identifier, "fragment.index", "" + index, "fragment.count", "2"));
    }

    private static FlowFile insert(String id) {
        return textFile(INSERT, "sql.args.1.type", "4", "sql.args.1.value", id);
    }
}
