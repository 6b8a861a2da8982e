package dev.millrace.expression;

import dev.millrace.api.FlowFile;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one evaluation can see. It belongs to one thread. */
final class Scope {
    static final String STATE_PREFIX = "state:";

    /** What every FlowFile has besides its attributes. These hide attributes of the same name. */
    private static final List<String> PROPERTIES =
            List.of("flowFileId", "fileSize", "entryDate", "lineageStartDate", "lastQueueDate", "queueDateIndex");

    private final @Nullable FlowFile file;
    private final Map<String, String> variables;
    private @Nullable String item;
    private int evaluationDepth;
    private int evaluations;

    Scope(@Nullable FlowFile file, Map<String, String> variables) {
        this.file = file;
        this.variables = variables;
    }

    static Scope empty() {
        return new Scope(null, Map.of());
    }

    static boolean isProperty(String name) {
        return PROPERTIES.contains(name);
    }

    /** What a name stands for, short of the environment. */
    @Nullable
    String lookUp(String name) {
        if (file == null || !isProperty(name) || variables.containsKey(name)) return attribute(name);
        return Long.toString(
                switch (name) {
                    case "flowFileId" -> file.id().serial();
                    case "fileSize" -> file.content().size();
                    case "lineageStartDate" -> file.lineage().startDate();
                    case "queueDateIndex" -> 0;
                    default -> file.lineage().entryDate();
                });
    }

    /** As {@link #lookUp}, for a name that is known not to be a property's. */
    @Nullable
    String attribute(String name) {
        String value = variables.isEmpty() ? null : variables.get(name);
        return value != null || file == null ? value : file.attribute(name);
    }

    @Nullable
    String state(String key) {
        return variables.get(STATE_PREFIX + key);
    }

    /** In hash order, which is the order in which NiFi joins them. */
    Set<String> names() {
        var names = new HashSet<String>();
        for (String name : variables.keySet()) {
            if (!name.startsWith(STATE_PREFIX)) names.add(name);
        }
        if (file != null) {
            names.addAll(PROPERTIES);
            names.addAll(file.attributes().keySet());
        }
        return names;
    }

    /** The one of several values, such as those of {@code allAttributes}, that is being looked at. */
    @Nullable
    String item() {
        return item;
    }

    <T> @Nullable T forItem(@Nullable String value, Eval<T> eval) {
        String outer = item;
        item = value;
        T result = eval.get(this);
        item = outer;
        return result;
    }

    /** Evaluates a template that came from the data, and so may refer to itself. */
    String evaluateNested(Template template) {
        if (++evaluationDepth > Limits.MAX_EVALUATION_DEPTH || ++evaluations > Limits.MAX_EVALUATIONS) {
            throw new IllegalArgumentException("it is nested more than " + Limits.MAX_EVALUATION_DEPTH
                    + " deep or called more than " + Limits.MAX_EVALUATIONS + " times. Does the text refer to itself?");
        }
        String result = template.evaluate(this);
        evaluationDepth--;
        return result;
    }
}
