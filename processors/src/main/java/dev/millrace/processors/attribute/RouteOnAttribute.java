package dev.millrace.processors.attribute;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Condition;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/** Sends each FlowFile down the routes whose conditions its attributes meet. */
@Component(
        nifi = "org.apache.nifi.processors.standard.RouteOnAttribute",
        routes = {
            "(a property's name): Its condition holds, when routing by name.",
            "matched: All or any of the conditions hold, under the other strategies.",
            "unmatched: The rest."
        })
public final class RouteOnAttribute implements Processor {
    /** The route that this FlowFile took. */
    @Writes
    static final String ROUTE = "RouteOnAttribute.Route";

    private static final AttributeNames WRITTEN = AttributeNames.of(ROUTE);

    /**
     * @param strategy How the conditions choose a route.
     * @param conditions One named test of the attributes per property.
     */
    public record Settings(
            @Property("Routing Strategy") @Default("BY_NAME")
            Strategy strategy,

            @Dynamic SequencedMap<Route, Condition> conditions) {}

    public enum Strategy {
        /** Each condition has a route of its name, which gets a copy of every FlowFile that meets it. */
        @Choice("Route to Property name")
        BY_NAME,
        /** A FlowFile goes to "matched" if it meets every condition. */
        @Choice(value = "Route to 'match' if all match", label = "Route to 'matched' if all match")
        ALL,
        /** A FlowFile goes to "matched" if it meets at least one condition. */
        @Choice(value = "Route to 'match' if any matches", label = "Route to 'matched' if any matches")
        ANY
    }

    private final Strategy strategy;
    private final List<Route> named;
    private final Condition[] conditions;

    public RouteOnAttribute(Settings settings) {
        strategy = settings.strategy();
        named = List.copyOf(settings.conditions().keySet());
        conditions = settings.conditions().values().toArray(new Condition[0]);
    }

    @Override
    public Set<Route> routes() {
        var routes = new LinkedHashSet<>(strategy == Strategy.BY_NAME ? named : List.of(Route.MATCHED));
        routes.add(Route.UNMATCHED);
        return routes;
    }

    @Override
    public Purity purity() {
        for (Condition condition : conditions) {
            if (condition.isOrdered()) return Purity.ORDERED;
        }
        return Purity.PURE;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            if (strategy == Strategy.BY_NAME) sendByName(file, out);
            else send(matches(file) ? Route.MATCHED : Route.UNMATCHED, file, out);
        }
    }

    private void sendByName(FlowFile file, Output out) {
        boolean sent = false;
        for (int i = 0; i < conditions.length; i++) {
            if (!conditions[i].test(file)) continue;
            send(named.get(i), file, out);
            sent = true;
        }
        if (!sent) send(Route.UNMATCHED, file, out);
    }

    /** Stops at the first condition that settles it. */
    private boolean matches(FlowFile file) {
        boolean any = strategy == Strategy.ANY;
        for (Condition condition : conditions) {
            if (condition.test(file) == any) return any;
        }
        return !any;
    }

    private static void send(Route route, FlowFile file, Output out) {
        out.send(route, file.with(WRITTEN, route.name()));
    }
}
