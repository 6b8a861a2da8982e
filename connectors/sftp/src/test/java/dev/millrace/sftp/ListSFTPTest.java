package dev.millrace.sftp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ListSFTPTest extends WithHost {
    private ProcessorAssert list() {
        return host.step(ListSFTP.class).with("Remote Path", "/in/");
    }

    private static List<String> paths(List<FlowFile> files) {
        return files.stream()
                .map(file -> file.attribute("path") + "/" + file.attribute("filename"))
                .sorted()
                .toList();
    }

    private static List<String> paths(ProcessorAssert step) {
        return paths(step.run().at("success"));
    }

    @Test
    void describesAFile() throws IOException {
        Files.setPosixFilePermissions(host.write("in/a.txt", "abc"), PosixFilePermissions.fromString("rw-r-----"));
        assertThat(list().run().only("success").attributes())
                .containsAllEntriesOf(Map.of(
                        "path",
                        "/in",
                        "filename",
                        "a.txt",
                        "file.size",
                        "3",
                        "file.permissions",
                        "rw-r-----",
                        "sftp.listing.user",
                        "clerk",
                        "sftp.remote.port",
                        "" + host.port))
                .containsKeys("file.lastModifiedTime", "file.owner", "file.group");
        assertThat(list().withService("Record Writer", JsonRecordSetWriter.class)
                        .run()
                        .texts("success")
                        .getFirst())
                .contains("\"filename\":\"a.txt\",\"path\":\"/in\",\"directory\":false,\"size\":3");
    }

    @Test
    void filters() throws IOException {
        for (String name :
                List.of("a.csv", "b.txt", ".c.csv", ".millrace-1", "2026/03/d.csv", "2026/e.csv", ".git/f.csv"))
            host.write("in/" + name, name);
        assertThat(paths(list())).containsExactly("/in/a.csv", "/in/b.txt");
        assertThat(paths(list().with("Ignore Dotted Files", "false").with("Minimum File Size", "6 B")))
                .containsExactly("/in/.c.csv");
        assertThat(paths(list().with("Search Recursively", "true")
                        .with("File Filter Regex", ".*csv")
                        .with("Path Filter Regex", "\\d+/03")))
                .containsExactly("/in/2026/03/d.csv", "/in/a.csv");
        assertThat(paths(list().with("Minimum File Age", "1 hour"))).isEmpty();
    }

    @Test
    void followsLinksOnlyIfToldAndNotInCircles() throws IOException {
        Files.createSymbolicLink(
                host.root.resolve("link"), host.write("in/a", "a").getFileName().resolveSibling("in/a"));
        Files.createSymbolicLink(host.root.resolve("in/circle"), Path.of(".."));
        Files.createSymbolicLink(host.root.resolve("broken"), Path.of("nothing"));
        Supplier<ProcessorAssert> all = () -> host.step(ListSFTP.class).with("Search Recursively", "true");
        assertThat(paths(all.get())).containsExactly("./in/a");
        assertThat(paths(all.get().with("follow-symlink", "true"))).containsExactly("./in/a", "./link");
    }

    @Test
    void warnsOfAFolderThatItMayNotList() throws IOException {
        host.write("in/secret/a", "a");
        host.write("in/open/b", "b");
        Outcome outcome = list().with("Search Recursively", "true").run();
        assertThat(paths(outcome.at("success"))).containsExactly("/in/open/b");
        assertThat(outcome.bulletins().getFirst()).contains(host.address("/in/secret") + ": Permission denied.");
    }

    @Test
    void saysThatTheFolderIsMissing() {
        assertThat(list().run().bulletins().getFirst())
                .contains("Cannot list " + host.address("/in") + ": No such file or folder.");
    }

    @Test
    void afterARestartListsOnlyWhatIsNewWhateverItsTime() throws IOException {
        host.write("a", "a");
        try (TestFlow flow = flow("{outputs: [out], chain: [List, out], steps: {List: {ListSFTP: {LOGIN}}}}")) {
            flow.start().finish().stop();
            Files.setLastModifiedTime(host.write("b", "b"), FileTime.fromMillis(1000));
            assertThat(paths(flow.start().finish().at("out"))).containsExactly("./a", "./b");
        }
    }
}
