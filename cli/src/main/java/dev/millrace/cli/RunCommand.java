package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.run.Causes;
import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.check.Review;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Runs a flow until it is stopped with Ctrl-C or SIGTERM, which finishes the runs in hand.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:Done", "1:Data is stuck, or the flow could not go on", "2:The flow or the command is invalid"
        })
final class RunCommand implements Callable<Integer> {
    /** Names test switches, with commas between; for tests that start a whole process. */
    private static final String SWITCHES = "millrace.switches";

    private static final int INTERRUPTED = 143;

    @Spec
    @Nullable
    CommandSpec spec;

    @Mixin
    FlowArguments flow = new FlowArguments();

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Holds queues, state and provenance (default: .millrace).")
    Path data = Path.of(".millrace");

    @Option(
            names = "--until-idle",
            description = "End once the sources are dry and the queues empty, flushing open bins.")
    boolean untilIdle;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "With --until-idle, how long a failing step or a loop may make no progress (default: 10).")
    int patience = 10;

    @Option(
            names = "--in",
            paramLabel = "PORT=PATH",
            description =
                    "Send a file, or each file of a folder, to an input port. FILE.attributes.json gives attributes.")
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--dump",
            paramLabel = "DIR",
            description = "Write what reaches output ports to DIR/PORT/NNNNNN and NNNNNN.attributes.json.")
    @Nullable
    Path dump;

    @Mixin
    RegistryOption registry = new RegistryOption();

    @Override
    public Integer call() throws IOException, InterruptedException {
        var terminal = Terminal.of(requireNonNull(spec).commandLine());
        Review review = Registries.review(registry, flow.read(), Millrace.catalog(requireNonNull(spec)), data);
        Plan plan = review.planOrThrow();
        review.warnings().forEach(warning -> terminal.warn(warning.toString()));
        EngineOptions options = EngineOptions.of(data, terminal)
                .withPorts(PortFeed.of(plan, inputs), dump == null ? Map.of() : PortDump.of(plan, dump))
                .withSwitches(switches());
        if (!untilIdle) Guarantee.of(plan).forEach(guarantee -> terminal.print(guarantee.toString()));

        long started = System.nanoTime();
        var engine = new Engine(plan, options);
        List<String> stuck;
        try (engine) {
            CompletableFuture<?> stop = Shutdown.requested();
            engine.start();
            var rates = new StatusTable(engine);
            stuck = terminal.showWhile(rates::live, end(engine, stop));
        }
        terminal.print(new StatusTable(engine).summary(Duration.ofNanos(System.nanoTime() - started)));
        stuck.forEach(terminal::warn);
        if (!stuck.isEmpty()) return 1;
        return untilIdle && Shutdown.requested().isDone() ? INTERRUPTED : 0;
    }

    /** Completes, with what is stuck, when it is time to stop. */
    private CompletableFuture<List<String>> end(Engine engine, CompletableFuture<?> stop) {
        var end = new CompletableFuture<List<String>>();
        var unused = stop.thenRun(() -> end.complete(List.of()));
        unused = engine.fatal().thenAccept(cause -> end.complete(List.of(Causes.describe(cause))));
        if (untilIdle) {
            Thread.ofPlatform().daemon().name("millrace-idle").start(() -> {
                try {
                    end.complete(engine.awaitIdle(Duration.ofSeconds(patience)));
                } catch (InterruptedException | RuntimeException e) {
                    end.completeExceptionally(e);
                }
            });
        } else {
            // Nobody can mend the step and start it again.
            unused = engine.gaveUp().thenAccept(reason -> end.complete(List.of(reason)));
        }
        return end;
    }

    private static Set<EngineOptions.TestSwitch> switches() {
        var switches = new HashSet<EngineOptions.TestSwitch>();
        for (String name : System.getProperty(SWITCHES, "").split(",")) {
            if (!name.isEmpty()) switches.add(EngineOptions.TestSwitch.valueOf(name));
        }
        return switches;
    }
}
