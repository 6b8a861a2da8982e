package dev.millrace.flow.nifi;

import dev.millrace.api.Severity;
import dev.millrace.flow.check.ParameterDefaults;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a flow's parameter contexts. */
final class ContextExport {
    private final Flow flow;
    private final List<Problem> notes;
    private final List<ParameterContext> filled;
    private final Map<String, ParameterContext> byName = new HashMap<>();
    /** For the parameters that turned out to name a service, its UUID. */
    private final IdentityHashMap<Parameter, String> serviceUuids = new IdentityHashMap<>();

    ContextExport(Flow flow, List<Problem> notes) {
        this.flow = flow;
        this.notes = notes;
        this.filled = ParameterDefaults.of(flow);
        for (ParameterContext context : filled) byName.putIfAbsent(context.name(), context);
    }

    /** Makes the parameter that a service property refers to hold the service's UUID, as NiFi needs. */
    void usedAsService(String reference, Site site) {
        var waiting = new ArrayDeque<String>();
        Optional.ofNullable(site.group().parameterContext()).ifPresent(waiting::add);
        for (var seen = new HashSet<String>(); !waiting.isEmpty(); ) {
            ParameterContext context = byName.get(waiting.remove());
            if (context == null || !seen.add(context.name())) continue;
            for (Parameter parameter : context.parameters()) {
                if (!Set.of("#{" + parameter.name() + "}", "#{'" + parameter.name() + "'}")
                        .contains(reference)) continue;
                Optional.ofNullable(parameter.value())
                        .flatMap(site::service)
                        .ifPresent(found -> serviceUuids.put(parameter, found.uuid()));
                return;
            }
            context.inherited().reversed().forEach(waiting::addFirst);
        }
    }

    Fields fields() {
        for (ParameterContext context : flow.contexts()) {
            for (Parameter parameter : context.parameters()) noteLosses(parameter, context);
        }
        var contexts = new Fields();
        for (ParameterContext context : filled) {
            contexts.object(context.name())
                    .put("name", context.name())
                    .put("description", context.description())
                    .put("componentType", "PARAMETER_CONTEXT")
                    .put(
                            "parameters",
                            context.parameters().stream().map(this::parameter).toList())
                    .put("inheritedParameterContexts", context.inherited());
        }
        return contexts;
    }

    private Fields parameter(Parameter parameter) {
        return new Fields()
                .put("name", parameter.name())
                .put("description", parameter.description())
                .put("sensitive", parameter.sensitive())
                .put("provided", false)
                .putIfGiven(
                        "value",
                        parameter.sensitive() ? null : serviceUuids.getOrDefault(parameter, parameter.value()));
    }

    private void noteLosses(Parameter parameter, ParameterContext context) {
        Parameter.Source source = parameter.source();
        String loss;
        if (parameter.sensitive() && (source != null || parameter.value() != null)) {
            loss = "it is sensitive, so its value was left out. Set it in NiFi.";
        } else if (source == null) {
            return;
        } else if (source.variable() != null || source.file() != null) {
            loss = "NiFi will not take it from the environment or a file. Set it in NiFi.";
        } else {
            loss = "in NiFi a parameter cannot refer to others, so their present values were filled in.";
        }
        Location place = source == null ? context.location() : source.location();
        notes.add(new Problem(Severity.WARN, place, "Parameter \"" + parameter.name() + "\"", null, loss));
    }
}
