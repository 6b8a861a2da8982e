package dev.millrace.flow.edit;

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
    /** One parameter of one context. */
    public record Key(String context, String name) {}

    private final Map<String, ParameterContext> contexts = new HashMap<>();
    private final Set<Key> declared = new HashSet<>();
    private final Map<Key, Set<String>> users = new HashMap<>();

    public ParameterUse(Flow flow) {
        for (ParameterContext context : flow.contexts()) {
            contexts.putIfAbsent(context.name(), context);
            for (Parameter parameter : context.parameters()) declared.add(new Key(context.name(), parameter.name()));
        }
        if (!declared.isEmpty()) search(flow.root());
    }

    /** The parameter that a name means in a context: its own, or else the first that it inherits. */
    public Optional<Key> resolve(@Nullable String context, String name) {
        var seen = new HashSet<String>();
        var pending = new ArrayDeque<String>();
        for (String at = context; at != null; at = pending.poll()) {
            if (declared.contains(new Key(at, name))) return Optional.of(new Key(at, name));
            ParameterContext found = contexts.get(at);
            if (found != null && seen.add(at)) found.inherited().reversed().forEach(pending::push);
        }
        return Optional.empty();
    }

    /** The ids of the processors and services whose settings refer to it. */
    public List<String> usersOf(Key parameter) {
        return List.copyOf(users.getOrDefault(parameter, Set.of()));
    }

    private void search(Group group) {
        for (Element element : group.elements()) {
            if (element instanceof Group inner) search(inner);
            if (!(element instanceof Configured component)) continue;
            for (String name : namesIn(component.configuration())) {
                resolve(group.parameterContext(), name)
                        .ifPresent(key -> users.computeIfAbsent(key, unused -> new LinkedHashSet<>())
                                .add(element.id()));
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
