package dev.millrace.processors.attribute;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Attributes to set and delete, all computed from the FlowFile as it was before. */
final class Actions {
    private final Map<String, Expression<String>> byName;
    private final AttributeNames names;
    private final List<Expression<String>> values;
    private final @Nullable Expression<Pattern> delete;

    Actions(Map<String, Expression<String>> values, @Nullable Expression<Pattern> delete) {
        this.byName = new LinkedHashMap<>(values);
        byName.remove(FlowFile.UUID_ATTRIBUTE);
        this.names = AttributeNames.of(byName.keySet());
        this.values = List.copyOf(byName.values());
        this.delete = delete;
    }

    /** Both sets of actions; where they disagree, the later. */
    Actions then(Actions later) {
        var merged = new LinkedHashMap<>(byName);
        merged.putAll(later.byName);
        return new Actions(merged, later.delete != null ? later.delete : delete);
    }

    Set<String> names() {
        return byName.keySet();
    }

    boolean isOrdered() {
        for (Expression<String> value : values) {
            if (value.isOrdered()) return true;
        }
        return delete != null && delete.isOrdered();
    }

    /** The values that are set also go into the state, if there is one. */
    FlowFile apply(FlowFile file, Map<String, String> variables, @Nullable Map<String, String> state) {
        var results = new Object[values.size()];
        for (int i = 0; i < results.length; i++) {
            String value = evaluate(i, file, variables);
            if (state != null) state.put(names.get(i), value);
            results[i] = value;
        }
        FlowFile updated = results.length == 0 ? file : file.with(names, results);
        return delete == null ? updated : updated.without(matching(delete.evaluate(file), file));
    }

    private String evaluate(int index, FlowFile file, Map<String, String> variables) {
        try {
            return values.get(index).evaluate(file, variables);
        } catch (BadDataException e) {
            throw new BadDataException("cannot set \"" + names.get(index) + "\": " + e.getMessage(), e);
        }
    }

    private static List<String> matching(Pattern pattern, FlowFile file) {
        var found = new ArrayList<String>();
        for (String name : file.layers().toMap().keySet()) {
            if (pattern.matcher(name).matches()) found.add(name);
        }
        return found;
    }
}
