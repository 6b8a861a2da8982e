package dev.millrace.processors.record;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QueryRecordTest {
    private static final String PEOPLE = """
            {"name":"Ann","age":41,"paid":1.230}
            {"name":"O'Hara","age":17,"paid":12345678901234567.89}
            """;

    @Test
    void sendsEachResultToItsQuerysRouteAndTheInputToOriginal() {
        Outcome outcome = queryRecord()
                .with("adults", "select * from flowfile where AGE >= 18")
                .with("names", "SELECT UPPER(name) AS loud, paid FROM FLOWFILE")
                .with("total", "SELECT SUM(paid) AS total FROM FLOWFILE")
                .with("nobody", "SELECT * FROM FLOWFILE WHERE age > 100")
                .given(textFile(PEOPLE, "source", "census"))
                .run();

        assertThat(outcome.texts("adults")).containsExactly("[{\"name\":\"Ann\",\"age\":41,\"paid\":1.230}]");
        assertThat(outcome.texts("names"))
                .containsExactly(
                        "[{\"loud\":\"ANN\",\"paid\":1.230},{\"loud\":\"O'HARA\",\"paid\":12345678901234567.89}]");
        assertThat(outcome.texts("total")).containsExactly("[{\"total\":12345678901234569.120}]");
        assertThat(outcome.texts("nobody")).containsExactly("[]");
        assertThat(outcome.texts("original")).containsExactly(PEOPLE);
        assertThat(outcome.only("original").attribute(QueryRecord.ROUTE)).isEqualTo("original");
        assertThat(outcome.only("names").attributes())
                .containsAllEntriesOf(Map.of(
                        QueryRecord.ROUTE,
                        "names",
                        "record.count",
                        "2",
                        "mime.type",
                        "application/json",
                        "source",
                        "census"));
    }

    @Test
    void leavesOutAnEmptyResultWhenAskedTo() {
        Outcome outcome = queryRecord()
                .with("include-zero-record-flowfiles", "false")
                .with("dbf-default-precision", "10")
                .with("nobody", "SELECT * FROM FLOWFILE WHERE age > 100")
                .given(textFile(PEOPLE), textFile("[]"))
                .run();

        assertThat(outcome.at("nobody")).isEmpty();
        assertThat(outcome.at("original")).hasSize(2);
    }

    @Test
    void keepsAnAttributeInsideItsQuotes() {
        Outcome outcome = queryRecord()
                .with("named", "SELECT age FROM FLOWFILE WHERE name = '${name}'")
                .given(textFile(PEOPLE, "name", "O'Hara"), textFile(PEOPLE, "name", "x' OR age > 0 OR name = 'x"))
                .run();

        assertThat(outcome.texts("named")).containsExactly("[{\"age\":17}]", "[]");
    }

    @Test
    void pastesAnAttributeInWhenAskedTo() {
        Outcome outcome = queryRecord()
                .with("Escape Quoted Values", "false")
                .with("named", "SELECT age FROM FLOWFILE WHERE name IN ('${names}')")
                .given(textFile(PEOPLE, "names", "Bo','Ann"))
                .run();

        assertThat(outcome.texts("named")).containsExactly("[{\"age\":41}]");
    }

    @Test
    void sendsNoResultIfAnyQueryFails() {
        Outcome outcome = queryRecord()
                .with("all", "SELECT * FROM FLOWFILE")
                .with("typo", "SELECT nmae FROM FLOWFILE")
                .given(textFile(PEOPLE), textFile("{\"name\":"))
                .run();

        assertThat(outcome.at("all")).isEmpty();
        assertThat(outcome.at("original")).isEmpty();
        assertThat(outcome.texts("failure")).containsExactly(PEOPLE, "{\"name\":");
        FlowFile failed = outcome.at("failure").getFirst();
        assertThat(failed.attribute(QueryRecord.ROUTE)).isEqualTo("failure");
        assertThat(failed.attribute(Output.FAILURE_REASON))
                .contains("query \"typo\": there is no column \"nmae\"", "Did you mean \"name\"?");
    }

    @Test
    void refusesSqlThatDoesNotParse() {
        queryRecord()
                .with("broken", "SELECT name\nFROM FLOWFILE\nWHERE age >> 3")
                .isRefused("broken", "the SQL does not parse", "line 3, column 11");
    }

    @Test
    void refusesAQueryNamedAfterOneOfItsOwnRoutes() {
        queryRecord().with("original", "SELECT * FROM FLOWFILE").isRefused("Rename the query");
    }

    private static ProcessorAssert queryRecord() {
        return assertThatProcessor(QueryRecord.class)
                .withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class);
    }
}
