package dev.millrace.testkit.cases;

import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Passes its input on unchanged, with a copy for the test to see. */
record ReplacedSink(StandInRoutes settings) implements Processor {
    static final Route REACHED = new Route("(reached)");

    private static final Set<String> SETBACKS = Set.of("failure", "retry");

    @Override
    public Set<Route> routes() {
        var routes = new HashSet<>(settings.all());
        routes.add(REACHED);
        return routes;
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        Optional<Route> chosen = settings.chosen();
        for (FlowFile file : batch) {
            chosen.ifPresent(route -> passOn(route, file, out));
            out.send(REACHED, file);
        }
    }

    /** A setback is penalized, as by a real sink, or a route that leads back here would spin. */
    private static void passOn(Route route, FlowFile file, Output out) {
        if (SETBACKS.contains(route.name().toLowerCase(Locale.ROOT)))
            out.failPenalized(route, file, "The test made this step fail.");
        else out.send(route, file);
    }
}
