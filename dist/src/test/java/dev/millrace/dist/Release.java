package dev.millrace.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The archives that the build made, unpacked away from the checkout. */
record Release(Path folder) {
    private static final String VERSION = System.getProperty("millrace.version");

    record Result(int status, String output) {}

    static Release unpack(Path folder) throws Exception {
        var release = new Release(folder);
        release.add("millrace");
        return release;
    }

    void add(String archive) throws Exception {
        Path file = Path.of("target", archive + "-" + VERSION + ".tar.gz").toAbsolutePath();
        assertThat(run("tar", "-xzf", file.toString()).status()).isZero();
    }

    void addEveryConnector() throws Exception {
        try (var jars = Files.newDirectoryStream(home().resolve("connectors"), "*.jar")) {
            for (Path jar : jars) add("millrace-" + jar.getFileName().toString().replace(".jar", ""));
        }
    }

    Path home() {
        return folder.resolve("millrace-" + VERSION);
    }

    Result millrace(String... arguments) throws Exception {
        return run(Stream.concat(Stream.of(home().resolve("bin/millrace").toString()), Stream.of(arguments))
                .toArray(String[]::new));
    }

    Result run(String... command) throws Exception {
        var builder = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }
}
