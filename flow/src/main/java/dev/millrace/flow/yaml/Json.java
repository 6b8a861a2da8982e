package dev.millrace.flow.yaml;

import dev.millrace.flow.text.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An immutable piece of a JSON Schema. Its values are text, numbers, truth values, collections, maps and other pieces. */
record Json(Map<String, Object> keywords) implements JsonText.Node {
    static Json of(String keyword, Object value) {
        return new Json(Map.of(keyword, value));
    }

    static Json anyOf(Json... choices) {
        return of("anyOf", List.of(choices));
    }

    /** Wrapped, since keywords beside a reference are ignored. */
    static Json ref(String definition) {
        return of("allOf", List.of(of("$ref", "#/definitions/" + definition)));
    }

    static Json listOf(Json item) {
        return of("type", "array").and("items", item);
    }

    /** An object of any keys, or no value. */
    static Json mapOf(Object value) {
        return of("type", List.of("object", "null")).and("additionalProperties", value);
    }

    /** An object of these keys only, or no value. */
    static Json object(Map<String, Object> properties) {
        return mapOf(false).and("properties", properties);
    }

    Json and(String keyword, Object value) {
        var more = new LinkedHashMap<>(keywords);
        more.put(keyword, value);
        return new Json(more);
    }

    Json about(String description) {
        return and("description", description);
    }

    @Override
    public Map<String, Object> members() {
        return keywords;
    }
}
