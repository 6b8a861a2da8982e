package dev.millrace.flow.check;

import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.text.Hints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A flow's parameter contexts, each with what it inherits. */
final class ParameterContexts {
    private static final int MAX_DEPTH = 100;

    private final Map<String, ParameterContext> declared = new LinkedHashMap<>();
    private final Map<String, Map<String, Parameter>> effective = new HashMap<>();
    private final SequencedSet<String> resolving = new LinkedHashSet<>();
    private final Set<String> faulty = new HashSet<>();
    private final boolean readsFiles;
    private final List<Problem> problems;

    ParameterContexts(List<ParameterContext> contexts, boolean readsFiles, List<Problem> problems) {
        this.readsFiles = readsFiles;
        this.problems = problems;
        for (ParameterContext context : contexts) {
            if (declared.putIfAbsent(context.name(), context) != null) {
                subject(context).error("another parameter context has this name. Rename one.");
            }
        }
    }

    /** The parameters of a context, by name. What is wrong with the reference to it is the user's problem. */
    Map<String, Parameter> resolve(String name, Subject user) {
        Map<String, Parameter> known = effective.get(name);
        if (known != null) return known;
        ParameterContext context = declared.get(name);
        if (context == null) {
            user.error("the flow has no parameter context \"" + name + "\". "
                    + Hints.nearestOrAll(name, declared.keySet()));
        } else if (resolving.size() >= MAX_DEPTH) {
            user.error("parameter contexts inherit more than " + MAX_DEPTH + " deep here. Flatten them.");
        } else if (!resolving.add(name)) {
            user.error("parameter contexts inherit in a circle: " + String.join(" -> ", resolving) + " -> " + name
                    + ". Remove one of these links.");
        } else {
            int problemsBefore = problems.size();
            Map<String, Parameter> merged = merge(context);
            if (problems.size() > problemsBefore || context.inherited().stream().anyMatch(faulty::contains))
                faulty.add(name);
            effective.put(resolving.removeLast(), merged);
            return merged;
        }
        return Map.of();
    }

    /** Whether resolving the context has found errors, so that some of its values may be missing. */
    boolean isFaulty(@Nullable String name) {
        return faulty.contains(name);
    }

    private Map<String, Parameter> merge(ParameterContext context) {
        Subject subject = subject(context);
        var inherited = new ArrayList<Parameter>();
        for (String parent : context.inherited())
            inherited.addAll(resolve(parent, subject).values());
        var strongestFirst =
                new ArrayList<>(new ParameterValues(context.parameters(), inherited, readsFiles, problems).resolve());
        strongestFirst.addAll(inherited);
        var merged = new LinkedHashMap<String, Parameter>();
        for (Parameter parameter : strongestFirst) {
            Parameter winner = merged.putIfAbsent(parameter.name(), parameter);
            if (winner != null && winner.sensitive() != parameter.sensitive()) {
                subject.error("it gets the parameter \"" + parameter.name()
                        + "\" both as sensitive and as not sensitive." + " Mark it the same in every context.");
            }
        }
        return merged;
    }

    private Subject subject(ParameterContext context) {
        return new Subject("Parameter context \"" + context.name() + "\"", context.location(), problems);
    }
}
