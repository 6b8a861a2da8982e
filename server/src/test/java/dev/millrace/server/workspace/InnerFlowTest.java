package dev.millrace.server.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.model.ProcessorSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InnerFlowTest {
    @TempDir
    Path folder;

    @Test
    void anExecuteStatelessStartsAndStopsAsOneStepAndLoadsItsFlowWhenStarted() throws IOException {
        Path file = Files.writeString(folder.resolve("flow.yaml"), """
                steps:
                  Run: {ExecuteStateless: {Dataflow File: inner.yaml}, terminate: [original, output, failure, timeout]}
                """);
        var options = EngineOptions.of(folder.resolve("data"), bulletin -> {});
        try (var workspace =
                new Workspace(file, Map.of(), Catalog.load(getClass().getClassLoader()), options, null)) {
            List<String> run = List.of(workspace
                    .current()
                    .flow()
                    .root()
                    .all(ProcessorSpec.class)
                    .getFirst()
                    .id());
            workspace.stop(run);
            assertThatThrownBy(() -> workspace.start(run))
                    .hasMessageContainingAll("the flow cannot be loaded", "there is no such file");

            Files.writeString(folder.resolve("inner.yaml"), """
                    outputs: [done]
                    steps: {Make: {GenerateFlowFile: , routes: {success: done}}}
                    """);
            assertThat(workspace.start(run).review().problems()).isEmpty();
            Status.Step shown = step(workspace, run);
            while (shown.running() && !shown.sent().containsKey("output")) shown = step(workspace, run);
            assertThat(shown.sent()).containsKey("output");

            workspace.stop(run);
            assertThat(workspace.engine().status().steps()).noneMatch(Status.Step::running);
        }
    }

    static Status.Step step(Workspace workspace, List<String> ids) {
        return workspace.engine().status().steps().stream()
                .filter(step -> ids.contains(step.id()))
                .findFirst()
                .orElseThrow();
    }
}
