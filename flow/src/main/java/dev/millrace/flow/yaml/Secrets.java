package dev.millrace.flow.yaml;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Keeps sensitive values out of a file, by putting parameters without values in their place. */
final class Secrets {
    private final List<ParameterContext> contexts;
    private final List<String> notes;
    private final Set<String> names = new HashSet<>();
    private final Map<String, List<Parameter>> added = new LinkedHashMap<>();
    private final String spareContext;

    Secrets(Flow flow, List<String> notes) {
        this.contexts = flow.contexts();
        this.notes = notes;
        var contextNames = new HashSet<String>();
        for (ParameterContext context : contexts) {
            contextNames.add(context.name());
            for (Parameter parameter : context.parameters()) names.add(parameter.name());
        }
        this.spareContext = unused(flow.root().name(), contextNames);
    }

    /** Whether the text of a sensitive property is a secret, and does not only lead to one. */
    boolean isLiteral(String text) {
        return SecretText.isLiteral(text, names::contains);
    }

    /** The context that holds a group's secrets. */
    String contextOf(Group group) {
        return Objects.requireNonNullElse(group.parameterContext(), spareContext);
    }

    /** Adds a parameter for a property, and returns the reference to it. */
    String replace(Group group, Element owner, String property) {
        String name = unused(SecretText.parameterName(owner.name(), property), names);
        added.computeIfAbsent(contextOf(group), unused -> new ArrayList<>()).add(Parameter.secret(name, null));
        notes.add("The property \"" + property + "\" of \"" + owner.name()
                + "\" is sensitive, so its value was left out, and it " + "refers to the new parameter \"" + name
                + "\". " + advice(name));
        return "#{" + name + "}";
    }

    int count() {
        return added.values().stream().mapToInt(List::size).sum();
    }

    /** The flow's contexts with the new parameters, and without sensitive values. */
    List<ParameterContext> contexts() {
        var result = new ArrayList<ParameterContext>();
        var homeless = new LinkedHashMap<>(added);
        for (ParameterContext context : contexts) {
            var parameters = new ArrayList<Parameter>();
            for (Parameter parameter : context.parameters()) parameters.add(withoutSecret(parameter));
            parameters.addAll(Objects.requireNonNullElse(homeless.remove(context.name()), List.of()));
            result.add(context.withParameters(parameters));
        }
        homeless.forEach(
                (name, parameters) -> result.add(ParameterContext.of(name).withParameters(parameters)));
        return result;
    }

    private Parameter withoutSecret(Parameter parameter) {
        Parameter.Source source = parameter.source();
        String value = parameter.value();
        if (!parameter.sensitive()
                || value == null
                || (source != null && source.refers() && ParameterReader.isOneReference(value))) return parameter;
        notes.add("The parameter \"" + parameter.name() + "\" is sensitive, so its value was left out. "
                + advice(parameter.name()));
        return new Parameter(parameter.name(), null, true, parameter.description(), source);
    }

    private static String advice(String name) {
        return "Give it as " + name + "=..., or take it from \"env\" or \"file\".";
    }

    private static String unused(String stem, Set<String> taken) {
        String name = stem;
        for (int count = 2; !taken.add(name); count++) name = stem + "." + count;
        return name;
    }
}
