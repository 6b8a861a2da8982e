package dev.millrace.flow.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A named set of parameters.
 *
 * @param inherited the contexts that supply what this one lacks, the first of them first
 */
public record ParameterContext(
        String name, String description, List<Parameter> parameters, List<String> inherited, Location location) {
    public ParameterContext {
        parameters = List.copyOf(parameters);
        inherited = List.copyOf(inherited);
    }

    public static ParameterContext of(String name, Parameter... parameters) {
        return new ParameterContext(name, "", List.of(parameters), List.of(), Location.NOWHERE);
    }

    public ParameterContext inheriting(String... contexts) {
        return new ParameterContext(name, description, parameters, Ordered.union(inherited, contexts), location);
    }

    public ParameterContext withParameters(List<Parameter> changed) {
        return new ParameterContext(name, description, changed, inherited, location);
    }

    /** Gives new values to those of its own parameters that the map names. */
    ParameterContext withValues(Map<String, String> values) {
        var changed = new ArrayList<Parameter>();
        for (Parameter parameter : parameters) {
            String value = values.get(parameter.name());
            changed.add(value == null ? parameter : parameter.withValue(value));
        }
        return withParameters(changed);
    }
}
