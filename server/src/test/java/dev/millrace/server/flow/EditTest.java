package dev.millrace.server.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.check.Guarantee;
import dev.millrace.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditTest {
    @TempDir
    Path folder;

    Editor editor;

    @BeforeEach
    void start() throws IOException {
        editor = new Editor(TestServer.start(folder, Editor.FLOW));
    }

    @AfterEach
    void stop() {
        editor.close();
    }

    String file() throws IOException {
        return Files.readString(folder.resolve("flow.yaml"));
    }

    @Test
    void changesOneLineOfTheFileAndAnswersWithOneElement() throws IOException {
        FlowChange change = editor.update("Stamp", "{'properties': {'stage': 'checked'}}");

        assertThat(file()).isEqualTo(Editor.FLOW.replace("stamped", "checked")).isEqualTo(editor.text());
        assertThat(change.elements()).extracting(ElementView::id).containsExactly("Stamp");
        assertThat(change.contexts()).isNull();
        assertThat(change.running()).containsExactly("Done", "Make", "Stamp");
        assertThat(change.undo()).isEqualTo("Change \"stage\" of \"Stamp\"");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("flow.yaml", "data");
    }

    @Test
    void refusesAnEditThatIsBasedOnAnOlderRevision() {
        long seen = editor.flow().revision();
        editor.update("Stamp", "{'comments': 'mine'}");

        String late = "{'revision': " + seen + ", 'edits': [{'type': 'remove', 'ids': ['Done']}]}";
        assertThat(editor.post("edits", late).refusal(409))
                .startsWith("The flow has changed: this is based on revision 1");
        assertThat(editor.ids()).contains("Done");
    }

    @Test
    void makesAllEditsOfABatchOrNone() throws IOException {
        String rename = "{'type': 'update', 'id': 'Stamp', 'set': {'name': 'Mark'}}";

        assertThat(editor.attempt(rename, "{'type': 'remove', 'ids': ['Gone']}").refusal(400))
                .isEqualTo("Edit 2: The flow has nothing with the id \"Gone\".");
        assertThat(file()).isEqualTo(Editor.FLOW);
    }

    @Test
    void saysWhyAnEditMakesNoSense() {
        Map.of(
                        "{'type': 'add', 'kind': 'PROCESSOR', 'set': {'component': 'GetFiel'}}",
                                "Did you mean \"GetFile\"?",
                        "{'type': 'add', 'kind': 'SERVICE', 'set': {'component': 'GetFile'}}", "GetFile is a processor",
                        "{'type': 'add', 'kind': 'CONNECTION', 'set': {'from': 'Make'}}", "needs \"from\" and \"to\"",
                        "{'type': 'add', 'kind': 'CONNECTION', 'set': {'from': 'Make', 'to': 'root'}}",
                                "cannot end at \"Orders\"",
                        "{'type': 'add', 'kind': 'FUNNEL', 'groupId': 'Make'}", "\"Make\" is not a group",
                        "{'type': 'update', 'id': 'Make', 'set': {'options': {'Run Shedule': '1 sec'}}}",
                                "Did you mean \"Run Schedule\"?",
                        "{'type': 'update', 'id': 'Make', 'set': {'text': 'hello'}}", "only a label has",
                        "{'type': 'remove', 'ids': ['root']}", "The root group cannot be removed",
                        "{'type': 'removeContext', 'name': 'None'}", "no parameter context \"None\"")
                .forEach((edit, message) ->
                        assertThat(editor.attempt(edit).refusal(400)).contains(message));
    }

    @Test
    void savesAHalfBuiltStepStoppedAndWithItsProblems() throws IOException {
        FlowChange change = editor.edit(
                "{'type': 'add', 'kind': 'PROCESSOR', 'ref': 'new', 'set': {'component': 'PutFile', 'position': {'x': 10, 'y': 20}}}",
                "{'type': 'add', 'kind': 'CONNECTION', 'set': {'from': 'Stamp', 'to': 'new', 'routes': ['success']}}");
        editor.restart();

        assertThat(change.refs()).containsEntry("new", "PutFile");
        assertThat(change.added()).containsExactly("PutFile", "Stamp -> PutFile");
        assertThat(editor.flow().revision()).isEqualTo(change.revision());
        assertThat(editor.flow().running()).containsExactly("Done", "Make", "Stamp");
        assertThat(editor.problems("PutFile")).containsExactly("Directory: it is required. Give it a value.");
        assertThat(editor.element("PutFile").routing().available()).containsExactly("failure", "success");
        assertThat(editor.element("PutFile").position()).isEqualTo(new Point(10, 20));
        assertThat(editor.operate("start", "PutFile").refusal(409))
                .isEqualTo("\"PutFile\" cannot run: property \"Directory\": it is required. Give it a value.");
    }

    @Test
    void keepsAQueueThroughARenameAMoveAndARestart() throws Exception {
        editor.queueAnOrder();
        editor.update("Stamp", "{'name': 'Mark'}");
        editor.edit("{'type': 'enclose', 'ids': ['Stamp'], 'name': 'Inner'}");
        editor.restart();

        assertThat(editor.element("Stamp").groupId()).isEqualTo("Inner");
        assertThat(editor.element("Make -> Stamp").link().from()).isEqualTo("Inner/in");
        assertThat(editor.queued("Make -> Stamp")).isEqualTo(1);
        editor.operate("start", "Inner").succeeded();
        Editor.await(() -> editor.taken("Done") == 1);

        editor.edit("{'type': 'move', 'ids': ['Stamp'], 'groupId': 'root'}", "{'type': 'remove', 'ids': ['Inner']}");
        assertThat(editor.ids())
                .containsExactlyInAnyOrder("root", "Make", "Stamp", "Done", "Make -> Stamp", "Stamp -> Done");
    }

    @Test
    void discardsNoQueuedData() throws Exception {
        editor.queueAnOrder();

        assertThat(editor.attempt("{'type': 'remove', 'ids': ['Stamp']}").refusal(409))
                .contains("holds 1 FlowFile, so it cannot be removed");
        assertThat(editor.replace("name: Empty").refusal(409)).contains("holds 1 FlowFile");
        assertThat(file()).isEqualTo(Editor.FLOW);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("flow.yaml", "data");
    }

    @Test
    void undoBringsBackAStepWithItsComments() throws Exception {
        Editor.await(() -> editor.taken("Done") == 1);
        assertThat(editor.edit("{'type': 'remove', 'ids': ['Make']}").removed())
                .containsExactly("Make", "Make -> Stamp");
        String without = file();

        assertThat(editor.travel("undo").as(FlowChange.class).redo()).isEqualTo("Remove \"Make\"");
        assertThat(file()).isEqualTo(Editor.FLOW);
        assertThat(editor.flow().running()).doesNotContain("Make");
        assertThat(editor.travel("undo").refusal(409)).isEqualTo("There is nothing to undo.");
        assertThat(editor.client()
                        .get("/api/flow/history", FlowEndpoints.ChangeList.class)
                        .changes())
                .extracting(each -> each.description() + " " + each.undone())
                .containsExactly("Remove \"Make\" true");

        editor.travel("redo").succeeded();
        assertThat(file()).isEqualTo(without);
    }

    @Test
    void neverOverwritesAFileThatChangedOnDisk() throws IOException {
        String byHand = Editor.FLOW.replace("stamped", "by hand");
        Files.writeString(folder.resolve("flow.yaml"), byHand);

        assertThat(editor.attempt("{'type': 'add', 'kind': 'FUNNEL'}").refusal(409))
                .contains("has changed on disk");
        assertThat(file()).isEqualTo(byHand);

        editor.client().post("/api/flow/reload").succeeded();
        editor.edit("{'type': 'add', 'kind': 'FUNNEL'}");
        assertThat(file()).contains("by hand", "funnel");
    }

    @Test
    void aStepFollowsItsServiceThroughARename() throws IOException {
        editor.edit(
                "{'type': 'add', 'kind': 'SERVICE', 'ref': 'csv', 'set': {'component': 'CSVReader'}}",
                "{'type': 'add', 'kind': 'PROCESSOR', 'set': {'component': 'ConvertRecord', 'properties': {'record-reader': 'csv'}}}");
        editor.restart();
        editor.update("services/CSVReader", "{'name': 'Orders CSV'}");

        assertThat(editor.element("ConvertRecord").component().properties())
                .containsEntry("Record Reader", "services/CSVReader");
        assertThat(file()).contains("Record Reader: Orders CSV");
    }

    @Test
    void pastesCopiesWithNewIds() {
        String clipping =
                editor.operate("clippings", "Stamp", "Done").as(FlowText.class).text();
        Edit paste = new Edit.Paste(null, clipping, null, null);
        var batch = new EditBatch(editor.flow().revision(), List.of(paste), null);

        assertThat(editor.client()
                        .post("/api/flow/edits", batch)
                        .as(FlowChange.class)
                        .added())
                .containsExactlyInAnyOrder("Stamp 2", "Done 2", "Stamp 2 -> Done 2");
        assertThat(editor.edit("{'type': 'paste', 'ids': ['Stamp']}").added()).containsExactly("Stamp 3");
        assertThat(editor.element("Stamp 3").component().properties()).containsEntry("stage", "stamped");
    }

    @Test
    void checksADraftWithoutChangingAnything() {
        String draft = "{'kind': 'PROCESSOR', 'set': {'component': 'RouteOnAttribute', 'properties': {'big': '%s'}}}";

        ElementView wrong =
                editor.post("checks", draft.formatted("${size:gtt(5)}")).as(ElementView.class);
        assertThat(wrong.problems())
                .anyMatch(
                        each -> "big".equals(each.property()) && each.message().contains("gtt"));
        assertThat(editor.post("checks", draft.formatted("${size:gt(5)}"))
                        .as(ElementView.class)
                        .routing()
                        .available())
                .containsExactly("big", "unmatched");
        assertThat(editor.flow().revision()).isEqualTo(1);
    }

    @Test
    void showsParametersWithTheirUsersAndLintAndGuarantees() {
        editor.edit(
                "{'type': 'setContext', 'name': 'Base', 'parameters': {'base': {'value': 'one'}, 'stage': {'value': '#{base}!'}}}",
                "{'type': 'setContext', 'name': 'Mine', 'inherits': ['Base']}",
                "{'type': 'update', 'id': 'root', 'set': {'parameterContext': 'Mine'}}",
                "{'type': 'update', 'id': 'Stamp', 'set': {'properties': {'stage': '#{stage}', 'url': 'http://me:word@localhost'}}}",
                "{'type': 'update', 'id': 'Stamp -> Done', 'set': {'options': {'FlowFile Expiration': '1 min'}}}",
                "{'type': 'setContext', 'name': 'Base', 'rename': 'Common'}");

        assertThat(editor.flow().contexts().getFirst().parameters())
                .flatMap(ContextView.ParameterView::users)
                .containsExactly("Stamp", "Stamp");
        assertThat(editor.flow().contexts().getLast().inherits()).containsExactly("Common");
        assertThat(editor.element("Stamp").problems())
                .extracting(ProblemView::rule)
                .containsExactly("plain-secret");
        assertThat(editor.element("root").guarantee().level()).isEqualTo(Guarantee.Level.BEST_EFFORT);
        assertThat(editor.attempt("{'type': 'removeContext', 'name': 'Common'}").refusal(400))
                .contains("used by the context \"Mine\"");
    }
}
