package dev.millrace.processors.file;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Group;
import dev.millrace.processors.Flows;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListFileTest {
    private static final Instant NOON = Instant.parse("2020-03-01T12:00:00Z");

    @TempDir
    Path folder;

    private Path write(String name, String text, Instant time) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.from(time));
    }

    private ProcessorAssert listing() {
        return assertThatProcessor(ListFile.class).with("Input Directory", folder.toString());
    }

    private Group group() {
        return Group.of("Test", Flows.step("ListFile", "Input Directory", folder.toString()));
    }

    private static List<String> names(List<FlowFile> files) {
        return files.stream()
                .map(file -> file.attribute("path") + file.attribute("filename"))
                .toList();
    }

    @Test
    void describesFilesOldestFirstAndDoesNotSkipTheRootForAPathFilter() throws IOException {
        write("a.txt", "four", NOON.plusSeconds(1));
        write("keep/b.txt", "", NOON);
        write("skip/c.txt", "", NOON);
        write(".hidden", "", NOON);
        List<FlowFile> files = listing().with("Path Filter", "keep").run().at("success");
        assertThat(names(files)).containsExactly("keep/b.txt", "./a.txt");
        assertThat(files.getLast().attributes())
                .containsEntry("absolute.path", folder + "/")
                .containsEntry("file.size", "4")
                .containsKeys("file.lastModifiedTime", "file.creationTime", "file.lastAccessTime", "file.owner");
    }

    @Test
    void missesNothingThatArrivesWithAnEqualOrOlderTime() throws IOException {
        write("a", "1", NOON);
        Path gone = write("gone", "1", NOON);
        try (var flow = TestFlow.of(Flows.exits(group(), "ListFile", "success"))) {
            flow.start().finish().stop();
            write("equal", "1", NOON);
            write("older", "1", NOON.minusSeconds(86_400));
            Files.delete(gone);
            flow.start().finish().stop();
            write("a", "longer", NOON);
            assertThat(names(flow.start().finish().at("success")))
                    .containsExactly("./a", "./gone", "./older", "./equal", "./a");
            assertThat(flow.engine().state("ListFile")).containsKey("listed:a").doesNotContainKey("listed:gone");
        }
    }

    @Test
    void listsAgainAfterARollback() throws IOException {
        write("a", "1", NOON);
        try (var flow = Flows.rollingBackOnce(group(), "ListFile", "success")) {
            assertThat(names(flow.start().finish().at("out"))).containsExactly("./a");
        }
    }

    @Test
    void theFirstListingCanBeLimitedToAWindow() throws IOException {
        write("old", "1", NOON);
        write("new", "1", Instant.now());
        Outcome outcome = listing()
                .with("listing-strategy", "entities")
                .with("et-initial-listing-target", "window")
                .run();
        assertThat(names(outcome.at("success"))).containsExactly("./new");
    }

    @Test
    void withNoTrackingItKeepsNoState() throws IOException {
        write("a", "1", NOON);
        Outcome outcome =
                listing().with("Listing Strategy", "none").polledOnce().run();
        assertThat(outcome.at("success")).hasSize(1);
        assertThat(outcome.state()).isEmpty();
    }

    @Test
    void writesAListingAsRecords() throws IOException {
        write("a", "1", NOON);
        assertThat(listing()
                        .withService("Record Writer", JsonRecordSetWriter.class)
                        .run()
                        .texts("success"))
                .containsExactly("[{\"filename\":\"a\",\"path\":\"" + folder
                        + "\",\"directory\":false,\"size\":1,\"lastModified\":1583064000000,"
                        + "\"permissions\":null,\"owner\":null,\"group\":null}]");
    }

    @Test
    void saysThatItsFolderIsMissing() {
        assertThat(listing()
                        .with("Input Directory", folder + "/no")
                        .run()
                        .bulletins()
                        .getFirst())
                .contains("does not exist");
    }
}
