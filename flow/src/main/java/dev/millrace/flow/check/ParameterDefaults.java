package dev.millrace.flow.check;

import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The values that a flow's own text gives its parameters. Neither the environment nor any file is read. */
public final class ParameterDefaults {
    private ParameterDefaults() {}

    /** The flow's contexts, with references between parameters filled in. A value that cannot be had is null. */
    public static List<ParameterContext> of(Flow flow) {
        var written = new ArrayList<ParameterContext>();
        for (ParameterContext context : flow.contexts())
            written.add(context.withParameters(
                    context.parameters().stream().map(ParameterDefaults::inFlow).toList()));
        var user = new Subject(flow.root().name(), Location.NOWHERE, new ArrayList<>());
        var contexts = new ParameterContexts(written, false, user.problems());
        var filled = new ArrayList<ParameterContext>();
        for (ParameterContext context : written) {
            Map<String, Parameter> values = contexts.resolve(context.name(), user);
            filled.add(context.withParameters(context.parameters().stream()
                    .map(each -> values.getOrDefault(each.name(), each))
                    .toList()));
        }
        return filled;
    }

    private static Parameter inFlow(Parameter parameter) {
        Parameter.Source source = parameter.source();
        if (source == null) return parameter;
        var inFlow = new Parameter.Source(null, null, source.refers(), source.location());
        return new Parameter(
                parameter.name(), parameter.value(), parameter.sensitive(), parameter.description(), inFlow);
    }
}
