package dev.millrace.flow.yaml;

import dev.millrace.flow.yaml.Doc.Fields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Matches the entries of a map in a file with what the map said and what it is to say. */
final class Changes {
    /** @param previous the entry that it is to follow; null for the top */
    record Addition(String key, @Nullable Yaml previous) {}

    private final List<Yaml> own = new ArrayList<>();
    private final Map<String, Yaml> kept = new LinkedHashMap<>();
    private final Set<Yaml> removed = new HashSet<>();
    private final List<Addition> added = new ArrayList<>();
    private boolean fit = true;

    Changes(Yaml written, Fields before, Fields after) {
        var byKey = new HashMap<String, Yaml>();
        for (Yaml field : written.fields().values()) {
            if (field.span().keyStart() >= 0) byKey.put(field.key(), field);
        }
        own.addAll(byKey.values());
        own.sort(Comparator.comparingInt(field -> field.span().keyStart()));

        var byIdentity = new HashMap<String, Yaml>();
        before.entries().forEach((key, was) -> {
            if (after.entries().containsKey(key)) return;
            Yaml field = byKey.get(key);
            if (field == null) fit = false;
            else removed.add(field);
            if (field != null && identity(was) != null) byIdentity.put(identity(was), field);
        });
        Yaml previous = null;
        for (var entry : after.entries().entrySet()) {
            String key = entry.getKey();
            Yaml field = byKey.containsKey(key) ? byKey.get(key) : byIdentity.remove(identity(entry.getValue()));
            if (field != null) {
                removed.remove(field);
                kept.put(key, field);
                previous = field;
            } else if (!entry.getValue().equals(before.entries().get(key))) {
                added.add(new Addition(key, previous));
                if (written.has("include")
                        && after.identity() != null
                        && !Part.INCLUDE.keys().contains(key)) fit = false;
            }
        }
        if (own.isEmpty() || (after.style() == Doc.Style.ORDERED && isReordered())) fit = false;
    }

    /** Whether these changes to single entries make the map say what it is to say. */
    boolean fit() {
        return fit;
    }

    /** The entries that are written in the map itself, in their order. */
    List<Yaml> own() {
        return own;
    }

    /** By their keys from now on. */
    Map<String, Yaml> kept() {
        return kept;
    }

    Set<Yaml> removed() {
        return removed;
    }

    List<Addition> added() {
        return added;
    }

    private boolean isReordered() {
        return !own.stream().filter(field -> !removed.contains(field)).toList().equals(List.copyOf(kept.values()));
    }

    private static @Nullable String identity(Doc doc) {
        return doc instanceof Fields fields ? fields.identity() : null;
    }
}
