package dev.millrace.flow.yaml;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import dev.millrace.flow.catalog.Description;
import dev.millrace.flow.model.Configuration;
import dev.millrace.flow.model.Option;
import dev.millrace.flow.text.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The JSON Schema of flow files, from which editors complete and explain keys, components and properties. */
public final class FlowSchema {
    private static final Json TEXT = Json.of("type", List.of("string", "number", "boolean", "null"));
    private static final Json NAMES = Json.anyOf(TEXT, Json.listOf(TEXT));
    private static final Json FLAG = Json.of("type", "boolean");
    private static final Json POINT =
            Json.listOf(Json.of("type", "number")).and("minItems", 2).and("maxItems", 2);

    private final Map<String, Object> definitions = new LinkedHashMap<>();
    private final Map<String, Object> steps = new LinkedHashMap<>();
    private final Map<String, Object> services = new LinkedHashMap<>();

    private FlowSchema(Catalog catalog) {
        for (ComponentType type : catalog.types()) {
            Description description = catalog.describe(type);
            definitions.put(type.name(), ComponentSchema.of(description, type.blueprint()));
            Map<String, Object> kind = description.shapes().contains("service") ? services : steps;
            kind.put(type.name(), Json.ref(type.name()).and("description", description.summary()));
            for (String former : type.formerTypes())
                kind.putIfAbsent(
                        Configuration.of(former).shortType(),
                        ComponentSchema.outdated(Json.ref(type.name()), type.name()));
        }
        for (Part part : Part.values()) definitions.put(part.name(), part(part));
        definitions.put("TEXT", TEXT);
        definitions.put("LAYOUT", Json.mapOf(Json.anyOf(POINT, ref(Part.PLACEMENT))));
    }

    /** Loads every component of the catalog. */
    public static String of(Catalog catalog) {
        Json schema = Json.of("$schema", "http://json-schema.org/draft-07/schema#")
                .and("title", "Millrace flow")
                .and("type", "object")
                .and("allOf", List.of(ref(Part.FLOW)))
                .and("definitions", new FlowSchema(catalog).definitions);
        return JsonText.print(schema);
    }

    private Json part(Part part) {
        var properties = new LinkedHashMap<String, Object>();
        for (Option<?> option : part.options()) properties.put(option.name(), option(option));
        for (String key : part.keys()) properties.computeIfAbsent(key, unused -> key(part, key));
        if (part == Part.STEP || part == Part.SERVICE) {
            (part == Part.STEP ? steps : services).forEach(properties::putIfAbsent);
            // A type with its package may be a plugin's, or one that an import keeps as a placeholder.
            return Json.object(properties)
                    .and("type", "object")
                    .and("minProperties", 1)
                    .and("patternProperties", Map.of("\\.", Json.mapOf(true)));
        }
        Json object = Json.object(properties);
        return switch (part) {
            case INCLUDE -> object.and("required", List.of("include"));
            case LINK -> object.and("required", List.of("step"));
            case CONNECTION -> object.and("required", List.of("from", "to"));
            default -> object;
        };
    }

    private static Json option(Option<?> option) {
        Json schema = TEXT;
        if (option.type() == Boolean.class) schema = FLAG;
        if (option.type().isEnum()) {
            List<String> names = Stream.of(option.type().getEnumConstants())
                    .map(Object::toString)
                    .toList();
            List<String> lower =
                    names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
            schema = Json.anyOf(Json.of("enum", names), Json.of("enum", lower).and("doNotSuggest", true));
        }
        return option.defaultText().isEmpty()
                ? schema
                : schema.and("description", "By default " + option.defaultText() + ".");
    }

    private static Json key(Part part, String key) {
        Json targets = Json.anyOf(TEXT, ref(Part.LINK), Json.listOf(Json.anyOf(TEXT, ref(Part.LINK))));
        return switch (key) {
            case "format" -> Json.of("const", Part.FORMAT).about("The version of this file format.");
            case "name" -> TEXT.about("Its name, where that is not its key.");
            case "id" -> TEXT.about("Its key before it was renamed, which keeps its queues and state.");
            case "parameters" ->
                Json.mapOf(Json.anyOf(TEXT, ref(Part.PARAMETER)))
                        .about("Values that properties refer to as \"#{name}\".");
            case "parameter context" -> TEXT.about("Which of the parameter contexts it uses, or the name of its own.");
            case "parameter contexts" ->
                Json.mapOf(ref(Part.CONTEXT)).about("Named sets of parameters that groups can share.");
            case "services" ->
                Json.mapOf(ref(Part.SERVICE)).about("Controller services, which properties refer to by name.");
            case "steps" -> Json.mapOf(ref(Part.STEP)).about("Processors, by name.");
            case "groups" ->
                Json.mapOf(Json.anyOf(
                                ref(Part.INCLUDE),
                                ref(Part.GROUP)
                                        .and("not", Json.of("type", "object").and("required", List.of("include")))))
                        .about("Process groups, by name.");
            case "inputs" -> Json.anyOf(Json.mapOf(ref(Part.INPUT)), NAMES).about("Input ports.");
            case "outputs" -> Json.anyOf(Json.mapOf(ref(Part.OUTPUT)), NAMES).about("Output ports.");
            case "funnels" ->
                Json.anyOf(Json.mapOf(ref(Part.FUNNEL)), NAMES).about("Funnels, which join connections into one.");
            case "remote groups" ->
                Json.mapOf(ref(Part.REMOTE_GROUP)).about("NiFi's site-to-site links, which are kept but do not run.");
            case "labels" -> Json.mapOf(Json.anyOf(TEXT, ref(Part.LABEL))).about("Notes on the canvas.");
            case "include" -> TEXT.about("The file that holds this group, relative to this file.");
            case "chain" -> NAMES.about("Steps whose success each leads to the next.");
            case "connections" ->
                Json.listOf(ref(Part.CONNECTION)).about("Connections that are not written at their sources.");
            case "routes" ->
                part == Part.CONNECTION
                        ? NAMES
                        : Json.mapOf(targets).about("Where each relationship, or each output of a group, leads.");
            case "to" -> part == Part.CONNECTION ? TEXT : targets.about("Where it leads.");
            case "terminate" -> NAMES.about("The relationships whose FlowFiles are dropped.");
            case "retry" -> NAMES.about("The relationships whose FlowFiles are tried again first.");
            case "inherits", "prioritizers" -> NAMES;
            case "env" -> TEXT.about("The environment variable that holds the value.");
            case "file" -> TEXT.about("The file that holds the value, relative to this file.");
            case "literal" -> FLAG.about("Whether \"#{\" in the value is plain text.");
            case "sensitive", "built in" -> FLAG;
            case "variables", "external services", "style" -> Json.mapOf(TEXT);
            case "properties" -> Json.mapOf(true);
            case "bundle" -> ref(Part.BUNDLE);
            case "layout", "inside" -> Json.ref("LAYOUT").about("Places on the canvas, which change no behaviour.");
            case "at", "size" -> POINT;
            case "bends" -> Json.listOf(POINT);
            default -> TEXT;
        };
    }

    static Json ref(Part part) {
        return Json.ref(part.name());
    }
}
