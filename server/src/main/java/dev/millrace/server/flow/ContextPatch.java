package dev.millrace.server.flow;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.text.SecretText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;

/** Gives a parameter context the settings that a request names. */
final class ContextPatch {
    private static final Pattern USABLE_NAME = Pattern.compile("[^{}'\"]*[^{}'\"\\s][^{}'\"]*");

    private ContextPatch() {}

    /** @param file the flow's, which is where a parameter's file is looked for */
    static ParameterContext apply(Edit.SetContext set, ParameterContext old, Location file) {
        var parameters = new LinkedHashMap<String, Parameter>();
        for (Parameter parameter : old.parameters()) parameters.putIfAbsent(parameter.name(), parameter);
        if (set.parameters() != null) {
            set.parameters().forEach((name, changes) -> {
                if (changes == null) parameters.remove(name);
                else
                    parameters.put(
                            name,
                            parameter(
                                    changes, parameters.containsKey(name) ? parameters.get(name) : blank(name), file));
            });
        }
        return new ParameterContext(
                requireNonNullElse(set.rename(), old.name()),
                requireNonNullElse(set.description(), old.description()),
                List.copyOf(parameters.values()),
                requireNonNullElse(set.inherits(), old.inherited()),
                old.location());
    }

    private static Parameter blank(String name) {
        if (USABLE_NAME.matcher(name).matches()) return Parameter.of(name, null);
        throw new EditException(
                "No property could refer to a parameter \"" + name + "\". Choose a name without braces and quotes.");
    }

    private static Parameter parameter(ParameterChanges set, Parameter given, Location file) {
        boolean sensitive = requireNonNullElse(set.sensitive(), given.sensitive());
        Parameter old = given.sensitive() && !sensitive ? given.withValue(null) : given;
        Parameter.Source source = requireNonNullElse(old.source(), new Parameter.Source(null, null, false, file));
        String value = set.value() == null ? old.value() : set.value();
        String variable = set.env() == null ? source.variable() : ElementPatch.emptyAsNull(set.env());
        String from = set.file() == null ? source.file() : ElementPatch.emptyAsNull(set.file());
        // As in the file: a secret refers to a parameter only if that is all that it is.
        boolean refers = value != null
                && (value.equals(old.value()) ? source.refers() : value.contains("#{"))
                && (!sensitive || SecretText.revealsNothing(value));
        return new Parameter(
                old.name(),
                value,
                sensitive,
                requireNonNullElse(set.description(), old.description()),
                variable == null && from == null && !refers
                        ? null
                        : new Parameter.Source(variable, from, refers, source.location()));
    }
}
