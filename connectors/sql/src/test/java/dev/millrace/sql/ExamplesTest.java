package dev.millrace.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.testkit.TestFlow;
import dev.millrace.testkit.cases.CaseResult;
import dev.millrace.testkit.cases.TestFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples that read a database, on one that their own setup.yaml has made. */
class ExamplesTest {
    static final Path FOLDER = Path.of("../../examples");

    @TempDir
    Path scratch;

    /** Runs the cases of a flow test on the flow.yaml of a folder. */
    static void assertPasses(Path example, Path scratch, String test) throws IOException, InterruptedException {
        String flow = "flow: \"" + example.resolve("flow.yaml").toAbsolutePath() + "\"\n";
        var results = new ArrayList<CaseResult>();
        new TestFile(
                        Files.writeString(scratch.resolve("real.test.yaml"), flow + test),
                        Catalog.load(ExamplesTest.class.getClassLoader()))
                .run(scratch, results::add);
        assertThat(results)
                .isNotEmpty()
                .allSatisfy(result ->
                        assertThat(result.verdict()).as(result.details()).isEqualTo(CaseResult.Verdict.PASS));
    }

    @Test
    void turnsTheJobsThatAreDueIntoAttributes() throws Exception {
        assertPasses(FOLDER.resolve("jobs-from-table"), scratch, """
                parameters: {db.url: "%s"}
                real: [Database, Find jobs]
                cases:
                  at eight:
                    send: {Find jobs: {attributes: {schedule: "08:00"}}}
                    expect:
                      Start job/success:
                        - attributes: {job: orders, source.table: orders, batch.size: "5000"}
                        - attributes: {job: heartbeat}
                """.formatted(
                        setUp("jobs-from-table").url()));
    }

    @Test
    void startsARunForEachNewRow() throws Exception {
        Db db = setUp("new-row-trigger");
        try (TestFlow flow = load("new-row-trigger/flow.yaml", db)) {
            flow.start().finish();
        }
        assertThat(db.rows("SELECT request_id, report FROM runs"))
                .containsExactly("1|daily sales", "2|customers' refunds");
    }

    @Test
    void publishesEachRow() throws Exception {
        assertPasses(FOLDER.resolve("table-to-kafka"), scratch, """
                parameters: {db.url: "%s"}
                real: [Database, Read changes]
                cases:
                  all rows at first:
                    expect:
                      Publish:
                        records:
                          - {id: 1, name: Customer 1, tier: gold, updated_at: "2026-03-01 09:00:00"}
                          - {id: 2, name: Customer 2, tier: basic, updated_at: "2026-03-01 09:00:00"}
                """.formatted(
                        setUp("table-to-kafka").url()));
    }

    private Db setUp(String example) {
        Db db = Db.sqlite(scratch.resolve("example.db"));
        try (TestFlow flow = load(example + "/setup.yaml", db)) {
            assertThat(flow.start().finish().bulletins()).isEmpty();
        }
        return db;
    }

    private static TestFlow load(String file, Db db) {
        return TestFlow.of(FlowReader.read(FOLDER.resolve(file)).withParameters(Map.of("db.url", db.url())));
    }
}
