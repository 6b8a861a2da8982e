package dev.millrace.processors.text;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Encoding;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/** Sends each FlowFile down the routes whose regular expressions its content matches. */
@Component(
        nifi = "org.apache.nifi.processors.standard.RouteOnContent",
        routes = "unmatched: No regular expression matches.")
public final class RouteOnContent implements Processor {
    /** The route this FlowFile took. */
    @Writes
    static final String ROUTE = "RouteOnContent.Route";

    private static final AttributeNames WRITTEN = AttributeNames.of(ROUTE);

    /**
     * @param requirement How much of the content a regular expression must match.
     * @param charset That of the content.
     * @param bufferSize Only so much of the start of the content is looked at.
     * @param patterns One regular expression per route. What an expression in it gives stands for itself.
     */
    public record Settings(
            @Property("Match Requirement") @Default("ALL") Requirement requirement,
            @Property("Character Set") @Default("UTF-8") Charset charset,

            @Property("Content Buffer Size") @Default("1 MB")
            DataSize bufferSize,

            @Dynamic SequencedMap<Route, Expression<String>> patterns) {}

    public enum Requirement {
        /** All of it, with any line break at its end. */
        @Choice("content must match exactly")
        ALL,
        /** Any part of it. */
        @Choice("content must contain match")
        PART
    }

    private record Rule(Route route, RegexSetting regex) {}

    private final Settings settings;
    private final Encoding encoding;
    private final List<Rule> rules = new ArrayList<>();

    public RouteOnContent(Settings settings) {
        this.settings = settings;
        encoding = new Encoding(settings.charset());
        settings.patterns()
                .forEach((route, pattern) -> rules.add(new Rule(route, new RegexSetting(route.name(), pattern, 0))));
    }

    @Override
    public Set<Route> routes() {
        var routes = new LinkedHashSet<>(settings.patterns().keySet());
        routes.add(Route.UNMATCHED);
        return routes;
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(settings.patterns().values());
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            for (Route route : choose(file)) out.send(route, file.with(WRITTEN, route.name()));
        }
    }

    private List<Route> choose(FlowFile file) throws IOException {
        String text = encoding.head(file.content(), settings.bufferSize());
        var met = new ArrayList<Route>();
        for (Rule rule : rules) {
            Regex.Search search = rule.regex().evaluate(file).newSearch().in(text);
            if (settings.requirement() == Requirement.ALL ? search.matchesAll() : search.find()) met.add(rule.route());
        }
        return met.isEmpty() ? List.of(Route.UNMATCHED) : met;
    }
}
