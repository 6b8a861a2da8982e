package dev.millrace.testkit;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.engine.EngineOptions;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Gives an input port the batches that a test has fed it. */
final class Feed implements Source<List<FlowFile>> {
    private final Deque<List<FlowFile>> batches = new ConcurrentLinkedDeque<>();
    private volatile @Nullable Context context;

    void add(List<FlowFile> batch) {
        batches.add(batch);
        Context started = context;
        if (started != null) started.wake();
    }

    @Override
    public void start(Context newContext) {
        context = newContext;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public @Nullable List<FlowFile> poll(Output out) {
        List<FlowFile> batch = batches.poll();
        if (batch != null) batch.forEach(file -> out.send(EngineOptions.PORT, file));
        return batch;
    }

    @Override
    public void rewind(List<List<FlowFile>> polls, Throwable cause) {
        polls.reversed().forEach(batches::addFirst);
    }

    @Override
    public boolean isDry() {
        return batches.isEmpty();
    }
}
