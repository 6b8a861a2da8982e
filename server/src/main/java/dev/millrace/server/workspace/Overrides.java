package dev.millrace.server.workspace;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.server.http.Refusal;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The {@code name=value} of the command line. They hold for as long as the process runs, and are never saved. */
final class Overrides {
    private final Map<String, String> values;
    private final Set<String> secret = new HashSet<>();

    /** @throws Refusal for names that the flow lacks */
    Overrides(Map<String, String> values, Flow flow) {
        this.values = Map.copyOf(values);
        try {
            for (ParameterContext context : flow.withParameters(values).contexts()) {
                for (Parameter parameter : context.parameters()) {
                    if (parameter.sensitive()) secret.add(parameter.name());
                }
            }
        } catch (IllegalArgumentException unknown) {
            throw Refusal.badRequest(String.valueOf(unknown.getMessage()));
        }
    }

    /** A value that was given for a sensitive parameter never goes to a plain one, whatever an edit makes of the flag. */
    boolean covers(Parameter parameter) {
        return values.containsKey(parameter.name()) && (parameter.sensitive() || !secret.contains(parameter.name()));
    }

    /** As the flow's own values, for a cluster, whose other nodes were not given them. */
    Flow writtenInto(Flow flow) {
        return flow.mapParameters((context, parameter) -> covers(parameter)
                ? new Parameter(
                        parameter.name(),
                        values.get(parameter.name()),
                        parameter.sensitive(),
                        parameter.description(),
                        null)
                : parameter);
    }

    Flow putInto(Flow flow) {
        return flow.mapParameters((context, parameter) ->
                covers(parameter) ? parameter.withValue(values.get(parameter.name())) : parameter);
    }
}
