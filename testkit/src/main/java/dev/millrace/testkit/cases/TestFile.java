package dev.millrace.testkit.cases;

import dev.millrace.engine.StartException;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.InvalidFlowException;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.read.FlowBytes;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.flow.yaml.Yaml;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** A user's tests of one flow, written in YAML. docs/testing.md describes the format. */
public final class TestFile {
    public static final String SUFFIX = ".test.yaml";

    private final Path path;
    private final Catalog catalog;

    public TestFile(Path path, Catalog catalog) {
        this.path = path;
        this.catalog = catalog.with(ReplacedSource.class, ReplacedSink.class, ReplacedLookup.class);
    }

    /**
     * Runs the cases in order. A mistake in the file or the flow is the last result.
     *
     * @param scratch a folder for the engines' data
     */
    public void run(Path scratch, Consumer<CaseResult> results) throws IOException, InterruptedException {
        var whole = new Location(path.toString(), 0);
        String name = "(the file)";
        try {
            Yaml file = Yaml.parse(path.toString(), FlowBytes.read(path, whole)).allow(TestCase.FILE_KEYS);
            Flow flow = FlowReader.read(flowPath(file.get("flow")));
            if (file.get("cases").fields().isEmpty()) {
                throw file.get("cases")
                        .unreadable("there are no cases. Add one under \"cases\", with its name as the key.");
            }
            for (Yaml node : file.get("cases").fields().values()) {
                name = node.key();
                long started = System.nanoTime();
                var run = new CaseRun(new TestCase(path, file, node), flow, catalog);
                List<String> failures = run.run(Files.createTempDirectory(scratch, "case"));
                var verdict = failures.isEmpty() ? CaseResult.Verdict.PASS : CaseResult.Verdict.FAIL;
                results.accept(new CaseResult(
                        node.location(), name, verdict, failures, Duration.ofNanos(System.nanoTime() - started)));
            }
        } catch (UnreadableFlowException | InvalidFlowException | StartException e) {
            List<String> problem = List.of(String.valueOf(e.getMessage()));
            results.accept(new CaseResult(whole, name, CaseResult.Verdict.ERROR, problem, Duration.ZERO));
        }
    }

    private Path flowPath(Yaml named) {
        String own = String.valueOf(path.getFileName());
        String name = own.endsWith(SUFFIX) ? named.text(own.replace(SUFFIX, ".yaml")) : named.requiredText();
        Path flow = path.resolveSibling(name);
        if (Files.exists(flow)) return flow;
        throw named.unreadable("there is no flow " + flow + ". Name its file under \"flow\", relative to this one.");
    }
}
