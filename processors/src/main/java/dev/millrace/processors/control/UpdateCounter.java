package dev.millrace.processors.control;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.processors.content.EachFile;
import java.util.List;
import java.util.Set;

/** Adds to a named counter for each FlowFile. Only work that commits is counted. */
@Component(
        nifi = "org.apache.nifi.processors.standard.UpdateCounter",
        routes = {"success: Everything."})
public record UpdateCounter(Settings settings) implements Processor {
    /**
     * @param name The counter to change.
     * @param delta What to add to it, which may be negative.
     */
    public record Settings(
            @Property(value = "Counter Name", nifi23 = "counter-name")
            Expression<String> name,

            @Property(value = "Delta", nifi23 = "delta") @Default("1")
            Expression<Long> delta) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(List.of(settings.name(), settings.delta()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            out.count(settings.name().evaluate(file), settings.delta().evaluate(file));
            out.send(Route.SUCCESS, file);
        }
    }
}
