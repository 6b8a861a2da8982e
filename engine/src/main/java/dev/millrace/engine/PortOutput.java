package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Sink;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Hands what reaches an output port to the program that runs the flow: in order, and at least once. */
public record PortOutput(PortOutput.Receiver receiver) implements Sink<FlowFile> {
    public interface Receiver {
        /** The content can be read until this returns. If it throws, the batch waits in its queue and comes again. */
        void take(FlowFile file) throws IOException;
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
    public void write(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            receiver.take(file);
            out.drop(file);
        }
    }
}
