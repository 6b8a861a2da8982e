package dev.millrace.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs every component, each in the class loader that it has for users. */
class WholeReleaseTest {
    static Release release;

    @BeforeAll
    static void unpack(@TempDir Path folder) throws Exception {
        release = Release.unpack(folder);
        release.addEveryConnector();
    }

    @Test
    void everyExampleHasATestThatPasses() throws Exception {
        Path examples = release.home().resolve("examples");
        try (Stream<Path> folders = Files.list(examples)) {
            assertThat(folders.filter(Files::isDirectory))
                    .allSatisfy(example ->
                            assertThat(example.resolve("flow.test.yaml")).exists());
        }
        String plugins = Path.of("../examples/plugin/target").toAbsolutePath().toString();
        var tested = release.millrace("test", examples.toString(), "--plugins", plugins);
        assertThat(tested.status()).as(tested.output()).isZero();
    }

    @Test
    void theCommittedReferenceMatchesTheCodeAndDescribesEveryProperty() throws Exception {
        var written = release.millrace("components", "--reference", "reference");
        assertThat(written.status()).as(written.output()).isZero();
        Map<String, String> pages = pages(release.folder().resolve("reference"));
        Map<String, String> committed = pages(Path.of("../docs/reference"));

        assertThat(pages.keySet())
                .as("pages with a property that has no description")
                .noneMatch(name -> pages.get(name).contains("|  |"));
        assertThat(committed.keySet()).as("pages that no component has").isSubsetOf(pages.keySet());
        assertThat(pages.keySet())
                .as("stale pages; run ./millrace components --reference docs/reference")
                .allMatch(name -> pages.get(name).equals(committed.get(name)));
    }

    private static Map<String, String> pages(Path folder) throws IOException {
        var pages = new TreeMap<String, String>();
        try (var files = Files.newDirectoryStream(folder)) {
            for (Path file : files) pages.put(file.getFileName().toString(), Files.readString(file));
        }
        return pages;
    }
}
