package dev.millrace.processors.attribute;

import dev.millrace.api.Content;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import dev.millrace.expression.Regex;
import dev.millrace.processors.content.EachFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Makes one CSV row of a FlowFile's attributes: those listed, in that order, then those that match, then the core ones. */
@Component(
        nifi = "org.apache.nifi.processors.standard.AttributesToCSV",
        routes = {"success: With the row.", "failure: An expression failed."})
public record AttributesToCSV(Settings settings) implements Processor {
    /** The row, if the Destination is an attribute. */
    @Writes
    static final String DATA = "CSVData";
    /** The row of names, if it is included and the Destination is an attribute. */
    @Writes
    static final String SCHEMA = "CSVSchema";
    /** {@code text/csv}, if the Destination is the content. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    /**
     * @param names The attributes to take, as a CSV row. With neither this nor a regular expression, all are.
     * @param pattern Also takes the attributes whose whole names match.
     * @param destination Where the row goes.
     * @param includeCore Whether to add {@code path}, {@code filename}, {@code uuid} and the like, or to leave out those
     *     of them that are not listed.
     * @param nullIfEmpty Whether a listed or core attribute that is missing or empty is the word {@code null}.
     * @param includeNames Whether to give a row of the names too.
     */
    public record Settings(
            @Property(value = "Attribute List", nifi23 = "attribute-list") @Nullable
            Expression<Names> names,

            @Property(value = "Attributes Regular Expression", nifi23 = "attributes-regex") @Nullable
            Expression<Regex> pattern,

            @Property(value = "Destination", nifi23 = "destination") @Default("ATTRIBUTE")
            Destination destination,

            @Property(value = "Include Core Attributes", nifi23 = "include-core-attributes") @Default("true")
            boolean includeCore,

            @Property(value = "Null Value", nifi23 = "null-value") @Default("false")
            boolean nullIfEmpty,

            @Property(value = "Include Schema", nifi23 = "include-schema") @Default("false")
            boolean includeNames) {}

    /** Names separated by commas. One that holds a comma is put in double quotes. */
    public record Names(List<String> list) {
        public static Names parse(String text) {
            var names = new ArrayList<String>();
            boolean quoted = false;
            int start = 0;
            for (int at = 0; at <= text.length(); at++) {
                if (at < text.length() && text.charAt(at) == '"') quoted = !quoted;
                if (at < text.length() && (quoted || text.charAt(at) != ',')) continue;
                String name = text.substring(start, at).trim();
                // An empty name makes an empty column, except at the end.
                if (!name.isEmpty() || at < text.length()) names.add(StringEscapeUtils.unescapeCsv(name));
                start = at + 1;
            }
            return new Names(List.copyOf(names));
        }
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return EachFile.purityOf(Arrays.asList(settings.names(), settings.pattern()));
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        EachFile.orFail(batch, out, file -> out.send(Route.SUCCESS, withRow(file, select(file))));
    }

    private Map<String, String> select(FlowFile file) {
        List<String> listed = settings.names() == null
                ? List.of()
                : settings.names().evaluate(file).list();
        var chosen = AttributeSelection.of(
                file,
                listed,
                settings.pattern() == null ? null : settings.pattern().evaluate(file));
        for (String core : AttributeSelection.CORE) {
            String value = settings.includeCore() ? file.attribute(core) : null;
            if (value != null) chosen.put(core, value);
            else if (!listed.contains(core)) chosen.remove(core);
        }
        var cells = new LinkedHashMap<String, String>();
        chosen.forEach((name, value) -> {
            boolean saysNull =
                    settings.nullIfEmpty() && (listed.contains(name) || AttributeSelection.CORE.contains(name));
            cells.put(name, value != null && !value.isEmpty() ? value : saysNull ? "null" : "");
        });
        return cells;
    }

    private FlowFile withRow(FlowFile file, Map<String, String> cells) {
        String values = row(cells.values());
        String names = settings.includeNames() ? row(cells.keySet()) : null;
        if (settings.destination() == Destination.CONTENT) {
            return file.withContent(Content.of(names == null ? values : names + "\n" + values))
                    .with(MIME_TYPE, "text/csv");
        }
        return names == null ? file.with(DATA, values) : file.with(DATA, values).with(SCHEMA, names);
    }

    private static String row(Collection<String> cells) {
        return cells.stream().map(StringEscapeUtils::escapeCsv).collect(Collectors.joining(","));
    }
}
