package dev.millrace.script.nifi;

import dev.millrace.api.record.LookupService;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A lookup service in {@code CTL}. */
public final class ScriptLookup {
    private final LookupService service;

    ScriptLookup(LookupService service) {
        this.service = service;
    }

    public Set<String> getRequiredKeys() {
        return new LinkedHashSet<>(service.keyNames());
    }

    public Optional<Object> lookup(Map<String, ?> coordinates) {
        return lookup(coordinates, Map.of());
    }

    public Optional<Object> lookup(Map<String, ?> coordinates, Map<?, ?> attributes) {
        LookupService keyed = service.withKeyNames(List.copyOf(coordinates.keySet()));
        if (!coordinates.keySet().containsAll(keyed.keyNames()))
            throw new ProcessException(
                    "The lookup needs the keys " + keyed.keyNames() + ", and was given " + coordinates.keySet());
        var parts = new ArrayList<Object>();
        for (String name : keyed.keyNames()) {
            Object part = ScriptRecord.fromScript(coordinates.get(name));
            if (part == null) return Optional.empty();
            parts.add(part);
        }
        Object key = parts.size() == 1 ? parts.getFirst() : parts;
        return Optional.ofNullable(
                ScriptRecord.forScript(keyed.lookUp(List.of(key), ScriptFile.having(attributes))[0]));
    }
}
