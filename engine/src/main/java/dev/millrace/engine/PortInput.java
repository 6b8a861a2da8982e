package dev.millrace.engine;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Lets a program send FlowFiles to an input port of a flow that it runs. Any thread may send. */
public final class PortInput implements Source<PortInput.Batch> {
    private final Deque<Batch> batches = new ConcurrentLinkedDeque<>();
    private volatile @Nullable Context context;

    /** What was sent at once. */
    public record Batch(List<FlowFile> files, CompletableFuture<Void> safe) {}

    /**
     * Sends FlowFiles as one batch. They wait on the heap until the flow takes them, so a sender that can outrun it should
     * wait for the result.
     *
     * @return completes once they have gone through the flow or rest on disk
     */
    public CompletableFuture<Void> send(List<FlowFile> files) {
        var batch = new Batch(List.copyOf(files), new CompletableFuture<>());
        batches.add(batch);
        Context started = context;
        if (started != null) started.wake();
        return batch.safe();
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public @Nullable Batch poll(Output out) {
        Batch batch = batches.poll();
        if (batch != null) batch.files().forEach(file -> out.send(EngineOptions.PORT, file));
        return batch;
    }

    @Override
    public void acknowledge(List<Batch> polls) {
        polls.forEach(batch -> batch.safe().complete(null));
    }

    @Override
    public void rewind(List<Batch> polls, Throwable cause) {
        polls.reversed().forEach(batches::addFirst);
    }

    @Override
    public boolean isDry() {
        return batches.isEmpty();
    }
}
