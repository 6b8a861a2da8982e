package dev.millrace.sql;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.processors.record.LookupRecord;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupFlowTest {
    @TempDir
    Path folder;

    @Test
    void enrichesRecordsWithThePropertiesThatNifiExports() throws Exception {
        try (var pools = new Pools()) {
            Pools.execute(
                    pools.open(url(), "org.sqlite.JDBC"),
                    "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, tier TEXT)",
                    "INSERT INTO customers VALUES (1, 'Ann', 'gold')");
        }
        Outcome outcome = lookUpWith("Validation-query", "SELECT 1")
                .given(textFile("[{\"id\":1},{\"id\":2}]"))
                .run();

        assertThat(outcome.texts("success"))
                .containsExactly(
                        "[{\"id\":1,\"name\":\"Ann\",\"tier\":\"gold\"},{\"id\":2,\"name\":null,\"tier\":null}]");
    }

    @Test
    void refusesWhatThePoolCannotDo() {
        lookUpWith("Password Source", "PASSWORD_PROVIDER").isRefused("Password Source", "Set \"Password\" instead.");
        lookUpWith("Max Wait Time", "soon").isRefused("Max Wait Time", "\"soon\" is not a length of time");
    }

    private ProcessorAssert lookUpWith(String poolProperty, String value) {
        return assertThatProcessor(LookupRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class)
                .withNamedService(
                        "shop",
                        DBCPConnectionPool.class,
                        "Database Connection URL",
                        url(),
                        "Database Driver Class Name",
                        "org.sqlite.JDBC",
                        "dbcp-max-idle-conns",
                        "8",
                        "dbcp-max-conn-lifetime",
                        "-1",
                        poolProperty,
                        value)
                .withService(
                        "lookup-service",
                        DatabaseRecordLookupService.class,
                        "dbrecord-lookup-dbcp-service",
                        "shop",
                        "dbrecord-lookup-table-name",
                        "customers",
                        "dbrecord-lookup-key-column",
                        "id",
                        "dbrecord-lookup-value-columns",
                        "name, tier",
                        "dbrecord-lookup-cache-size",
                        "100")
                .with("result-contents", "record-fields")
                .with("result-record-path", "/")
                .with("key", "/id");
    }

    private String url() {
        return "jdbc:sqlite:" + folder.resolve("shop.db");
    }
}
