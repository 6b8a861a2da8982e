package dev.millrace.engine.preview;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import dev.millrace.engine.Preview;
import dev.millrace.engine.Tapped;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Counts what a previewed step sends down one route, and keeps the first of it. */
final class Catch implements Sink<FlowFile> {
    private final String stepId;
    private final Route route;
    private final int limit;
    private final List<Tapped> files = new ArrayList<>();
    private long count;

    Catch(String stepId, Route route, int limit) {
        this.stepId = stepId;
        this.route = route;
        this.limit = limit;
    }

    @Override
    public Set<Route> routes() {
        return Set.of();
    }

    @Override
    public FlowFile prepare(FlowFile file) {
        return file;
    }

    @Override
    public synchronized void write(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            if (files.size() < limit) files.add(Tapped.of(file));
            out.drop(file);
        }
        count += batch.size();
    }

    synchronized Preview.Sent sent() {
        return new Preview.Sent(stepId, route.name(), count, List.copyOf(files));
    }
}
