package dev.millrace.flow.nifi;

import static java.util.Objects.requireNonNull;

import dev.millrace.flow.text.JsonText;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON object in the making. Its values are text, numbers, truth values, lists, maps and further objects. */
final class Fields implements JsonText.Node {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    Fields put(String key, @Nullable Object value) {
        values.put(key, value);
        return this;
    }

    Fields putIfGiven(String key, @Nullable Object value) {
        return value == null ? this : put(key, value);
    }

    /** The object under a key, which is added if it is not there. */
    Fields object(String key) {
        return (Fields) requireNonNull(values.computeIfAbsent(key, unused -> new Fields()));
    }

    @Override
    public Map<String, @Nullable Object> members() {
        return values;
    }
}
