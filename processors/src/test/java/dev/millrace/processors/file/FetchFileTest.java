package dev.millrace.processors.file;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Group;
import dev.millrace.processors.Flows;
import dev.millrace.testkit.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FetchFileTest {
    @TempDir
    Path folder;

    private FlowFile naming(String name) {
        return flowFile("absolute.path", folder + "/", "filename", name);
    }

    @Test
    void fetchesOrSaysWhyNot() throws IOException {
        Files.writeString(folder.resolve("a"), "Grüße");
        Files.createFile(folder.resolve("empty"));
        Files.createDirectory(folder.resolve("sub"));
        Outcome outcome = assertThatProcessor(FetchFile.class)
                .given(naming("a"), naming("empty"), naming("no"), naming("sub"), naming("sub/../a"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("Grüße", "");
        assertThat(outcome.only("not.found").attribute("failure.reason")).endsWith("no: No such file or folder.");
        assertThat(outcome.at("failure"))
                .extracting(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("Not a plain file"),
                        reason -> assertThat(reason).contains("brings in \"..\""));
    }

    @Test
    void deletesOnlyOnceTheRunHasCommitted() throws IOException {
        Path file = Files.writeString(folder.resolve("a"), "data");
        Group group = Flows.fed(
                Flows.step("FetchFile", "Completion Strategy", "Delete File"),
                "not.found",
                "permission.denied",
                "failure");
        try (var flow = Flows.rollingBackOnce(group, "FetchFile", "success")) {
            assertThat(flow.start().feed("in", naming("a")).finish().texts("out"))
                    .containsExactly("data");
            assertThat(file).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource({"Rename,success,new old", "Replace File,success,new", "Keep Existing,success,old", "Fail,failure,old"})
    void settlesAConflictAsAsked(String strategy, String route, String kept) throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "new");
        Path done = Files.createDirectory(folder.resolve("done"));
        Files.writeString(done.resolve("a.txt"), "old");
        assertThatProcessor(FetchFile.class)
                .with("Completion Strategy", "Move File")
                .with("Move Destination Directory", done.toString())
                .with("Move Conflict Strategy", strategy)
                .given(naming("a.txt"))
                .run()
                .only(route);
        try (Stream<Path> moved = Files.list(done)) {
            assertThat(moved.toList()).extracting(Files::readString).containsExactlyInAnyOrder(kept.split(" "));
        }
        assertThat(Files.exists(file)).isEqualTo(route.equals("failure"));
    }

    @Test
    void deleteFileStaysInsideItsFolder() throws IOException {
        Path inner =
                Files.createFile(Files.createDirectory(folder.resolve("sub")).resolve("b"));
        Path file = Files.createFile(folder.resolve("a"));
        Outcome outcome = assertThatProcessor(DeleteFile.class)
                .given(naming("a"), naming("no"), naming("sub/b"), naming("sub"))
                .run();
        assertThat(outcome.only("success")).hasToString("a");
        assertThat(outcome.only("not found")).hasToString("no");
        assertThat(outcome.at("failure")).hasSize(2);
        assertThat(file).doesNotExist();
        assertThat(inner).exists();
    }
}
