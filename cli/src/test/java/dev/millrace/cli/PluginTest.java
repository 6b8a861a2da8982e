package dev.millrace.cli;

import static dev.millrace.cli.Typed.millrace;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Step;
import dev.millrace.rig.Launched;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds plugins against the API alone, as their authors would, and loads them. */
class PluginTest {
    static final Path EXAMPLE = Path.of("../examples/plugin");
    static final Path FLOW = EXAMPLE.resolve("flow.yaml");
    static final Path SOURCE = EXAMPLE.resolve("src/main/java/com/example/cards/CheckCardNumber.java");

    @TempDir
    Path folder;

    Path plugins;

    @BeforeEach
    void makeFolder() throws IOException {
        plugins = Files.createDirectory(folder.resolve("plugins"));
    }

    @Test
    void theExampleAddsItsComponentToTheCommands() throws Exception {
        assertThat(millrace("check", FLOW).status()).isEqualTo(1);
        build("cards.jar", SOURCE);
        assertThat(millrace("check", FLOW, "--plugins", plugins).out()).contains("0 errors");
        assertThat(millrace("--plugins", plugins, "components", "CheckCardNumber")
                        .out())
                .contains("Fewest Digits (default: 12)", "The number to check.");

        Files.writeString(folder.resolve("a"), "paid");
        Files.writeString(folder.resolve("a.attributes.json"), "{\"card\": \"4242 4242 4242 4242\"}");
        try (var run = Launched.start(
                folder,
                List.of(),
                "run",
                FLOW.toAbsolutePath().toString(),
                "--until-idle",
                "--in",
                "payments=a",
                "--dump",
                "dump")) {
            assertThat(run.status()).as(run.output()).isZero();
        }
        assertThat(folder.resolve("dump/accepted/000001.attributes.json"))
                .content()
                .contains("card.last4");

        Files.copy(plugins.resolve("cards.jar"), plugins.resolve("more.jar"));
        assertThat(refusal()).contains("more.jar: the name \"CheckCardNumber\"", "in " + plugins.resolve("cards.jar"));
    }

    @Test
    void refusesTheNameOfABuiltInComponent() throws Exception {
        build(
                "mine.jar",
                Files.writeString(
                        folder.resolve("GetFile.java"),
                        "@dev.millrace.api.setting.Component public class GetFile implements dev.millrace.api.Service {}"));
        assertThat(refusal()).contains("mine.jar: the name \"GetFile\"", "which is built in");
    }

    @Test
    void aPluginSeesNoneOfMillracesLibraries() throws Exception {
        Path source = Files.writeString(
                folder.resolve("Nosy.java"),
                "@dev.millrace.api.setting.Component public class Nosy extends picocli.CommandLine.RunLast implements dev.millrace.api.Service {}");
        build("nosy.jar", source, picocli.CommandLine.class);
        assertThat(refusal())
                .contains("nosy.jar: its component Nosy cannot be loaded", "picocli", "libraries inside the jar");
    }

    @Test
    void refusesADamagedJarAndAMissingFolder() throws IOException {
        Files.writeString(plugins.resolve("half.jar"), "PK");
        assertThat(refusal()).contains("half.jar: it cannot be read as a jar");
        plugins = folder.resolve("absent");
        assertThat(refusal()).contains("absent: this is not a folder");
    }

    String refusal() {
        Typed typed = millrace("components", "--plugins", plugins);
        assertThat(typed.status()).isEqualTo(2);
        return typed.err();
    }

    void build(String jar, Path source, Class<?>... libraries) throws Exception {
        build(plugins.resolve(jar), folder, source, libraries);
    }

    static void build(Path jar, Path folder, Path source, Class<?>... libraries) throws Exception {
        var classPath = new ArrayList<String>();
        for (Class<?> type : Stream.concat(Stream.of(Step.class, Nullable.class), Stream.of(libraries))
                .toList()) {
            classPath.add(Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        String classes = Files.createTempDirectory(folder, "classes").toString();
        tool(
                "javac",
                "-proc:full",
                "-cp",
                String.join(File.pathSeparator, classPath),
                "-d",
                classes,
                source.toString());
        tool("jar", "cf", jar.toString(), "-C", classes, ".");
    }

    static void tool(String name, String... arguments) {
        var output = new StringWriter();
        int status = ToolProvider.findFirst(name)
                .orElseThrow()
                .run(new PrintWriter(output), new PrintWriter(output), arguments);
        assertThat(status).as(output.toString()).isZero();
    }
}
