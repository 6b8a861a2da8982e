package dev.millrace.server.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.TestServer;
import dev.millrace.server.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextTest {
    @TempDir
    Path folder;

    @Test
    void aDryRunSaysWhatWouldChangeAndApplyingKeepsWhatDidNot() throws Exception {
        String next = "# Reviewed.\n" + Editor.FLOW.replace("stamped", "checked")
                + "  Extra: {GenerateFlowFile: , Run Schedule: 1 hour, terminate: [success]}\n";
        try (var editor = new Editor(TestServer.start(folder, Editor.FLOW))) {
            Replaced dry = editor.client()
                    .put("/api/flow/text", new Replacement(next, "new.yaml", null, true, null))
                    .as(Replaced.class);
            assertThat(dry.differences())
                    .hasSize(2)
                    .anyMatch(change -> change.contains("stamped") && change.contains("checked"));
            assertThat(editor.text()).isEqualTo(Editor.FLOW);

            Workspace workspace = editor.server().server().workspace();
            Object recipe =
                    workspace.current().review().runnable().nodes().getFirst().recipe();
            Replaced done = editor.client()
                    .put("/api/flow/text", new Replacement(next, "new.yaml", 1L, null, true))
                    .as(Replaced.class);
            assertThat(done.change().running()).containsExactly("Done", "Extra", "Make", "Stamp");
            assertThat(folder.resolve("flow.yaml")).hasContent(next);
            assertThat(workspace
                            .current()
                            .review()
                            .runnable()
                            .nodes()
                            .getFirst()
                            .recipe())
                    .isSameAs(recipe);

            assertThat(editor.replace(next).as(Replaced.class).change().revision())
                    .isEqualTo(2);
            assertThat(editor.client()
                            .put("/api/flow/text", new Replacement("name: x\nstep: {}", "bad.yaml", null, null, null))
                            .refusal(400))
                    .startsWith("bad.yaml:2: ");
        }
    }

    @Test
    void aFileFromNifiIsLeftAsItIsAndItsEditsLast() throws Exception {
        Path export = folder.resolve("orders.json");
        Path first = Files.createDirectory(folder.resolve("first"));
        try (var editor = new Editor(TestServer.start(first, Editor.FLOW))) {
            Files.write(
                    export,
                    editor.client()
                            .get("/api/flow/download?format=NIFI")
                            .succeeded()
                            .bytes());
        }
        String original = Files.readString(export);

        try (var editor = new Editor(TestServer.start(folder, options -> options.withFlow(export, Map.of())))) {
            Editor.await(() ->
                    editor.flow().running().stream().mapToLong(editor::taken).sum() >= 2);
            List<String> ids = editor.ids();
            editor.update(editor.flow().running().getFirst(), "{'name': 'Renamed'}");
            editor.restart();

            assertThat(editor.ids()).containsExactlyInAnyOrderElementsOf(ids);
            assertThat(editor.text()).contains("Renamed:");
            assertThat(export).hasContent(original);

            Files.writeString(export, original.replace("an order", "another order"));
            editor.restart();
            assertThat(editor.text()).contains("another order").doesNotContain("Renamed");
            assertThat(folder.resolve("data/flow/flow-before-3.yaml")).content().contains("Renamed");
        }
    }

    @Test
    void importsIntoAGroupWithAReportAndDownloadsItAgain() throws Exception {
        String foreign = Editor.FLOW.replace("GenerateFlowFile", "MakeCoffee");
        try (var editor = new Editor(TestServer.start(folder))) {
            assertThat(editor.ids()).containsExactly("root");
            FlowChange change = editor.client()
                    .post("/api/flow/imports?name=orders.yaml&x=5&y=6", foreign)
                    .as(FlowChange.class);
            editor.client().post("/api/flow/imports", foreign).succeeded();
            editor.restart();

            assertThat(change.refs()).containsEntry("group", "Orders");
            assertThat(change.notes()).singleElement().asString().contains("no component \"MakeCoffee\"");
            assertThat(editor.element("Orders 2/Make").component().known()).isFalse();
            assertThat(editor.element("Orders/Make").routing().available()).containsExactly("success");
            assertThat(editor.flow().running()).isEmpty();
            assertThat(editor.client()
                            .get("/api/flow/download?groupId=Orders")
                            .succeeded()
                            .text())
                    .contains("name: Orders", "success: Stamp")
                    .doesNotContain("id:");
        }
    }
}
