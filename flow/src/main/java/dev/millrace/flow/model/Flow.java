package dev.millrace.flow.model;

import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiFunction;

/**
 * A flow as it was written: an immutable value, which need not be valid.
 *
 * @param externalServices by id, the names of services that an export refers to but leaves out
 */
public record Flow(Group root, List<ParameterContext> contexts, Map<String, String> externalServices) {
    public Flow {
        contexts = List.copyOf(contexts);
        externalServices = Ordered.copy(externalServices);
    }

    public static Flow of(Group root, ParameterContext... contexts) {
        return new Flow(root, List.of(contexts), Map.of());
    }

    public Flow with(Group changedRoot) {
        return new Flow(changedRoot, contexts, externalServices);
    }

    public Flow withContexts(List<ParameterContext> changed) {
        return new Flow(root, changed, externalServices);
    }

    /** With each parameter replaced by what the function makes of it. */
    public Flow mapParameters(BiFunction<ParameterContext, Parameter, Parameter> change) {
        return withContexts(contexts.stream()
                .map(context -> context.withParameters(context.parameters().stream()
                        .map(parameter -> change.apply(context, parameter))
                        .toList()))
                .toList());
    }

    /**
     * Sets parameters, each in every context that has it.
     *
     * @throws IllegalArgumentException for names that no context has, a line for each
     */
    public Flow withParameters(Map<String, String> values) {
        var known = new TreeSet<String>();
        var changed = new ArrayList<ParameterContext>();
        for (ParameterContext context : contexts) {
            for (Parameter parameter : context.parameters()) known.add(parameter.name());
            changed.add(context.withValues(values));
        }
        var refusals = new ArrayList<String>();
        for (String name : values.keySet()) {
            if (known.contains(name)) continue;
            refusals.add("The flow has no parameter \"" + name + "\". " + Hints.nearestOrAll(name, known));
        }
        if (!refusals.isEmpty()) throw new IllegalArgumentException(String.join("\n", refusals));
        return new Flow(root, changed, externalServices);
    }
}
