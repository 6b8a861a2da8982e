package dev.millrace.bench.components;

import dev.millrace.api.Sink;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.PortOutput;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.check.Planner;
import dev.millrace.flow.plan.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs a branch on a new engine in this JVM, with default settings. */
record MillraceSide(Catalog catalog, String echo, boolean preload) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    /** Reads every byte that reaches an output port, so that no printing or copying can be left undone. */
    private static final PortOutput DRAIN =
            new PortOutput(file -> file.content().writeTo(OutputStream.nullOutputStream()));

    Plan plan(Branch branch) throws IOException {
        return new Planner(catalog, Clock.systemUTC()).plan(Branch.flow(List.of(branch), echo));
    }

    /** The time is from the first input to the last commit, less that spent in the steps that prepare the input. */
    Result run(Branch branch) throws IOException, InterruptedException, ExecutionException {
        Feed feed = branch.of().source ? null : new Feed(branch.transactions(), preload);
        var drains = new HashMap<String, Sink<?>>();
        branch.of().routes.forEach(route -> drains.put(branch.exit(route), DRAIN));
        var options = EngineOptions.of(branch.folder().resolve("data"), System.err::println)
                .withPorts(feed == null ? Map.of() : Map.of(branch.entrance(), feed), drains);
        try (var engine = new Engine(plan(branch), options)) {
            long start = System.nanoTime();
            engine.start();
            long end = awaitLastCommit(engine);
            Duration time = Duration.ofNanos(end - (feed == null ? start : feed.firstPolled()));
            Map<String, Long> sent = Map.of();
            for (Status.Step step : engine.status().steps()) {
                if (branch.isPreparing(step.path())) time = time.minus(step.busy());
                if (step.path().endsWith(branch.id())) sent = step.sent();
            }
            return new Result(time, sent);
        }
    }

    /** Watches the totals, since the engine takes a while longer to be sure that it is idle. */
    private static long awaitLastCommit(Engine engine) throws InterruptedException, ExecutionException {
        var idle = new FutureTask<>(() -> engine.awaitIdle(PATIENCE));
        Thread.ofPlatform().daemon().start(idle);
        long last = 0;
        long seen = -1;
        for (boolean done = false; !done; Thread.sleep(1)) {
            done = idle.isDone();
            if (engine.fatal().isDone())
                throw new ExecutionException(engine.fatal().get());
            long taken = engine.status().steps().stream()
                    .mapToLong(Status.Step::taken)
                    .sum();
            if (taken != seen) last = System.nanoTime();
            seen = taken;
        }
        if (!idle.get().isEmpty()) throw new IllegalStateException(String.join(" ", idle.get()));
        return last;
    }
}
