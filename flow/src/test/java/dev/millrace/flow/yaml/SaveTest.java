package dev.millrace.flow.yaml;

import static dev.millrace.flow.yaml.Yamls.SHOP;
import static dev.millrace.flow.yaml.Yamls.WRITER;
import static dev.millrace.flow.yaml.Yamls.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Funnel;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveTest {
    private static final String CHAIN = """
            chain: [A, B, C]
            steps:
              A: {Consume: {Cluster: west, Lossy: true}}
              B: {Pass: }
              C: {Store: , terminate: [success]}
            """;

    @TempDir
    Path folder;

    private YamlWriter.Written save(String text, UnaryOperator<Flow> edit) throws IOException {
        Path file = Files.writeString(folder.resolve("flow.yaml"), text);
        return WRITER.saveOver(file, edit.apply(FlowReader.read(file)));
    }

    private String diff(String text, UnaryOperator<Flow> edit) throws IOException {
        YamlWriter.Written written = save(text, edit);
        assertThat(written.notes()).isEmpty();
        return Yamls.diff(text, written.text());
    }

    private static UnaryOperator<Flow> changing(String id, Function<ProcessorSpec, Element> change) {
        return flow -> flow.with(flow.root().with(change.apply(step(flow, id))));
    }

    private static UnaryOperator<Flow> replacing(Set<String> ids, Element... added) {
        return flow -> flow.with(flow.root()
                .withElements(flow.root().elements().stream()
                        .filter(each -> !ids.contains(each.id()))
                        .toList())
                .with(added));
    }

    private static Connection success(String from, String to) {
        Connection named = Connection.of(from, to).taking(List.of("success"));
        return (Connection) named.with(named.header().withName(""));
    }

    @Test
    void changesNothingIfNothingChanged() throws IOException {
        assertThat(save(SHOP.strip(), flow -> flow).text()).isEqualTo(SHOP.strip());
    }

    @Test
    void changesAProperty() throws IOException {
        assertThat(diff(SHOP, changing("Read", step -> step.with("Lossy", "true"))))
                .isEqualTo("""
                -      Lossy: false # On purpose.
                +      Lossy: true # On purpose.
                """);
        assertThat(diff(SHOP, changing("Greet", step -> step.with("tone", null).with("Tone", "COOL"))))
                .isEqualTo("""
                -      tone: warm
                +      tone: cool
                """);
        assertThat(diff(SHOP, changing("Greet", step -> step.with("note", "two\nmore\nlines\n"))))
                .isEqualTo("+        more\n");
    }

    @Test
    void addsAndRemovesAProperty() throws IOException {
        assertThat(diff(
                        SHOP,
                        changing("Read", step -> step.with("Cluster", "east").with("Commit Offsets", "false"))))
                .isEqualTo("""
                -      Cluster: '#{cluster}'
                +      Commit Offsets: false
                """);
        assertThat(diff(CHAIN, changing("A", step -> step.with("Cluster", null).with("Commit Offsets", "false"))))
                .isEqualTo("""
                -  A: {Consume: {Cluster: west, Lossy: true}}
                +  A: {Consume: {Lossy: true, Commit Offsets: false}}
                """);
    }

    @Test
    void addsAStep() throws IOException {
        ProcessorSpec audit =
                ProcessorSpec.of("Audit", "org.example.nifi.Greeting").with("Tone", "warm");
        Element placed = audit.with(audit.header().at(new Position(300, 300)));

        assertThat(diff(
                        SHOP,
                        replacing(
                                Set.of("Greet -> Write"),
                                placed,
                                success("Greet", "Audit"),
                                success("Audit", "Write"))))
                .isEqualTo("""
                -      success: Write # Always.
                +      success: Audit # Always.
                +  Audit:
                +    Greet:
                +    routes:
                +      success: Write
                +
                +  Audit: [300, 300]
                """);
    }

    @Test
    void removesAStepWithItsComment() throws IOException {
        assertThat(diff(SHOP, replacing(Set.of("Greet", "Read -> Greet", "Greet -> Write"), success("Read", "Write"))))
                .isEqualTo("""
                -    routes: {success: Greet}
                -
                -  # Customers like this.
                -  Greet:
                -    org.example.old.Hello_1_0:
                -      tone: warm
                -      note: |
                -        two
                -        lines
                -    routes:
                -      success: Write # Always.
                +    routes: {success: Write}
                -  Greet: [0, 200.0] # Leave room.
                """);
    }

    @Test
    void renamesAStepAndKeepsItsId() throws IOException {
        assertThat(diff(SHOP, changing("Greet", step -> step.with(step.header().withName("Welcome")))))
                .isEqualTo("""
                -    routes: {success: Greet}
                +    routes: {success: Welcome}
                -  Greet:
                +  Welcome:
                +    id: Greet
                """);
    }

    @Test
    void movesAStep() throws IOException {
        assertThat(diff(SHOP, changing("Greet", step -> step.with(step.header().at(new Position(40.5, 200))))))
                .isEqualTo("""
                -  Greet: [0, 200.0] # Leave room.
                +  Greet: [40.5, 200.0] # Leave room.
                """);
    }

    @Test
    void keepsAChain() throws IOException {
        assertThat(diff(
                        CHAIN,
                        replacing(
                                Set.of("B -> C"),
                                ProcessorSpec.of("New", "Pass"),
                                success("B", "New"),
                                success("New", "C"))))
                .isEqualTo("""
                -chain: [A, B, C]
                +chain: [A, B, New, C]
                +  New:
                +    Pass:
                """);
    }

    @Test
    void keepsWindowsLineEnds() throws IOException {
        UnaryOperator<Flow> edit = changing("Write", step -> step.retrying("success"));

        assertThat(save(SHOP.replace("\n", "\r\n"), edit).text())
                .isEqualTo(save(SHOP, edit).text().replace("\n", "\r\n"));
    }

    @Test
    void keepsAnIncludeUntilItsContentsChange() throws IOException {
        Files.writeString(
                folder.resolve("part.yaml"), "parameters: {a: 1, b: 2}\nfunnels: [join]\nlayout: {join: [1, 2]}");
        String text = "groups:\n  Part:\n    include: part.yaml # Shared.\n    parameters: {a: 5}\n";

        assertThat(diff(text, flow -> flow.withParameters(Map.of("b", "7")))).isEqualTo("""
                -    parameters: {a: 5}
                +    parameters: {a: 5, b: 7}
                """);
        YamlWriter.Written copied = save(
                text,
                flow -> flow.with(
                        flow.root().with(flow.root().all(Group.class).getFirst().with(Funnel.of("Part/more")))));
        assertThat(copied.text()).contains("join:", "more:").doesNotContain("include");
        assertThat(copied.notes())
                .singleElement()
                .asString()
                .endsWith("no longer matches the file that it included, so it is now a copy of its own.");
    }

    @Test
    void changesAValueButNotItsAliases() throws IOException {
        assertThat(diff(
                        "steps:\n  A: {Greet: &same {x: 1}}\n  B: {Greet: *same}\n",
                        changing("A", step -> step.with("x", "2"))))
                .isEqualTo("""
                -  A: {Greet: &same {x: 1}}
                -  B: {Greet: *same}
                +  A: {Greet: &same {x: 2}}
                +  B: {Greet: {x: 1}}
                """);
    }

    @Test
    void saysSoWhenItHasToWriteTheFileAnew() throws IOException {
        YamlWriter.Written written =
                save("steps:\n  A: {Greet: &same {x: 1}}\n  B: {Greet: *same}\n", replacing(Set.of("A")));

        assertThat(written.text()).endsWith("steps:\n  B:\n    Greet:\n      x: 1\n");
        assertThat(written.notes())
                .singleElement()
                .asString()
                .endsWith("had to be written anew, without its comments, aliases and includes.");
    }
}
