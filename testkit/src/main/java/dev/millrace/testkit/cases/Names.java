package dev.millrace.testkit.cases;

import dev.millrace.flow.text.Hints;
import dev.millrace.flow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what a test means by a name. A thing may go by several, and several things by one. */
final class Names<T> {
    private final String kind;
    private final Map<String, Map<T, String>> byName = new LinkedHashMap<>();
    private final Set<String> suggested = new LinkedHashSet<>();

    /** @param kind what they are, to follow "the flow has no" */
    Names(String kind) {
        this.kind = kind;
    }

    /** Adds a thing under its member's path, name and id, each with the suffix. */
    void add(Member member, String suffix, T thing) {
        suggested.add(member.path() + suffix);
        for (String name :
                List.of(member.path(), member.element().name(), member.element().id())) {
            String distinct = name.equals(member.path()) ? member.element().id() : member.path();
            byName.computeIfAbsent(name + suffix, unused -> new LinkedHashMap<>())
                    .putIfAbsent(thing, distinct + suffix);
        }
    }

    void add(String name, T thing) {
        suggested.add(name);
        byName.computeIfAbsent(name, unused -> new LinkedHashMap<>()).put(thing, name);
    }

    T find(String name, Yaml where) {
        Map<T, String> found = byName.get(name);
        if (found == null)
            throw where.unreadable(
                    "the flow has no " + kind + " \"" + name + "\". " + Hints.nearestOrAll(name, suggested));
        if (found.size() == 1) return found.keySet().iterator().next();
        throw where.unreadable("\"" + name + "\" could mean " + found.size() + " things: "
                + Hints.quoted(found.values()) + ". Name one by its path or its id.");
    }
}
