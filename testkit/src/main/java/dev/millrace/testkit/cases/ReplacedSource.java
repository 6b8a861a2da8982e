package dev.millrace.testkit.cases;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.engine.run.Causes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Sends what a case gives it. What is rolled back is noted, and not offered again. */
final class ReplacedSource implements Source<List<FlowFile>> {
    private final StandInRoutes routes;
    private final Queue<Batch> batches = new ConcurrentLinkedQueue<>();
    private final List<FlowFile> rolledBack = new ArrayList<>();

    private record Batch(Route route, List<Input> inputs) {}

    ReplacedSource(StandInRoutes routes) {
        this.routes = routes;
    }

    Optional<Route> usualRoute() {
        return routes.chosen();
    }

    void add(Route route, List<Input> inputs) {
        batches.add(new Batch(route, inputs));
    }

    @Override
    public boolean isDry() {
        return batches.isEmpty();
    }

    /** What was rolled back since the last call. */
    synchronized List<FlowFile> takeRolledBack() {
        List<FlowFile> taken = List.copyOf(rolledBack);
        rolledBack.clear();
        return taken;
    }

    @Override
    public Optional<String> deadLetterObstacle(String topic) {
        return Optional.empty();
    }

    @Override
    public Set<Route> routes() {
        return routes.all();
    }

    @Override
    public @Nullable List<FlowFile> poll(Output out) {
        Batch batch = batches.poll();
        if (batch == null) return null;
        List<FlowFile> files = batch.inputs().stream()
                .map(input -> out.create(input.content()).with(input.attributes()))
                .toList();
        files.forEach(file -> out.send(batch.route(), file));
        return files;
    }

    @Override
    public synchronized void rewind(List<List<FlowFile>> polls, Throwable cause) {
        polls.stream()
                .flatMap(List::stream)
                .forEach(file -> rolledBack.add(file.with(Output.FAILURE_REASON, Causes.describe(cause))));
    }
}
