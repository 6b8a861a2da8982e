package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.cli.demo.Charges;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** The launcher runs this once after each build, and has the JVM cache the classes that it loads. That halves start-up. */
@Command(name = "rehearse", hidden = true)
final class RehearseCommand implements Callable<Integer> {
    private static final int FILES = 20;
    private static final int PER_FILE = 2000;

    @Override
    public Integer call() throws IOException {
        try (var temporary = TemporaryFolder.create("rehearsal");
                InputStream resource = requireNonNull(getClass().getResourceAsStream("rehearsal.yaml"))) {
            Path folder = temporary.path();
            Path in = Files.createDirectory(folder.resolve("in"));
            for (int file = 0; file < FILES; file++) {
                Files.write(
                        in.resolve("charges" + file),
                        IntStream.range(0, PER_FILE).mapToObj(Charges::charge).toList());
            }
            Files.writeString(folder.resolve("kinds.csv"), "kind,label\ncard,By card\n");
            String yaml = Files.write(folder.resolve("flow.yaml"), resource.readAllBytes())
                    .toString();
            String json = folder.resolve("flow.json").toString();
            return Stream.of(
                            List.of("check", yaml),
                            List.of("convert", yaml, "-o", json),
                            List.of(
                                    "run",
                                    json,
                                    "folder=" + folder,
                                    "--until-idle",
                                    "--data",
                                    folder.resolve("data").toString()),
                            List.of("demo", "--records", "20000", "--exit"))
                    .mapToInt(command -> Millrace.commandLine().execute(command.toArray(String[]::new)))
                    .max()
                    .orElseThrow();
        }
    }
}
