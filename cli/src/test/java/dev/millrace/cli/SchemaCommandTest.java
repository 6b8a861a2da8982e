package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.yaml.YamlWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaCommandTest {
    private static final Path EXAMPLES = Path.of("..", "examples");
    private static final SchemaRegistry VALIDATORS = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final String PRINTED = print();
    private static final Schema SCHEMA = VALIDATORS.getSchema(PRINTED);

    private static String print() {
        var out = new StringWriter();
        assertThat(Millrace.commandLine().setOut(new PrintWriter(out)).execute("schema"))
                .isZero();
        return out.toString();
    }

    @Test
    void printsAValidSchema() {
        // The validator has this one among its own resources.
        Schema meta = VALIDATORS.getSchema(SchemaLocation.of(SpecificationVersion.DRAFT_7.getDialectId()));

        assertThat(meta.validate(PRINTED, InputFormat.JSON)).isEmpty();
    }

    @Test
    void acceptsTheExampleAsItIsWrittenAndInItsCanonicalForm() throws IOException {
        Path file = EXAMPLES.resolve("charges/flow.yaml");
        String canonical = new YamlWriter(Catalog.load(getClass().getClassLoader()))
                .write(FlowReader.read(file))
                .text();

        assertThat(SCHEMA.validate(Files.readString(file), InputFormat.YAML)).isEmpty();
        assertThat(SCHEMA.validate(canonical, InputFormat.YAML)).isEmpty();
    }

    @Test
    void acceptsTheFlowsOfTheGuide() throws IOException {
        List<String> flows = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("..", "docs", "flows.md")))
                .results()
                .map(match -> match.group(1))
                .toList();

        var planner = new Planner(Catalog.load(getClass().getClassLoader()), Clock.systemUTC());

        assertThat(flows)
                .allSatisfy(flow ->
                        assertThat(SCHEMA.validate(flow, InputFormat.YAML)).isEmpty());
        assertThat(flows)
                .filteredOn(flow -> !flow.contains("include:") && !flow.contains("env:"))
                .isNotEmpty()
                .allSatisfy(flow -> assertThat(planner.review(FlowReader.read("guide.yaml", flow.getBytes(UTF_8)))
                                .problems())
                        .isEmpty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            setps: {}                                                           | setps
            format: 2                                                           | /format
            Execution Engine: FAST                                              | /Execution Engine
            steps: {A: {GetFlie: {}}}                                           | GetFlie
            steps: {A: {JsonTreeReader: {}}}                                    | JsonTreeReader
            steps: {A: {GetFile: {}}}                                           | Input Directory
            steps: {A: {GetFile: {Input Directory: in, Batch Sise: 1}}}         | Batch Sise
            steps: {A: {GetFile: {Input Directory: in, Batch Size: many}}}      | Batch Size
            steps: {A: {RouteOnAttribute: {Routing Strategy: Guess}}}           | Routing Strategy
            steps: {A: {LogAttribute: {}, routes: {success: {stpe: B}}}}        | stpe
            groups: {A: {include: a.yaml, steps: {}}}                           | steps
            parameters: {a: {secret: true}}                                     | secret
            """)
    void refusesAMistake(String flow, String culprit) {
        assertThat(SCHEMA.validate(flow, InputFormat.YAML).toString()).contains(culprit);
    }
}
