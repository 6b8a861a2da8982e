package dev.millrace.server.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunningTest {
    @TempDir
    Path folder;

    @Test
    void afterARestartWhatRanRunsAndTheRestStaysStopped() throws IOException {
        try (var editor = new Editor(TestServer.start(folder, Editor.FLOW))) {
            assertThat(editor.operate("stop", "Stamp").as(Running.class).running())
                    .containsExactly("Done", "Make");
            Files.writeString(
                    folder.resolve("flow.yaml"),
                    Editor.FLOW + "  Added by hand: {GenerateFlowFile: , terminate: [success]}\n");
            editor.restart();

            assertThat(editor.flow().running()).containsExactly("Done", "Make");
            assertThat(editor.flow().revision()).isEqualTo(2);
            assertThat(editor.operate("run-once", "Make").refusal(409))
                    .isEqualTo("\"Make\" is running. Stop it first.");
            assertThat(editor.operate("terminate", "root").as(Running.class).running())
                    .isEmpty();
            assertThat(editor.operate("start", "Gone").refusal(404)).contains("nothing with the id \"Gone\"");
        }
    }

    @Test
    void aStatelessGroupStartsAndStopsAsOneAndStopsForANewStep() throws IOException {
        try (var editor = new Editor(TestServer.start(folder, Editor.FLOW + "Execution Engine: STATELESS\n"))) {
            assertThat(editor.operate("stop", "Stamp").as(Running.class).running())
                    .isEmpty();
            assertThat(editor.operate("start", "Done").as(Running.class).running())
                    .hasSize(3);
            assertThat(editor.update("Stamp", "{'properties': {'stage': 'other'}}")
                            .running())
                    .hasSize(3);
            assertThat(editor.edit("{'type': 'paste', 'ids': ['Stamp']}").running())
                    .isEmpty();
        }
    }

    @Test
    void whatIsDisabledStaysSoAndIsStoppedOnceEnabled() throws IOException {
        try (var editor = new Editor(TestServer.start(folder, Editor.FLOW))) {
            editor.edit(
                    "{'type': 'add', 'kind': 'SERVICE', 'set': {'component': 'CSVReader'}}",
                    "{'type': 'add', 'kind': 'PROCESSOR', 'set': {'component': 'ConvertRecord', 'properties': {'Record Reader': 'CSVReader'}}}");
            editor.operate("disable", "Stamp", "services/CSVReader").succeeded();
            editor.restart();

            assertThat(editor.element("services/CSVReader").enabled()).isFalse();
            assertThat(editor.problems("ConvertRecord")).anyMatch(problem -> problem.contains("disabled"));
            assertThat(editor.operate("start", "Stamp").refusal(409))
                    .isEqualTo("\"Stamp\" is disabled. Enable it first.");
            assertThat(editor.operate("enable", "root").as(FlowChange.class).running())
                    .containsExactly("Done", "Make");
            assertThat(editor.element("Stamp").enabled()).isTrue();
        }
    }

    @Test
    void stateIsReadAndClearedAndNeverGoesToANewStep() throws Exception {
        String counting =
                "{'properties': {'Store State': 'Store state locally', 'Stateful Variables Initial Value': '0'}, 'terminated': ['set state fail']}";
        try (var editor = new Editor(TestServer.start(folder, Editor.FLOW))) {
            editor.queueAnOrder();
            editor.update("Stamp", counting);
            editor.operate("start", "Stamp").succeeded();
            Editor.await(() -> editor.taken("Done") == 2);

            assertThat(editor.client()
                            .get("/api/states/Stamp", ComponentState.class)
                            .entries())
                    .containsEntry("stage", "stamped");
            assertThat(editor.client().delete("/api/states/Stamp").refusal(409)).contains("Stop it before");

            editor.edit("{'type': 'remove', 'ids': ['Stamp']}");
            assertThat(editor.edit(
                                    "{'type': 'add', 'kind': 'PROCESSOR', 'set': {'component': 'UpdateAttribute', 'name': 'Stamp'}}")
                            .added())
                    .containsExactly("Stamp 2");
            editor.travel("undo").succeeded();
            editor.travel("undo").succeeded();
            editor.client().delete("/api/states/Stamp").succeeded();
            assertThat(editor.client()
                            .get("/api/states/Stamp", ComponentState.class)
                            .entries())
                    .isEmpty();
        }
    }
}
