package dev.millrace.processors.json;

import dev.millrace.api.BadDataException;
import dev.millrace.processors.content.JsonChecks;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives each leaf of one document a key that spells its path: {@code a.b[0].c}. */
final class Flattener {
    private final FlattenJson.Mode mode;
    private final char separator;
    private final boolean bracketsReserved;
    /** Every key repeats those above it, so a small document can make a huge one. */
    private long keyCharacters;

    Flattener(FlattenJson.Mode mode, char separator, boolean ignoreReserved) {
        this.mode = mode;
        this.separator = separator;
        this.bracketsReserved = !ignoreReserved && mode != FlattenJson.Mode.DOTS;
    }

    @Nullable
    Object flatten(@Nullable Object value) {
        if (isLeaf(value)) return leaf(value);
        var flat = new LinkedHashMap<String, @Nullable Object>();
        collect(new StringBuilder(), value, flat);
        return flat;
    }

    private void collect(StringBuilder path, @Nullable Object value, Map<String, @Nullable Object> flat) {
        int length = path.length();
        if (isLeaf(value)) {
            put(path.toString(), leaf(value), flat);
        } else if (value instanceof Map<?, ?> object) {
            object.forEach((name, member) -> {
                collect(withName(path, (String) name), member, flat);
                path.setLength(length);
            });
        } else if (value instanceof List<?> array) {
            for (int i = 0; i < array.size(); i++) {
                collect(withIndex(path, i), array.get(i), flat);
                path.setLength(length);
            }
        }
    }

    private void put(String key, @Nullable Object value, Map<String, @Nullable Object> flat) {
        keyCharacters += key.length();
        JsonChecks.checkFitsAsTree(keyCharacters / 4);
        int before = flat.size();
        flat.put(key, value);
        if (flat.size() == before) {
            throw new BadDataException("Two values would have the key \"" + key + "\". Choose another Separator.");
        }
    }

    private boolean isLeaf(@Nullable Object value) {
        if (value instanceof Map<?, ?> object) return object.isEmpty();
        if (!(value instanceof List<?> array)) return true;
        return switch (mode) {
            case NORMAL, DOTS -> array.isEmpty();
            case KEEP_ARRAYS -> true;
            case KEEP_PRIMITIVE_ARRAYS -> array.stream().noneMatch(each -> each instanceof Map || each instanceof List);
        };
    }

    private @Nullable Object leaf(@Nullable Object value) {
        return value instanceof List<?> array ? JsonTree.mapped(array, this::flatten) : value;
    }

    private StringBuilder withName(StringBuilder path, String name) {
        boolean hasSeparator = name.indexOf(separator) >= 0;
        if (hasSeparator && mode == FlattenJson.Mode.DOTS) {
            throw new BadDataException(
                    "The key \"" + name
                            + "\" holds the separator, which dot notation cannot express. Choose another Separator or Flatten Mode.");
        }
        if (bracketsReserved && (hasSeparator || name.isEmpty() || name.indexOf('[') >= 0 || name.indexOf(']') >= 0)) {
            return path.append("[\"").append(name).append("\"]");
        }
        return (path.isEmpty() ? path : path.append(separator)).append(name);
    }

    private StringBuilder withIndex(StringBuilder path, int index) {
        return mode == FlattenJson.Mode.DOTS
                ? path.append(separator).append(index)
                : path.append('[').append(index).append(']');
    }
}
