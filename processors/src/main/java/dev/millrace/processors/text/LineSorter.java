package dev.millrace.processors.text;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.Lines;
import dev.millrace.records.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of one FlowFile by route and group, for {@link RouteText}. */
final class LineSorter {
    record Rule(Route route, LineTest test) {}

    /** @param group what the Grouping Regular Expression captured */
    record Pile(Route route, List<String> group) {}

    private final RouteText.Settings settings;
    private final List<Rule> rules;
    private final Output out;
    private final Regex.@Nullable Search grouping;
    private final Map<Route, Map<List<String>, ContentWriter>> piles = new LinkedHashMap<>();

    LineSorter(RouteText.Settings settings, List<Rule> rules, Output out) {
        this.settings = settings;
        this.rules = rules;
        this.out = out;
        this.grouping = settings.grouping() == null ? null : settings.grouping().newSearch();
    }

    /** Lines are copied byte for byte, even those that are not valid UTF-8. */
    Map<Pile, Content> sort(Content text) throws IOException {
        try (var lines = new Lines(text)) {
            for (long number = 1; lines.next(); number++) {
                Bytes bytes = lines.bytes();
                String line = (number == 1 ? Utf8.withoutBom(bytes) : bytes).text();
                String tested =
                        settings.trim() ? line.trim() : line.substring(0, line.length() - (int) lines.breakLength());
                place(bytes, tested, line, number);
            }
        }
        var sorted = new LinkedHashMap<Pile, Content>();
        piles.forEach((route, groups) ->
                groups.forEach((group, lines) -> sorted.put(new Pile(route, group), lines.finish())));
        return sorted;
    }

    private void place(Bytes bytes, String text, String line, long number) throws IOException {
        RouteText.Strategy strategy = settings.strategy();
        int met = 0;
        for (Rule rule : rules) {
            boolean holds = rule.test().test(text, line, number);
            if (holds) met++;
            if (holds && strategy == RouteText.Strategy.BY_NAME) add(rule.route(), bytes, text);
            if (strategy == (holds ? RouteText.Strategy.ANY : RouteText.Strategy.ALL)) break;
        }
        if (strategy == RouteText.Strategy.ALL ? met < rules.size() : met == 0) add(Route.UNMATCHED, bytes, text);
        else if (strategy != RouteText.Strategy.BY_NAME) add(Route.MATCHED, bytes, text);
    }

    private void add(Route route, Bytes line, String text) throws IOException {
        if (!out.isConnected(route)) return;
        line.writeTo(piles.computeIfAbsent(route, unused -> new LinkedHashMap<>())
                .computeIfAbsent(groupOf(text), unused -> out.newContent(0)));
    }

    private List<String> groupOf(String text) {
        if (grouping == null || !grouping.in(text).matchesAll()) return List.of();
        var group = new ArrayList<String>();
        for (int i = 1; i <= grouping.match().groupCount(); i++) {
            group.add(Objects.requireNonNullElse(grouping.match().group(i), ""));
        }
        return group;
    }
}
