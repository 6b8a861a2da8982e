package dev.millrace.flow.edit;

import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/** Changes to parameter contexts that several kinds of edit make. */
final class Contexts {
    private Contexts() {}

    /**
     * Adds a context. One of that name keeps its values, and gains the parameters that it lacks.
     *
     * @return the parameters that it keeps although they differ
     */
    static List<String> merge(List<ParameterContext> contexts, ParameterContext added) {
        for (int i = 0; i < contexts.size(); i++) {
            ParameterContext there = contexts.get(i);
            if (!there.name().equals(added.name())) continue;
            var parameters = new LinkedHashMap<String, Parameter>();
            for (Parameter parameter : there.parameters()) parameters.put(parameter.name(), parameter);
            var differing = new ArrayList<String>();
            for (Parameter parameter : added.parameters()) {
                Parameter kept = parameters.putIfAbsent(parameter.name(), parameter);
                if (kept != null && !Objects.equals(kept.value(), parameter.value())) differing.add(kept.name());
            }
            contexts.set(i, there.withParameters(List.copyOf(parameters.values())));
            return differing;
        }
        contexts.add(added);
        return List.of();
    }

    /** Gives a context to a group that has none, and as in a file, to those inside it that have none either. */
    static Group giveIfNone(Group group, String context) {
        if (group.parameterContext() != null) return group;
        var elements = new ArrayList<>(group.elements());
        elements.replaceAll(element -> element instanceof Group inner ? giveIfNone(inner, context) : element);
        return group.withElements(elements).withParameterContext(context);
    }
}
