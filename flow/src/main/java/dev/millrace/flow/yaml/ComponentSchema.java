package dev.millrace.flow.yaml;

import dev.millrace.flow.catalog.Blueprint;
import dev.millrace.flow.catalog.Description;
import dev.millrace.flow.catalog.Description.PropertyDoc;
import dev.millrace.flow.catalog.Setting;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Stream;

/** The schema of one component's properties. */
final class ComponentSchema {
    private static final Json TEXT = Json.ref("TEXT");
    private static final Json UNSET = Json.of("type", "null");
    private static final Json REFERENCE = Json.of("type", "string").and("pattern", "[#$]\\{");

    private ComponentSchema() {}

    static Json of(Description description, Blueprint blueprint) {
        var services = new HashSet<String>();
        for (Setting setting : blueprint.settings()) {
            if (setting.isService()) services.add(setting.name());
        }
        var properties = new LinkedHashMap<String, Object>();
        var required = new ArrayList<Json>();
        for (PropertyDoc property : description.properties()) {
            if (property.keys().isEmpty()) continue;
            Json value = value(property, services.contains(property.name()));
            properties.put(property.name(), value.about(about(property)));
            for (String key : property.keys()) properties.putIfAbsent(key, outdated(value, property.name()));
            if (property.required() && property.conditions().isEmpty())
                required.add(Json.of(
                        "anyOf",
                        property.keys().stream()
                                .map(key -> Json.of("required", List.of(key)))
                                .toList()));
        }
        for (Description.Remark remark : Stream.concat(
                        description.noEffect().stream(), description.unsupported().stream())
                .toList()) {
            for (String key : remark.keys())
                properties.putIfAbsent(key, TEXT.about(remark.text()).and("doNotSuggest", true));
        }
        Json schema = Json.object(properties).about(description.text());
        PropertyDoc dynamic = description.dynamic();
        if (dynamic != null)
            schema = schema.and(
                    "additionalProperties",
                    value(dynamic, services.contains(dynamic.name())).about(dynamic.text()));
        var byPrefix = new LinkedHashMap<String, Object>();
        for (Setting setting : blueprint.prefixed())
            byPrefix.put("^" + setting.prefix().replace(".", "\\."), setting.isService() ? service() : TEXT);
        if (!byPrefix.isEmpty()) schema = schema.and("patternProperties", byPrefix);
        return required.isEmpty() ? schema : schema.and("type", "object").and("allOf", required);
    }

    static Json outdated(Json schema, String today) {
        return schema.and("deprecationMessage", "Now called \"" + today + "\".").and("doNotSuggest", true);
    }

    private static Json service() {
        return Json.anyOf(TEXT, FlowSchema.ref(Part.SERVICE));
    }

    private static Json value(PropertyDoc property, boolean isService) {
        if (isService) return service();
        if (!property.choices().isEmpty()) {
            var labels = new LinkedHashSet<Object>();
            var stored = new LinkedHashSet<Object>();
            for (Description.ChoiceDoc choice : property.choices()) {
                labels.add(choice.label());
                for (String spelling : List.of(choice.label(), choice.value()))
                    stored.addAll(List.of(spelling, unquoted(spelling)));
            }
            return Json.anyOf(
                    Json.of("enum", labels), Json.of("enum", stored).and("doNotSuggest", true), REFERENCE, UNSET);
        }
        return switch (property.type()) {
            case "boolean", "Boolean" ->
                Json.anyOf(Json.of("type", "boolean"), textLike("^(true|false)$"), REFERENCE, UNSET);
            case "int", "Integer", "long", "Long" ->
                Json.anyOf(Json.of("type", "integer"), textLike("^-?\\d+$"), REFERENCE, UNSET);
            default -> Json.anyOf(TEXT, FlowSchema.ref(Part.PROPERTY));
        };
    }

    /** What an editor takes a choice for when it has no quotes. */
    private static Object unquoted(String text) {
        if (text.matches("-?\\d{1,9}")) return Integer.valueOf(text);
        return text.matches("(?i)true|false") ? Boolean.valueOf(text) : text;
    }

    private static Json textLike(String pattern) {
        return Json.of("type", "string").and("pattern", pattern);
    }

    private static String about(PropertyDoc property) {
        var text = new StringBuilder(property.text());
        if (property.defaultValue() != null) text.append("\n\nDefault: ").append(property.defaultValue());
        if (!property.conditions().isEmpty())
            text.append("\n\nRead when ")
                    .append(String.join(" and ", property.conditions()))
                    .append('.');
        if (property.sensitive()) text.append("\n\nSensitive: refer to a sensitive parameter.");
        return text.toString();
    }
}
