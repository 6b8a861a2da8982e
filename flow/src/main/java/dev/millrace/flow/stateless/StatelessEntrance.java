package dev.millrace.flow.stateless;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.text.Hints;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Inside an expanded {@link ExecuteStateless}: hands each FlowFile to an input port of the flow, or fails the run. */
public record StatelessEntrance(Settings settings) implements Processor {
    static final String PORTS = "Ports";

    /**
     * @param ports The names of the flow's input ports, one a line.
     * @param port Chooses one of them.
     * @param maxSize The limit of a FlowFile's size.
     */
    public record Settings(
            @Property(PORTS) String ports,
            @Property(ExecuteStateless.INPUT_PORT) @Nullable Expression<String> port,

            @Property(ExecuteStateless.MAX_INPUT_SIZE) @Nullable
            DataSize maxSize) {}

    /** Why a name, which may be empty, leads to none of the ports. */
    static Optional<String> objection(String name, List<String> ports) {
        if (ports.contains(name) || (name.isEmpty() && ports.size() == 1)) return Optional.empty();
        if (ports.isEmpty())
            return Optional.of("the flow has no input port. Add one, or remove the connections that lead here.");
        return Optional.of(
                name.isEmpty()
                        ? "the flow has the input ports " + Hints.quoted(ports) + ". Name one."
                        : "the flow has no input port \"" + name + "\". " + Hints.nearestOrAll(name, ports));
    }

    @Override
    public Set<Route> routes() {
        return settings.ports().lines().map(Route::new).collect(Collectors.toSet());
    }

    @Override
    public Purity purity() {
        return settings.port() != null && settings.port().isOrdered() ? Purity.ORDERED : Purity.PURE;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        List<String> ports = settings.ports().lines().toList();
        for (FlowFile file : batch) {
            if (settings.maxSize() != null
                    && file.content().size() > settings.maxSize().bytes()) {
                throw new BadDataException(
                        "the content is larger than \"%s\", %s. Raise that, or store content on disk."
                                .formatted(ExecuteStateless.MAX_INPUT_SIZE, settings.maxSize()));
            }
            String name = settings.port() == null
                    ? ""
                    : settings.port().evaluate(file).strip();
            Optional<String> objection = objection(name, ports);
            if (objection.isPresent()) throw new BadDataException(objection.get());
            out.send(new Route(name.isEmpty() ? ports.getFirst() : name), file);
        }
    }
}
