package dev.millrace.sql;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Step;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.processors.record.ConvertRecord;
import dev.millrace.records.avro.AvroReader;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A database for a test: direct access to it, and steps that are set up to use it. */
record Db(String url, String driver) {
    static final String POOL = "Database Connection Pooling Service";

    static Db sqlite(Path file) {
        return new Db("jdbc:sqlite:" + file + "?journal_mode=WAL&synchronous=OFF", "org.sqlite.JDBC");
    }

    /** An Avro file's records. */
    static String json(FlowFile avro) {
        return assertThatProcessor(ConvertRecord.class)
                .withService("Record Reader", AvroReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .given(avro)
                .run()
                .texts("success")
                .getFirst();
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url);
    }

    Db table(String name, String columns) {
        return execute("DROP TABLE IF EXISTS " + name, "CREATE TABLE " + name + " (" + columns + ")");
    }

    Db execute(String... statements) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) statement.execute(sql);
            return this;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    /** Each row's values as text, with a bar between them. */
    List<String> rows(String query) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            var rows = new ArrayList<String>();
            while (result.next()) {
                var row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) row.add(result.getString(i));
                rows.add(row.toString());
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    String[] settings() {
        return new String[] {"Database Connection URL", url, "Database Driver Class Name", driver};
    }

    ProcessorAssert step(Class<? extends Step> type) {
        String pool = type == PutSQL.class || type == ConvertJSONToSQL.class ? "JDBC Connection Pool" : POOL;
        return assertThatProcessor(type).withService(pool, DBCPConnectionPool.class, settings());
    }

    ProcessorAssert query() {
        return step(ExecuteSQLRecord.class).withService("Record Writer", JsonRecordSetWriter.class);
    }

    ProcessorAssert putSql() {
        return step(PutSQL.class);
    }

    ProcessorAssert putRecords(String table, String type) {
        return step(PutDatabaseRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .with("Table Name", table)
                .with("Statement Type", type);
    }

    /**
     * A flow of these steps, with the service DB and the output Out.
     *
     * @param first the step that the input In leads to; null for none
     */
    TestFlow flow(String steps, String first) {
        String text = """
                services:
                  DB: {DBCPConnectionPool: {Database Connection URL: "%s", Database Driver Class Name: %s}}
                outputs: [Out]
                steps:
                %s
                """.formatted(url, driver, steps.indent(2));
        if (first != null) text += "inputs: [In]\nchain: [In, " + first + "]\n";
        return TestFlow.of(FlowReader.read("test.yaml", text.getBytes(UTF_8)));
    }
}
