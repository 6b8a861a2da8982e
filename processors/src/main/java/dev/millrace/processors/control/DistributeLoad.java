package dev.millrace.processors.control;

import dev.millrace.api.AttributeNames;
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
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.IntStream;

/** Shares FlowFiles out among numbered routes. */
@Component(
        nifi = "org.apache.nifi.processors.standard.DistributeLoad",
        routes = {"(1, 2, 3 and so on): Its share."})
public final class DistributeLoad implements Processor {
    /** The route that this FlowFile took. */
    @Writes
    static final String ROUTE = "distribute.load.relationship";

    private static final AttributeNames WRITTEN = AttributeNames.of(ROUTE);

    /**
     * @param count How many routes there are.
     * @param strategy How a route is chosen.
     * @param weights For a route's number, how many FlowFiles it gets in its turn. The default is 1.
     */
    public record Settings(
            @Property(value = "Number of Relationships", min = 1, max = 10_000) @Default("1")
            int count,

            @Property("Distribution Strategy") @Default("ROUND_ROBIN")
            Strategy strategy,

            @Dynamic SequencedMap<String, Integer> weights) {}

    public enum Strategy {
        /** Each in turn. While any is full, all wait. */
        @Choice("round robin")
        ROUND_ROBIN,
        /** Each in turn, leaving out those that are full. */
        @Choice("next available")
        NEXT_AVAILABLE,
        /** The first that is not full. */
        @Choice("overflow")
        OVERFLOW
    }

    private final Strategy strategy;
    private final List<Route> routes;
    private final int[] weights;
    private int turn;
    private int sentInTurn;

    public DistributeLoad(Settings settings) {
        strategy = settings.strategy();
        routes = IntStream.rangeClosed(1, settings.count())
                .mapToObj(number -> new Route(Integer.toString(number)))
                .toList();
        weights = new int[routes.size()];
        Arrays.fill(weights, 1);
        settings.weights().forEach((name, weight) -> {
            int index = routes.indexOf(new Route(name));
            if (index < 0)
                throw new SettingException(
                        name, "There is no such route. Name a number from 1 to " + routes.size() + ".");
            if (weight < 1) throw new SettingException(name, "A weight must be 1 or more.");
            weights[index] = weight;
        });
    }

    @Override
    public Set<Route> routes() {
        return new LinkedHashSet<>(routes);
    }

    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public boolean avoidsFullRoutes() {
        return strategy != Strategy.ROUND_ROBIN;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        long[] room = routes.stream().mapToLong(out::room).toArray();
        for (FlowFile file : batch) {
            if (strategy == Strategy.OVERFLOW) turn = 0;
            else if (sentInTurn >= weights[turn]) passTurn();
            for (int tried = 0; avoidsFullRoutes() && room[turn] <= 0 && tried < room.length; tried++) passTurn();
            room[turn]--;
            sentInTurn++;
            Route route = routes.get(turn);
            out.send(route, file.with(WRITTEN, route.name()));
        }
    }

    private void passTurn() {
        turn = (turn + 1) % routes.size();
        sentInTurn = 0;
    }
}
