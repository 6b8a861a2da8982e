package dev.millrace.engine.preview;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.engine.EngineOptions;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a preview's FlowFiles, once. */
final class Sample implements Source<Boolean> {
    private List<FlowFile> files;

    Sample(List<FlowFile> files) {
        this.files = files;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public @Nullable Boolean poll(Output out) {
        if (files.isEmpty()) return null;
        files.forEach(file -> out.send(EngineOptions.PORT, file));
        files = List.of();
        return true;
    }
}
