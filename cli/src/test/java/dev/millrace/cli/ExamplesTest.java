package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
    @TempDir
    static Path plugins;

    @BeforeAll
    static void buildThePlugin(@TempDir Path scratch) throws Exception {
        PluginTest.build(plugins.resolve("cards.jar"), scratch, PluginTest.SOURCE);
    }

    static List<Path> examples() throws IOException {
        try (Stream<Path> folders = Files.list(Path.of("../examples"))) {
            return folders.filter(folder -> Files.exists(folder.resolve("flow.yaml")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void hasATestThatPasses(Path example) {
        assertThat(example.resolve("flow.test.yaml")).exists();
        var out = new StringWriter();
        var writer = new PrintWriter(out, true);
        int status = Millrace.commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute("test", example.toString(), "--plugins", plugins.toString());
        assertThat(status).as("%s", out).isZero();
    }
}
