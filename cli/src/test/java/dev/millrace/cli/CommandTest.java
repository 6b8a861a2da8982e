package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.store.DataFolder;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The run and components commands, as a user types them. */
class CommandTest {
    static final String GREET = """
            name: Greet
            parameters: {greeting: Hello}
            inputs:
              in: {to: Greet}
            outputs: [out]
            steps:
              Greet:
                UpdateAttribute: {line: "#{greeting}, ${who}"}
                routes: {success: out}
            """;

    @TempDir
    Path folder;

    final StringWriter out = new StringWriter();
    final StringWriter err = new StringWriter();

    @Test
    void feedsAndDumpsPorts() throws IOException {
        Path in = Files.createDirectories(folder.resolve("in"));
        Files.writeString(in.resolve("a"), "first");
        Files.writeString(in.resolve("a.attributes.json"), "{\"who\": \"Zoë\"}");
        Files.writeString(in.resolve("b"), "second");
        Path dump = folder.resolve("dump");

        for (int times = 0; times < 2; times++) {
            assertThat(run(GREET, "greeting=Hi", "--in", "in=" + in, "--dump", dump.toString()))
                    .as(err.toString())
                    .isZero();
        }
        assertThat(dump.resolve("out/000001")).hasContent("first");
        assertThat(dump.resolve("out/000001.attributes.json"))
                .content(UTF_8)
                .contains("\"line\" : \"Hi, Zoë\"", "\"filename\" : \"a\"");
        assertThat(dump.resolve("out/000004")).hasContent("second");
        assertThat(out.toString()).containsPattern("Greet / Greet +2 +success 2");
    }

    @Test
    void saysWhereDataIsStuckAndKeepsIt() throws IOException {
        Path input = Files.writeString(folder.resolve("a"), "first");
        assertThat(run(GREET, "--in", "in=" + input)).isEqualTo(1);
        assertThat(err.toString()).contains("1 FlowFile waits in Greet / Greet [success] -> out", "--dump DIR");

        assertThat(run(GREET, "--dump", folder.resolve("dump").toString())).isZero();
        assertThat(folder.resolve("dump/out/000001")).hasContent("first");
    }

    @Test
    void refusesAnInvalidFlowWithAllItsProblems() throws IOException {
        assertThat(run(GREET.replace("${who}", "${who:toUper()}") + "  Odd:\n    GetFiel:\n"))
                .isEqualTo(2);
        assertThat(err.toString()).contains("toUpper", "GetFile");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void refusesUnknownParametersAndPorts() throws IOException {
        assertThat(run(GREET, "greting=Hi")).isEqualTo(2);
        assertThat(run(GREET, "--in", "inn=" + folder)).isEqualTo(2);
        assertThat(run(GREET, "secret")).isEqualTo(2);
        assertThat(err.toString())
                .contains("Did you mean \"greeting\"?", "no input port \"inn\"", "Write name=value")
                .doesNotContain("secret");
    }

    @Test
    void refusesADataFolderThatIsInUse() throws IOException {
        try (DataFolder held = DataFolder.open(folder.resolve("data"))) {
            assertThat(run(GREET)).isEqualTo(1);
            assertThat(err.toString()).contains(held.path() + " is in use");
        }
    }

    @Test
    void listsAndDescribesComponents() {
        assertThat(execute("components")).isZero();
        assertThat(execute("components", "org.apache.nifi.processors.standard.PutFile"))
                .isZero();
        assertThat(out.toString()).contains("ConsumeKafka", "Conflict Resolution Strategy (default: fail)");
        assertThat(execute("components", "PutFiel")).isEqualTo(2);
        assertThat(err.toString()).contains("Did you mean \"PutFile\"?");
    }

    @Test
    void aFlowLoadsOnlyTheLibrariesThatItNames() throws Exception {
        Files.writeString(folder.resolve("flow.yaml"), GREET);
        try (var run = Launched.start(folder, List.of("-verbose:class"), "run", "flow.yaml", "--until-idle")) {
            assertThat(run.status()).isZero();
            assertThat(run.output()
                            .lines()
                            .filter(line -> line.matches(
                                    ".*\\] (org\\.apache\\.(kafka|calcite|avro)|org\\.sqlite|com\\.zaxxer)\\..*")))
                    .isEmpty();
        }
    }

    int run(String flow, String... more) throws IOException {
        Path file = Files.writeString(folder.resolve("flow.yaml"), flow);
        var arguments = new ArrayList<>(
                List.of("run", "--until-idle", "--data", folder.resolve("data").toString(), file.toString()));
        arguments.addAll(List.of(more));
        return execute(arguments.toArray(String[]::new));
    }

    int execute(String... arguments) {
        CommandLine command =
                Millrace.commandLine().setOut(new PrintWriter(out, true)).setErr(new PrintWriter(err, true));
        return command.execute(arguments);
    }
}
