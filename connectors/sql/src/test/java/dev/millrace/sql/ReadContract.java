package dev.millrace.sql;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.testkit.Outcome;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What ExecuteSQL and ExecuteSQLRecord do on every database. */
abstract class ReadContract {
    private final Supplier<Db> server;
    private Db db;

    ReadContract(Supplier<Db> server) {
        this.server = server;
    }

    @BeforeEach
    void fill() {
        db = server.get()
                .table("people", "id INT PRIMARY KEY, name VARCHAR(40)")
                .execute("INSERT INTO people VALUES (1, 'Zoë 東京'), (2, 'O''Hara'), (3, NULL)");
    }

    @Test
    void writesAvroWithNifisAttributes() {
        FlowFile input = textFile("SELECT * FROM people ORDER BY id", "kept", "yes");
        FlowFile result = db.step(ExecuteSQL.class)
                .with("Compression Format", "DEFLATE")
                .given(input)
                .run()
                .only("success");
        assertThat(result.attributes())
                .containsEntry("kept", "yes")
                .containsEntry("executesql.row.count", "3")
                .containsEntry("executesql.resultset.index", "0")
                .containsEntry("mime.type", "application/avro-binary")
                .containsKeys("executesql.query.duration", "input.flowfile.uuid")
                .doesNotContainKeys("record.count", "fragment.index");
        assertThat(Db.json(result))
                .isEqualTo("[{\"id\":1,\"name\":\"Zoë 東京\"},{\"id\":2,\"name\":\"O'Hara\"},{\"id\":3,\"name\":null}]");
    }

    @Test
    void splitsAResultIntoFragments() {
        Outcome outcome = db.query()
                .with("Max Rows Per FlowFile", "2")
                .given(textFile("SELECT id FROM people ORDER BY id"), textFile("SELECT id FROM people WHERE id > 9"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("[{\"id\":1},{\"id\":2}]", "[{\"id\":3}]", "[]");
        assertThat(outcome.at("success"))
                .extracting(file -> file.attribute("fragment.index") + "/" + file.attribute("fragment.count"))
                .containsExactly("0/2", "1/2", "0/1");
    }

    @Test
    void failsWhatCannotRunAndGoesOn() {
        Outcome outcome = db.query()
                .given(
                        textFile("SELECT * FROM nowhere"),
                        textFile(" "),
                        textFile("SELECT id, id FROM people"),
                        textFile("\uFEFFUPDATE people SET name = 'Al' WHERE id = 3"),
                        textFile(
                                "SELECT name FROM people WHERE id = ?",
                                "sql.args.1.type",
                                "4",
                                "sql.args.1.value",
                                "3"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("[]", "[{\"name\":\"Al\"}]");
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("executesql.error.message"))
                .satisfiesExactly(
                        message -> assertThat(message).contains("nowhere", "Check the SQL"),
                        message -> assertThat(message).startsWith("There is no SQL to run."),
                        message -> assertThat(message).contains("two columns called \"id\""));
    }

    @Test
    void keepsAValueInsideItsQuotes() {
        List<String> values = List.of("O'Hara", "x' OR '1'='1", "\\' OR 1=1 -- ", "a; b\\", "\\;$$");
        Outcome outcome = db.query()
                .with("SQL Pre-Query", "DELETE FROM people; INSERT INTO people VALUES (1, '${v}'), (2, 'other')")
                .with("SQL Query", "SELECT name FROM people WHERE name = '${v}' /* ${v} */")
                .given(values.stream().map(value -> flowFile("v", value)).toArray(FlowFile[]::new))
                .run();
        assertThat(outcome.texts("success"))
                .isEqualTo(values.stream()
                        .map(value -> "[{\"name\":\"" + value.replace("\\", "\\\\") + "\"}]")
                        .toList());
    }

    @Test
    void readsBackAnyValueFromQuotes() {
        var random = new Random(7);
        String alphabet = "'\"`\\;-/*#$?{}[]Eé ";
        List<String> values = Stream.generate(() -> random.ints(random.nextInt(9), 0, alphabet.length())
                        .mapToObj(i -> alphabet.substring(i, i + 1))
                        .collect(Collectors.joining()))
                .limit(200)
                .toList();
        db.putSql()
                .with("SQL Statement", "INSERT INTO people /* it's ${v} */ VALUES (${n}, '<${v}''${v}>') -- ${v}")
                .given(IntStream.range(0, values.size())
                        .mapToObj(i -> flowFile("n", String.valueOf(10 + i), "v", values.get(i)))
                        .toArray(FlowFile[]::new))
                .run();
        assertThat(db.rows("SELECT name FROM people WHERE id >= 10 ORDER BY id"))
                .isEqualTo(values.stream()
                        .map(value -> "<" + value + "'" + value + ">")
                        .toList());
    }

    @Test
    void undoesAllOfAFlowFileWithoutAutoCommit() {
        Outcome outcome = db.query()
                .with("Set Auto Commit", "false")
                .with("SQL Pre-Query", "DELETE FROM people WHERE id = ${id}")
                .with("SQL Query", "SELECT COUNT(*) AS n FROM people")
                .with("SQL Post-Query", "DELETE FROM ${table} WHERE id = 9")
                .given(flowFile("id", "1", "table", "nowhere"), flowFile("id", "2", "table", "people"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("[{\"n\":2}]");
        assertThat(db.rows("SELECT id FROM people ORDER BY id")).containsExactly("1", "3");
    }

    @Test
    void listsTablesWithTheirCounts() {
        Outcome outcome = db.step(ListDatabaseTables.class)
                .with("Table Name Pattern", "people")
                .with("Include Count", "true")
                .run();
        assertThat(outcome.only("success").attributes())
                .containsEntry("db.table.name", "people")
                .containsEntry("db.table.type", "TABLE")
                .containsEntry("db.table.count", "3");
    }
}
