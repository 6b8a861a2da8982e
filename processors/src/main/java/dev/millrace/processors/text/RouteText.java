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
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import dev.millrace.processors.content.Encoding;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of text of any size by conditions. Each route gets one FlowFile with its lines, or one for each group. */
@Component(
        nifi = "org.apache.nifi.processors.standard.RouteText",
        routes = {
            "matched: The lines that meet all or any of the conditions, unless each condition is a route.",
            "unmatched: The other lines.",
            "original: The input."
        })
public final class RouteText implements Processor {
    /** The route this FlowFile took. */
    @Writes
    static final String ROUTE = "RouteText.Route";
    /** What the Grouping Regular Expression captured in its lines, joined by a comma and a space. */
    @Writes
    static final String GROUP = "RouteText.Group";

    private static final String GROUPING = "Grouping Regular Expression";
    private static final AttributeNames WRITTEN = AttributeNames.of(ROUTE, GROUP);

    /**
     * @param strategy How the conditions choose a route.
     * @param matching What the conditions are.
     * @param charset That of the content, and of the results.
     * @param trim Whether to test a line without the white space around it. It is passed on as it was.
     * @param ignoreCase Whether letters match in either case. It does not apply to expressions.
     * @param grouping Divides a route's lines by what its groups capture. It must match all of a line.
     * @param conditions One named test of a line per property.
     */
    public record Settings(
            @Property("Routing Strategy") @Default("BY_NAME")
            Strategy strategy,

            @Property("Matching Strategy") Matching matching,
            @Property("Character Set") @Default("UTF-8") Charset charset,

            @Property("Ignore Leading/Trailing Whitespace") @Default("true")
            boolean trim,

            @Property("Ignore Case") @Default("false") boolean ignoreCase,
            @Property(GROUPING) @Nullable Regex grouping,
            @Dynamic SequencedMap<Route, Expression<String>> conditions) {}

    public enum Strategy {
        /** A line takes the route of each condition that it meets. */
        @Choice("Route to each matching Property Name")
        BY_NAME,
        /** A line that meets every condition is {@code matched}. */
        @Choice("Route to 'matched' if line matches all conditions")
        ALL,
        /** A line that meets any condition is {@code matched}. */
        @Choice("Route to 'matched' if lines matches any condition")
        ANY
    }

    public enum Matching {
        /** An expression that gives true. It sees the {@code line}, with its break, and its {@code lineNo}, from 1. */
        @Choice("Satisfies Expression")
        EXPRESSION,
        /** A text that the line starts with. */
        @Choice("Starts With")
        STARTS,
        /** A text that the line ends with. */
        @Choice("Ends With")
        ENDS,
        /** A text that is anywhere in the line. */
        @Choice("Contains")
        CONTAINS,
        /** A text that is all of the line. */
        @Choice("Equals")
        EQUALS,
        /** A regular expression that matches all of the line. */
        @Choice("Matches Regular Expression")
        MATCHES_REGEX,
        /** A regular expression that matches a part of the line. */
        @Choice("Contains Regular Expression")
        CONTAINS_REGEX
    }

    private final Settings settings;
    private final Encoding encoding;
    private final Map<Route, Function<FlowFile, LineTest>> tests = new LinkedHashMap<>();

    public RouteText(Settings settings) {
        if (settings.conditions().isEmpty()) {
            throw new SettingException("Matching Strategy", "There is no condition to match. Add a property for each.");
        }
        if (settings.grouping() != null && settings.grouping().groupCount() == 0) {
            throw new SettingException(
                    GROUPING, "It has no group. Put parentheses around what the lines are to share.");
        }
        this.settings = settings;
        encoding = new Encoding(settings.charset());
        settings.conditions()
                .forEach((route, value) -> tests.put(route, LineTest.compile(route.name(), value, settings)));
    }

    @Override
    public Set<Route> routes() {
        var routes =
                new LinkedHashSet<>(settings.strategy() == Strategy.BY_NAME ? tests.keySet() : Set.of(Route.MATCHED));
        Collections.addAll(routes, Route.UNMATCHED, Route.ORIGINAL);
        return routes;
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(settings.conditions().values());
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (FlowFile file : batch) {
            var rules = new ArrayList<LineSorter.Rule>();
            tests.forEach((route, test) -> rules.add(new LineSorter.Rule(route, test.apply(file))));
            var sorted = new LineSorter(settings, rules, out).sort(encoding.toUtf8(file.content(), out));
            for (var lines : sorted.entrySet()) {
                Route route = lines.getKey().route();
                FlowFile child = file.child(encoding.fromUtf8(lines.getValue(), out));
                out.send(
                        route,
                        child.with(
                                WRITTEN,
                                route.name(),
                                String.join(", ", lines.getKey().group())));
            }
            out.send(Route.ORIGINAL, file.with(ROUTE, Route.ORIGINAL.name()));
        }
    }
}
