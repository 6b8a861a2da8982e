package dev.millrace.testkit;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Keeps what reaches an output port. */
public final class Collector implements Sink<FlowFile> {
    private final List<FlowFile> files = new ArrayList<>();

    @Override
    public Set<Route> routes() {
        return Set.of();
    }

    @Override
    public FlowFile prepare(FlowFile file) throws IOException {
        return file.withContent(file.content().bytes());
    }

    @Override
    public synchronized void write(List<FlowFile> batch, Output out) {
        files.addAll(batch);
        batch.forEach(out::drop);
    }

    public synchronized List<FlowFile> files() {
        return List.copyOf(files);
    }
}
