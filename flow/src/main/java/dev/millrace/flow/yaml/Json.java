package dev.millrace.flow.yaml;

import java.io.StringWriter;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;

/** An immutable piece of a JSON Schema. Its values are text, numbers, truth values, collections, maps and other pieces. */
record Json(Map<String, Object> keywords) {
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

    String print() {
        var text = new StringWriter();
        var indented = new ObjectWriteContext.Base() {
            @Override
            public PrettyPrinter getPrettyPrinter() {
                return new DefaultPrettyPrinter();
            }
        };
        try (JsonGenerator out = new JsonFactory().createGenerator(indented, text)) {
            write(this, out);
        }
        return text.toString();
    }

    private static void write(Object value, JsonGenerator out) {
        switch (value) {
            case Json json -> write(json.keywords, out);
            case Map<?, ?> map -> {
                out.writeStartObject();
                map.forEach((key, inner) -> write(inner, out.writeName(key.toString())));
                out.writeEndObject();
            }
            case Collection<?> items -> {
                out.writeStartArray();
                for (Object item : items) write(item, out);
                out.writeEndArray();
            }
            case Boolean flag -> out.writeBoolean(flag);
            case Integer number -> out.writeNumber(number);
            default -> out.writeString(value.toString());
        }
    }
}
