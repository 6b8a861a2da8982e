package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReferenceTest {
    @Test
    void theCommittedPagesMatchTheCode() throws IOException {
        Path folder = Path.of("../docs/reference");
        Map<String, String> pages = Reference.pages(Catalog.load(getClass().getClassLoader()));
        var stale = new TreeSet<>(pages.keySet());
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                assertThat(pages.containsKey(name))
                        .withFailMessage("No component has the page docs/reference/%s. Delete it.", name)
                        .isTrue();
                if (Files.readString(file).equals(pages.get(name))) stale.remove(name);
            }
        }
        assertThat(stale)
                .withFailMessage("These pages are stale: %s. Run: %s", stale, Reference.COMMAND)
                .isEmpty();
    }

    @Test
    void everyPropertyIsDescribed() {
        Reference.pages(Catalog.load(getClass().getClassLoader()))
                .forEach((name, page) -> assertThat(page).as(name).doesNotContain("|  |"));
    }
}
