package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.testkit.cases.CaseResult;
import dev.millrace.testkit.cases.JunitReport;
import dev.millrace.testkit.cases.TestFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "test",
        description = "Runs tests of flows, on the real engine with sources, sinks and lookups replaced.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All cases pass", "1:A case fails", "2:A test or its flow is invalid, or there is no test"})
final class TestCommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    @Parameters(
            paramLabel = "PATH",
            description = "A test file, or a folder to search for *.test.yaml (default: the working folder).")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    @Nullable
    Path junit;

    @Override
    public Integer call() throws IOException, InterruptedException {
        var terminal = Terminal.of(requireNonNull(spec).commandLine());
        var files = new LinkedHashSet<Path>();
        for (Path path : paths.isEmpty() ? List.of(Path.of("")) : paths) files.addAll(testsAt(path));
        Catalog catalog = Millrace.catalog(requireNonNull(spec));
        var results = new ArrayList<CaseResult>();
        for (Path file : files) {
            try (var scratch = TemporaryFolder.create("test")) {
                new TestFile(file, catalog).run(scratch.path(), result -> {
                    results.add(result);
                    terminal.print(describe(result));
                });
            }
        }
        long failed = CaseResult.Verdict.FAIL.countIn(results);
        long invalid = CaseResult.Verdict.ERROR.countIn(results);
        terminal.print("\n" + CaseResult.Verdict.PASS.countIn(results) + " passed, " + failed + " failed"
                + (invalid == 0 ? "." : ", " + invalid + " could not be run."));
        if (junit != null) JunitReport.write(results, junit);
        return invalid > 0 ? 2 : failed > 0 ? 1 : 0;
    }

    private static String describe(CaseResult result) {
        String line = "%-5s %s  %s".formatted(result.verdict(), result.location(), result.name());
        return (line + "\n" + result.details().indent(6)).stripTrailing();
    }

    private static List<Path> testsAt(Path path) throws IOException {
        if (!Files.exists(path)) throw new Refusal("There is no file or folder " + path + ".");
        if (!Files.isDirectory(path)) return List.of(path);
        try (Stream<Path> found = Files.find(
                path,
                Integer.MAX_VALUE,
                (file, attributes) ->
                        !attributes.isDirectory() && file.toString().endsWith(TestFile.SUFFIX))) {
            List<Path> tests = found.sorted().toList();
            if (!tests.isEmpty()) return tests;
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
        throw new Refusal(
                "There is no test in " + path.toAbsolutePath() + ". A test's name ends in " + TestFile.SUFFIX + ".");
    }
}
