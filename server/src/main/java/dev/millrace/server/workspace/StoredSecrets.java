package dev.millrace.server.workspace;

import dev.millrace.flow.edit.ParameterKey;
import dev.millrace.flow.edit.TypedSecrets;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.server.http.Refusal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of a flow's sensitive parameters, which are kept apart from it. */
record StoredSecrets(Map<ParameterKey, String> values) {
    static final StoredSecrets NONE = new StoredSecrets(Map.of());

    static Flow leftOutOf(Flow flow) {
        return flow.mapParameters(
                (context, parameter) -> holdsSecret(parameter) ? withValue(parameter, null) : parameter);
    }

    /** The flow as it is to be planned. */
    Flow putInto(Flow flow) {
        return flow.mapParameters((context, parameter) -> {
            String secret = values.get(new ParameterKey(context.name(), parameter.name()));
            return secret != null && awaitsSecret(parameter) ? withValue(parameter, secret) : parameter;
        });
    }

    boolean has(ParameterKey parameter) {
        return values.containsKey(parameter);
    }

    /**
     * The secrets of the next flow. One that it gives is taken, empty text removing it; one that it leaves out is kept;
     * and one whose parameter is gone, or is no longer sensitive, is dropped.
     */
    StoredSecrets after(Flow previous, Flow next) {
        Map<ParameterKey, Parameter> before = parametersOf(previous);
        Set<String> contexts =
                next.contexts().stream().map(ParameterContext::name).collect(Collectors.toSet());
        var kept = new HashMap<>(values);
        kept.keySet().removeAll(before.keySet());
        parametersOf(next).forEach((key, parameter) -> {
            refuseExposure(before.get(key), parameter);
            String secret = holdsSecret(parameter) ? parameter.value() : null;
            if (awaitsSecret(parameter)) secret = has(key) ? values.get(key) : moved(parameter, contexts);
            if (parameter.sensitive())
                kept.keySet().removeIf(old -> old.name().equals(key.name()) && !contexts.contains(old.context()));
            if (secret == null || secret.isEmpty()) kept.remove(key);
            else kept.put(key, secret);
        });
        return new StoredSecrets(Map.copyOf(kept));
    }

    /** The secret of a parameter whose context has been renamed, or that has followed its property to another. */
    private @Nullable String moved(Parameter parameter, Set<String> contexts) {
        List<String> found = values.entrySet().stream()
                .filter(entry -> entry.getKey().name().equals(parameter.name()))
                .filter(entry -> TypedSecrets.isTyped(parameter)
                        || !contexts.contains(entry.getKey().context()))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        return found.size() == 1 ? found.getFirst() : null;
    }

    private static void refuseExposure(@Nullable Parameter before, Parameter now) {
        if (before == null || !before.sensitive() || now.sensitive()) return;
        Parameter.Source was = before.source();
        Parameter.Source is = now.source();
        if (was == null || is == null) return;
        if ((is.variable() != null && is.variable().equals(was.variable()))
                || (is.file() != null && is.file().equals(was.file()))) {
            throw Refusal.badRequest("The parameter \"" + now.name() + "\" would stop being sensitive and still take"
                    + " its secret from the same place. Keep it sensitive, or remove its \"env\" and \"file\".");
        }
    }

    private static boolean holdsSecret(Parameter parameter) {
        Parameter.Source source = parameter.source();
        return parameter.sensitive() && parameter.value() != null && (source == null || !source.refers());
    }

    private static boolean awaitsSecret(Parameter parameter) {
        return parameter.sensitive() && parameter.value() == null;
    }

    private static Parameter withValue(Parameter parameter, @Nullable String value) {
        return new Parameter(parameter.name(), value, true, parameter.description(), parameter.source());
    }

    private static Map<ParameterKey, Parameter> parametersOf(Flow flow) {
        var all = new HashMap<ParameterKey, Parameter>();
        for (ParameterContext context : flow.contexts()) {
            for (Parameter each : context.parameters())
                all.putIfAbsent(new ParameterKey(context.name(), each.name()), each);
        }
        return all;
    }

    @Override
    public String toString() {
        return values.size() + " secrets";
    }
}
