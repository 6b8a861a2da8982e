package dev.millrace.flow.yaml;

import static dev.millrace.flow.Samples.PLANNER;
import static dev.millrace.flow.Samples.errors;
import static dev.millrace.flow.Samples.warnings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludesAndParametersTest {
    private static final String READER = """
            steps:
              Read:
                Consume: {Cluster: "#{cluster}"}
                terminate: [success]
            """;

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private Flow read(String text) throws IOException {
        return FlowReader.read(write("flow.yaml", text));
    }

    private static List<String> clusters(Flow flow) {
        return PLANNER.plan(flow).nodes().stream()
                .map(node -> node.id() + "="
                        + ((Samples.Consume) node.step()).settings().cluster())
                .toList();
    }

    @Test
    void includesAFileSeveralTimesWithParametersOfItsOwn() throws IOException {
        write("parts/outer.yaml", "groups: {Deep: {include: reader.yaml}}");
        write("parts/reader.yaml", "parameters: {cluster: own}\n" + READER);
        Flow flow = read("""
                parameters: {cluster: main, zone: eu}
                groups:
                  A: {include: parts/outer.yaml}
                  B: {include: parts/reader.yaml, parameters: {cluster: "#{zone}-1"}}
                  C: {include: parts/reader.yaml, parameters: {cluster: "#{cluster}"}}
                  D:
                """ + READER.indent(4));

        assertThat(clusters(flow)).containsExactly("A/Deep/Read=own", "B/Read=eu-1", "C/Read=main", "D/Read=main");
        assertThat(clusters(flow.withParameters(Map.of("zone", "us")))).contains("B/Read=us-1");
    }

    @Test
    void blamesTheIncludedFileForItsOwnProblems() throws IOException {
        Path part = write("part.yaml", READER);

        assertThat(errors(read("groups: {A: {include: part.yaml}}")))
                .singleElement()
                .asString()
                .startsWith(part + ":3: flow / A / Read");
    }

    @Test
    void refusesIncludesThatAreMissingCircularOrTooMany() throws IOException {
        Path loop = write("loop.yaml", "groups:\n  A:\n    include: ./flow.yaml");
        write("part.yaml", "parameters: {cluster: }");
        for (int i = 0; i < 30; i++) {
            write("deep" + i + ".yaml", "groups: {A: {include: deep" + (i + 1) + ".yaml}}");
            write(
                    "wide" + i + ".yaml",
                    i >= 15 ? "name: end" : "groups: {A: &next {include: wide" + (i + 1) + ".yaml}, B: *next}");
        }

        assertThatThrownBy(() -> read("groups: {A: {include: none.yaml}}"))
                .hasMessageContaining("flow.yaml:1: there is no file");
        assertThatThrownBy(() -> read("groups: {A: {include: loop.yaml}}"))
                .hasMessageStartingWith(loop + ":3: files include each other in a circle");
        assertThatThrownBy(() -> read("groups: {A: {include: deep0.yaml}}"))
                .hasMessageContaining("deep19.yaml:1: files include each other more than 20 deep");
        assertThatThrownBy(() -> read("groups: {A: {include: wide0.yaml}}"))
                .hasMessageContaining("more than 1000 times");
        assertThatThrownBy(() -> read("groups: {A: {include: part.yaml, parameters: {clutser: a}}}"))
                .hasMessageEndingWith("the included file has no parameter \"clutser\". Did you mean \"cluster\"?");
    }

    @Test
    void takesAValueFromTheCommandLineTheEnvironmentAFileOrItsDefault() throws IOException {
        write("cluster.txt", "\uFEFFfrom file\r\n");
        Flow fromEnvironment = read("parameters: {cluster: {env: PATH, file: cluster.txt, value: x}}\n" + READER);

        assertThat(clusters(fromEnvironment.withParameters(Map.of("cluster", "given"))))
                .containsExactly("Read=given");
        assertThat(clusters(fromEnvironment)).containsExactly("Read=" + System.getenv("PATH"));
        assertThat(clusters(
                        read("parameters: {cluster: {env: MILLRACE_UNSET, file: cluster.txt, value: x}}\n" + READER)))
                .containsExactly("Read=from file");
        assertThat(clusters(read("parameters: {cluster: {file: none.txt, value: '#{x}', literal: true}}\n" + READER)))
                .containsExactly("Read=#{x}");
    }

    @Test
    void reportsAMissingSecretWhenTheFlowIsChecked() throws IOException {
        Flow flow = read("parameters:\n  key: {sensitive: true, env: MILLRACE_UNSET, file: key.txt}");

        assertThat(errors(flow))
                .containsExactly(
                        folder.resolve("flow.yaml") + ":2: Parameter \"key\": the environment variable MILLRACE_UNSET "
                                + "is not set and there is no file " + folder.resolve("key.txt")
                                + ". Provide that, or give the value as \"key=...\" after the flow's name.");
        assertThat(errors(flow.withParameters(Map.of("key", "k")))).isEmpty();
    }

    @Test
    void warnsOfAParameterWithoutAValueInsideAText() throws IOException {
        assertThat(warnings(read("parameters: {cluster: }\n" + READER.replace("#{", "eu-#{"))))
                .singleElement()
                .asString()
                .contains("the parameter \"cluster\" has no value, so it counts as empty text.");
    }

    @Test
    void reportsReferencesThatCircleLeakOrGrowWithoutBound() throws IOException {
        var doubling = new StringBuilder("parameters:\n  p0: text\n");
        for (int i = 1; i < 60; i++) doubling.append("  p%d: '#{p%d}#{p%d}'\n".formatted(i, i - 1, i - 1));

        assertThat(errors(read("parameters: {a: '#{b}', b: '#{a}'}")))
                .singleElement()
                .asString()
                .contains("in a circle: a -> b -> a.");
        assertThat(errors(read("parameters: {a: '#{key}', key: {sensitive: true}}")))
                .singleElement()
                .asString()
                .endsWith("it refers to the sensitive parameter \"key\". Mark it sensitive too.");
        assertThat(errors(read(doubling.toString())))
                .singleElement()
                .asString()
                .endsWith("its value is larger than 1 MB, which is the limit.");
    }
}
