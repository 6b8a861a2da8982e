package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.yaml.Doc.Fields;
import dev.millrace.flow.yaml.Doc.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes each parameter context at the first group that uses it where that says the same, and lists the others. */
final class ParameterWriter {
    private final String flowName;
    private final Habits habits;
    private final List<ParameterContext> unwritten;

    ParameterWriter(Flow flow, Habits habits) {
        this.flowName = flow.root().name();
        this.habits = habits;
        this.unwritten = new ArrayList<>(flow.contexts());
    }

    /** @param outer the context of the group around it */
    Fields of(Group group, Ids ids, @Nullable String outer) {
        var doc = new Fields(Style.BLOCK);
        String name = group.parameterContext();
        if (Objects.equals(name, outer)) return doc;
        List<ParameterContext> named =
                unwritten.stream().filter(each -> each.name().equals(name)).toList();
        if (named.size() != 1 || !fitsInGroup(named.getFirst(), outer)) return doc.put("parameter context", name);
        unwritten.removeAll(named);
        return doc.putUnless("parameter context", name, ParameterReader.contextName(flowName, ids))
                .put("parameters", parameters(named.getFirst()));
    }

    /** Those that no group has taken. */
    Fields rest() {
        var all = new Fields(Style.BLOCK);
        unwritten.sort(Comparator.comparing(ParameterContext::name));
        for (ParameterContext context : unwritten) {
            String key = freeKey(context.name(), all);
            all.put(
                    key,
                    new Fields(Style.BLOCK)
                            .putUnless("name", context.name(), key)
                            .putUnless("description", context.description(), "")
                            .putIfAny("inherits", context.inherited())
                            .putIfAny("parameters", parameters(context)));
        }
        return all;
    }

    private boolean fitsInGroup(ParameterContext context, @Nullable String outer) {
        return !habits.isListed(context)
                && context.description().isEmpty()
                && context.inherited().equals(outer == null ? List.of() : List.of(outer));
    }

    private static Fields parameters(ParameterContext context) {
        var all = new Fields(Style.BLOCK);
        for (Parameter parameter : context.parameters()) {
            String key = freeKey(parameter.name(), all);
            all.put(key, parameter(parameter, key));
        }
        return all;
    }

    private static Doc parameter(Parameter parameter, String key) {
        Parameter.Source source = Objects.requireNonNullElse(
                parameter.source(), new Parameter.Source(null, null, false, Location.NOWHERE));
        String value = parameter.value();
        Fields details = new Fields(Style.COMPACT)
                .putUnless("name", parameter.name(), key)
                .putFlag("sensitive", parameter.sensitive())
                .putUnless("env", source.variable(), null)
                .putUnless("file", source.file(), null)
                .putFlag("literal", value != null && value.contains("#{") && !source.refers())
                .putUnless("description", parameter.description(), "");
        return details.isEmpty()
                ? new Doc.Text(value)
                : new Fields(Style.COMPACT).putUnless("value", value, null).putAll(details);
    }

    private static String freeKey(String name, Fields siblings) {
        String key = name;
        for (int count = 2; siblings.entries().containsKey(key); count++) key = name + " (" + count + ")";
        return key;
    }
}
