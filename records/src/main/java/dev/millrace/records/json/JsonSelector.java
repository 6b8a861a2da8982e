package dev.millrace.records.json;

import com.jayway.jsonpath.JsonPath;
import dev.millrace.expression.json.JsonPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSONPath. A plain one, of names and indexes only, is followed through the bytes; any other needs a tree. */
public sealed interface JsonSelector {
    static JsonSelector parse(String text) {
        if (text.isBlank())
            throw new IllegalArgumentException("The JSONPath is empty. Write one such as $.customer.id.");
        List<Object> steps = Plain.steps(text);
        return steps == null ? new General(text, JsonPaths.compile(text)) : new Plain(text, steps);
    }

    /** @param steps a {@code String} for a name, an {@code Integer} for an index */
    record Plain(String text, List<Object> steps) implements JsonSelector {
        private static final Pattern STEP = Pattern.compile(
                "\\.([\\p{L}\\p{N}_-]+)|\\.?\\['([\\p{L}\\p{N}_ .:@$#/-]+)']|\\.?\\[(0|[1-9][0-9]{0,8})]");

        private static @Nullable List<Object> steps(String text) {
            if (!text.startsWith("$")) return null;
            var steps = new ArrayList<Object>();
            Matcher step = STEP.matcher(text);
            for (int at = 1; at < text.length(); at = step.end()) {
                if (!step.region(at, text.length()).lookingAt()) return null;
                if (step.group(3) != null) steps.add(Integer.valueOf(step.group(3)));
                else steps.add(step.group(1) != null ? step.group(1) : step.group(2));
            }
            return steps;
        }

        @Override
        public String toString() {
            return text;
        }
    }

    record General(String text, JsonPath path) implements JsonSelector {
        @Override
        public String toString() {
            return text;
        }
    }
}
