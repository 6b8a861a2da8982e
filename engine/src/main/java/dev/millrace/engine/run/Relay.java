package dev.millrace.engine.run;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.engine.EngineOptions;
import java.util.List;
import java.util.Set;

/** What a port or a funnel does. */
final class Relay implements Processor {
    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) out.send(EngineOptions.PORT, file);
    }
}
