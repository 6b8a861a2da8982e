package dev.millrace.bench.components;

import dev.millrace.bench.Bench;
import dev.millrace.flow.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times every component that needs no outside server, beside NiFi. */
@Command(
        name = "bench/run components",
        mixinStandardHelpOptions = true,
        description = "Times each component on many small and a few large FlowFiles. Ends with status 1 if one does not"
                + " do its work.")
public final class ComponentBench implements Callable<Integer> {
    /** No format takes fewer bytes for a record, before it is compressed. */
    private static final int RECORD_BYTES = 110;

    @Parameters(paramLabel = "NAME", description = "The components to run (default: all).")
    List<String> names = new ArrayList<>();

    @Option(names = "--nifi", paramLabel = "COMMAND", description = "Runs a flow definition on NiFi.")
    String nifi = "";

    @Option(names = "--memory", description = "Instead, give each one a FlowFile that is larger than the heap.")
    boolean memory;

    @Option(names = "--project", hidden = true)
    Path project = Path.of("");

    private final Catalog catalog = Catalog.load(ComponentBench.class.getClassLoader());
    private int branches;
    private boolean failed;

    /** A row of the table. */
    private record Trial(Case of, Load load) {}

    public static void main(String[] args) {
        System.exit(new CommandLine(new ComponentBench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        List<Case> chosen = Cases.read().cases().values().stream()
                .filter(each -> names.isEmpty() || !Collections.disjoint(names, List.of(each.name.split(" "))))
                .toList();
        if (chosen.isEmpty())
            throw new CommandLine.ParameterException(new CommandLine(this), "No case is named " + names);
        Path scratch = Files.createTempDirectory(project.toAbsolutePath().resolve("bench/target"), "data")
                .normalize();
        try (var echo = new Echo()) {
            var millrace = new MillraceSide(catalog, echo.address(), !memory);
            if (memory) checkMemory(chosen, millrace, scratch);
            else compare(chosen, millrace, scratch);
        } finally {
            Bench.delete(scratch);
        }
        return failed ? 1 : 0;
    }

    private void checkMemory(List<Case> cases, MillraceSide millrace, Path scratch)
            throws IOException, SQLException, InterruptedException {
        long heap = Runtime.getRuntime().maxMemory();
        System.out.println("| Component | A FlowFile larger than a heap of " + (heap >> 20) + " MB |\n| --- | --- |");
        for (Case each : cases) {
            // What reads no content and is fed none has nothing to hold.
            if (each.large == 0 && (each.source || each.input != Format.LOG)) continue;
            String verdict = "Holds it: " + each.holds;
            if (each.holds == null) {
                var load = new Load(each.input, 1, (int) (heap / RECORD_BYTES));
                Result result = attempt(millrace, branch(new Trial(each, load), scratch));
                failed |= !result.didTheWork();
                verdict = result.didTheWork()
                        ? String.format(Locale.ROOT, "%,.0f ms", result.millis())
                        : "FAILED " + result.sent();
            }
            System.out.println("| " + each.name + " | " + verdict + " |");
        }
    }

    private void compare(List<Case> cases, MillraceSide millrace, Path scratch)
            throws IOException, SQLException, InterruptedException {
        List<Trial> trials = cases.stream()
                .flatMap(each -> Stream.of(new Trial(each, Load.small(each)), new Trial(each, Load.large(each))))
                .filter(trial -> trial.load().count() > 0)
                .toList();
        Map<Trial, Result> peer = nifi.isBlank() ? Map.of() : runPeer(trials, millrace.echo(), scratch);
        var table = new RatioTable();
        for (Trial trial : trials) {
            var results = new ArrayList<Result>();
            for (int round = 0; round < rounds(trial); round++) results.add(attempt(millrace, branch(trial, scratch)));
            failed |= !table.print(trial.of(), trial.load(), best(results), peer.get(trial));
        }
        table.printSummary();
    }

    private Map<Trial, Result> runPeer(List<Trial> trials, String echo, Path scratch)
            throws IOException, SQLException, InterruptedException {
        var side = new NifiSide(List.of(nifi.strip().split(" +")), catalog, echo);
        var results = new HashMap<Trial, Result>();
        Map<String, List<Trial>> flows = trials.stream()
                .filter(trial -> trial.of().nifi != Case.Peer.NONE)
                .collect(Collectors.groupingBy(ComponentBench::sharedFlow));
        for (List<Trial> together : flows.values()) {
            var runs = new LinkedHashMap<Branch, Trial>();
            for (Trial trial : together) {
                for (int round = 0; round < rounds(trial); round++) runs.put(branch(trial, scratch), trial);
            }
            Map<Branch, Result> reported = side.run(List.copyOf(runs.keySet()));
            for (var run : runs.entrySet()) {
                results.merge(
                        run.getValue(),
                        reported.getOrDefault(run.getKey(), Result.NOTHING),
                        (a, b) -> best(List.of(a, b)));
                Bench.delete(run.getKey().folder());
            }
        }
        return results;
    }

    /** The stateless engine asks every source in every transaction, and the standard one runs all steps at once. */
    private static String sharedFlow(Trial trial) {
        if (trial.of().nifi == Case.Peer.STANDARD) return trial.of().name;
        return trial.of().source ? "sources" : "steps";
    }

    /** The first of two warms up the JVM. */
    private static int rounds(Trial trial) {
        return trial.of().nifi == Case.Peer.STANDARD ? 1 : 2;
    }

    /** The quickest, unless one went wrong. */
    private static Result best(List<Result> results) {
        return Collections.min(results, Comparator.comparing(Result::didTheWork).thenComparing(Result::time));
    }

    private Branch branch(Trial trial, Path scratch) throws IOException, SQLException {
        var branch = new Branch(trial.of().type() + ++branches, trial.of(), trial.load(), scratch);
        branch.stage();
        return branch;
    }

    private static Result attempt(MillraceSide millrace, Branch branch) throws IOException, InterruptedException {
        try {
            return millrace.run(branch);
        } catch (ExecutionException | RuntimeException e) {
            System.err.println(branch.of().name + ": " + e);
            return Result.NOTHING;
        } finally {
            Bench.delete(branch.folder());
        }
    }
}
