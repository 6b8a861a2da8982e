package dev.millrace.flow.stateless;

import dev.millrace.api.BadDataException;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.AnnotationData;
import dev.millrace.api.setting.Property;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Inside an expanded {@link ExecuteStateless}: takes what reaches one output port of the flow. */
public record StatelessExit(Settings settings) implements Processor {
    static final String FAILS = "Fails";

    /**
     * @param port The port's name.
     * @param fails Whether it is a failure port.
     */
    public record Settings(
            @AnnotationData @Nullable String port,
            @Property(FAILS) boolean fails) {}

    /** Data has reached a failure port. */
    static final class Reached extends BadDataException {
        private static final long serialVersionUID = 1;

        final String port;

        Reached(String port, FlowFile file) {
            super((file + " reached the failure port \"" + port + "\". "
                            + Objects.requireNonNullElse(file.attribute(Output.FAILURE_REASON), ""))
                    .strip());
            this.port = port;
        }
    }

    @Override
    public Set<Route> routes() {
        return settings.fails() ? Set.of() : Set.of(ExecuteStateless.OUTPUT);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        String port = Objects.requireNonNullElse(settings.port(), "");
        if (settings.fails()) throw new Reached(port, batch.getFirst());
        for (FlowFile file : batch)
            out.send(ExecuteStateless.OUTPUT, file.with(ExecuteStateless.OUTPUT_PORT_NAME, port));
    }
}
