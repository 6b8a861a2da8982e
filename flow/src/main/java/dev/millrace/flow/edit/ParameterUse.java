package dev.millrace.flow.edit;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Configured;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.PropertyValue;
import dev.millrace.flow.text.SecretText;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which context's parameter a name means, and what refers to each parameter. */
public final class ParameterUse {
    private final Map<String, ParameterContext> contexts = new HashMap<>();
    private final Map<ParameterKey, Parameter> declared = new HashMap<>();
    private final Map<ParameterKey, Set<String>> users = new HashMap<>();

    public ParameterUse(Flow flow) {
        for (ParameterContext context : flow.contexts()) {
            contexts.putIfAbsent(context.name(), context);
            for (Parameter parameter : context.parameters())
                declared.putIfAbsent(new ParameterKey(context.name(), parameter.name()), parameter);
        }
        if (!declared.isEmpty()) search(flow.root());
    }

    /** The parameter that a name means in a context: its own, or else the first that it inherits. */
    public Optional<ParameterKey> resolve(@Nullable String context, String name) {
        var seen = new HashSet<String>();
        var pending = new ArrayDeque<String>();
        for (String at = context; at != null; at = pending.poll()) {
            if (declared.containsKey(new ParameterKey(at, name))) return Optional.of(new ParameterKey(at, name));
            ParameterContext found = contexts.get(at);
            if (found != null && seen.add(at)) found.inherited().reversed().forEach(pending::push);
        }
        return Optional.empty();
    }

    /** The ids of the processors and services whose settings refer to it, or to a parameter that does. */
    public List<String> usersOf(ParameterKey parameter) {
        return List.copyOf(users.getOrDefault(parameter, Set.of()));
    }

    private void search(Group group) {
        for (Element element : group.elements()) {
            if (element instanceof Group inner) search(inner);
            if (!(element instanceof Configured component)) continue;
            note(element.id(), group.parameterContext(), namesIn(component.configuration()));
        }
    }

    private void note(String user, @Nullable String context, List<String> names) {
        var pending = new ArrayDeque<ParameterKey>();
        for (String name : names) resolve(context, name).ifPresent(pending::add);
        for (ParameterKey key = pending.poll(); key != null; key = pending.poll()) {
            if (!users.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(user)) continue;
            Parameter parameter = requireNonNull(declared.get(key));
            Parameter.Source source = parameter.source();
            if (source == null || !source.refers()) continue;
            for (String name : SecretText.parametersIn(parameter.value())) {
                // Its own name means the parameter that it hides.
                List<String> places = name.equals(key.name())
                        ? requireNonNull(contexts.get(key.context())).inherited()
                        : List.of(key.context());
                places.stream()
                        .flatMap(place -> resolve(place, name).stream())
                        .findFirst()
                        .ifPresent(pending::add);
            }
        }
    }

    static List<String> namesIn(Configuration configuration) {
        var names = new ArrayList<>(SecretText.parametersIn(configuration.annotationData()));
        for (PropertyValue value : configuration.properties().values())
            names.addAll(SecretText.parametersIn(value.text()));
        return names;
    }
}
