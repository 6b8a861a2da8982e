package dev.millrace.bench.components;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** Reads every byte that reaches an output port, so that no printing or copying can be left undone. */
final class Drain implements Sink<FlowFile> {
    @Override
    public Set<Route> routes() {
        return Set.of();
    }

    @Override
    public FlowFile prepare(FlowFile file) {
        return file;
    }

    @Override
    public void write(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            file.content().writeTo(OutputStream.nullOutputStream());
            out.drop(file);
        }
    }
}
