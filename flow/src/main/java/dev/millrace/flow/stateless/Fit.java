package dev.millrace.flow.stateless;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Severity;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.flow.check.Problem;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.plan.NodePlan;
import dev.millrace.flow.text.Hints;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks that the settings of an {@link ExecuteStateless} fit the flow that it runs. */
record Fit(ProcessorSpec spec, NodePlan node, ExecuteStateless.Settings settings, List<Problem> problems) {
    /** Returns whether all is well. */
    boolean checkPorts(Group inner, boolean isFed) {
        int before = problems.size();
        List<String> outputs = names(inner, Port.Direction.OUTPUT);
        for (String name : Housing.failurePorts(settings)) {
            // Left unnoticed, a misspelt name would let failures pass as output.
            if (!outputs.contains(name))
                error(
                        ExecuteStateless.FAILURE_PORTS,
                        "the flow has no output port \"" + name + "\". " + Hints.nearestOrAll(name, outputs));
        }
        List<String> inputs = names(inner, Port.Direction.INPUT);
        Optional<String> chosen = settings.inputPort() == null || inputs.isEmpty()
                ? Optional.of("")
                : settings.inputPort().constant();
        if (isFed)
            chosen.flatMap(name -> StatelessEntrance.objection(name.strip(), inputs))
                    .ifPresent(why -> error(ExecuteStateless.INPUT_PORT, why));
        return problems.size() == before;
    }

    /** The values for the inner flow's parameters, without those that it lacks or must not have. */
    Map<String, String> parameters(Flow outer, Flow inner) {
        Set<String> known = parameterNames(inner, parameter -> true);
        Set<String> open = parameterNames(inner, parameter -> !parameter.sensitive());
        Set<String> secrets = parameterNames(outer, Parameter::sensitive);
        var values = new LinkedHashMap<String, String>();
        settings.parameters().forEach((name, value) -> {
            if (!known.contains(name)) {
                warn(name, "the flow has no such parameter. " + Hints.nearestOrAll(name, known));
            } else if (open.contains(name) && !Collections.disjoint(referredTo(name), secrets)) {
                error(
                        name,
                        "its value is sensitive, and the flow's parameter is not, so it could be shown or logged. Mark that sensitive too.");
            } else {
                values.put(name, value);
            }
        });
        return values;
    }

    void error(@Nullable String property, String message) {
        report(Severity.ERROR, property, message);
    }

    void warn(@Nullable String property, String message) {
        report(Severity.WARN, property, message);
    }

    private void report(Severity severity, @Nullable String property, String message) {
        PropertyValue value =
                property == null ? null : spec.configuration().properties().get(property);
        Location place = (value == null ? Location.NOWHERE : value.location())
                .or(spec.header().location());
        problems.add(
                new Problem(severity, place, node.path() + " (" + node.type() + ")", property, message, node.id()));
    }

    private Set<String> referredTo(String property) {
        var names = new HashSet<String>();
        String text = requireNonNull(
                requireNonNull(spec.configuration().properties().get(property)).text());
        ExpressionLanguage.substituteParameters(text, name -> {
            names.add(name);
            return "";
        });
        return names;
    }

    private static List<String> names(Group group, Port.Direction direction) {
        return Housing.ports(group, direction).stream().map(Port::name).toList();
    }

    private static Set<String> parameterNames(Flow flow, Predicate<Parameter> kind) {
        return flow.contexts().stream()
                .flatMap(context -> context.parameters().stream())
                .filter(kind)
                .map(Parameter::name)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
