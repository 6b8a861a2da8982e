package dev.millrace.server.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.millrace.flow.catalog.Comments;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** JSON Schemas for the API's types. Records, enums and sealed interfaces are defined once, and referred to. */
final class Schemas {
    private static final String HOME = "#/components/schemas/";

    private final Comments comments = new Comments(Schemas.class.getClassLoader());
    private final Map<String, Class<?>> named = new HashMap<>();
    private final SortedMap<String, ObjectNode> definitions = new TreeMap<>();

    /** JSON's name for a type that is one value. */
    static Optional<String> scalar(Class<?> type) {
        if (List.of(int.class, long.class, Integer.class, Long.class).contains(type)) return Optional.of("integer");
        if (List.of(double.class, float.class, Double.class, BigDecimal.class).contains(type))
            return Optional.of("number");
        if (type == boolean.class || type == Boolean.class) return Optional.of("boolean");
        boolean isText = List.of(String.class, UUID.class, Instant.class, Duration.class, ZoneId.class, byte[].class)
                .contains(type);
        return isText ? Optional.of("string") : Optional.empty();
    }

    ObjectNode of(Class<?> type) {
        ObjectNode schema = Json.MAPPER.createObjectNode();
        Optional<String> scalar = scalar(type);
        if (scalar.isPresent()) {
            schema.put("type", scalar.get());
            if (type == Instant.class) schema.put("format", "date-time");
            if (type == Duration.class) schema.put("format", "duration");
            if (type == long.class || type == Long.class) schema.put("format", "int64");
            if (type == byte[].class) schema.put("contentEncoding", "base64");
        } else if (type.isArray()) {
            schema.put("type", "array").set("items", of(type.getComponentType()));
        } else if (type != Object.class && !JsonNode.class.isAssignableFrom(type)) {
            schema.put("$ref", HOME + define(type));
        }
        return schema;
    }

    SortedMap<String, ObjectNode> definitions() {
        return definitions;
    }

    private ObjectNode of(AnnotatedType type) {
        if (!(type.getType() instanceof ParameterizedType generic)) return of((Class<?>) type.getType());
        AnnotatedType element = Conventions.element(type).orElseThrow();
        ObjectNode elements = Conventions.isNullable(element) ? orNull(of(element)) : of(element);
        ObjectNode schema = Json.MAPPER.createObjectNode();
        Class<?> container = (Class<?>) generic.getRawType();
        if (Map.class.isAssignableFrom(container))
            return schema.put("type", "object").set("additionalProperties", elements);
        if (Collection.class.isAssignableFrom(container))
            return schema.put("type", "array").set("items", elements);
        throw new IllegalArgumentException(generic + " has no place in the API");
    }

    private static ObjectNode orNull(ObjectNode schema) {
        ObjectNode either = Json.MAPPER.createObjectNode();
        either.putArray("anyOf").add(schema).addObject().put("type", "null");
        return either;
    }

    private String define(Class<?> type) {
        String name = name(type);
        Class<?> holder = named.putIfAbsent(name, type);
        if (holder == type) return name;
        if (holder != null) throw new IllegalArgumentException(type + " and " + holder + " are both called " + name);
        ObjectNode schema = described(Json.MAPPER.createObjectNode(), comments.of(type));
        if (type.isEnum()) schema.put("type", "string").set("enum", Json.MAPPER.valueToTree(type.getEnumConstants()));
        else if (type.isRecord()) defineRecord(type, schema);
        else if (Conventions.isUnion(type)) defineUnion(type, schema);
        else throw new IllegalArgumentException(type + " has no place in the API");
        definitions.put(name, schema);
        return name;
    }

    private void defineRecord(Class<?> type, ObjectNode schema) {
        ObjectNode properties = schema.put("type", "object").putObject("properties");
        ArrayNode required = schema.putArray("required");
        if (Conventions.isKind(type)) {
            properties.putObject(Conventions.KIND).put("type", "string").put("const", Conventions.kind(type));
            required.add(Conventions.KIND);
        }
        for (RecordComponent component : type.getRecordComponents()) {
            JsonProperty renamed = component.getAccessor().getAnnotation(JsonProperty.class);
            String name = renamed == null || renamed.value().isEmpty() ? component.getName() : renamed.value();
            if (properties.has(name)) throw new IllegalArgumentException(type + " has \"" + name + "\" twice");
            properties.set(name, described(of(component.getAnnotatedType()), comments.of(component)));
            if (!Conventions.isNullable(component.getAnnotatedType())) required.add(name);
        }
    }

    private void defineUnion(Class<?> type, ObjectNode schema) {
        ArrayNode choices = schema.putArray("oneOf");
        ObjectNode mapping = schema.putObject("discriminator")
                .put("propertyName", Conventions.KIND)
                .putObject("mapping");
        for (Class<?> kind : Conventions.kinds(type)) {
            choices.add(of(kind));
            mapping.put(Conventions.kind(kind), HOME + name(kind));
        }
    }

    private static ObjectNode described(ObjectNode schema, String description) {
        return description.isEmpty() ? schema : schema.put("description", description);
    }

    /** A nested type bears its owner's name too, unless the owner only declares routes. */
    private static String name(Class<?> type) {
        Class<?> owner = type.getEnclosingClass();
        boolean isOwned = owner != null && !Endpoints.class.isAssignableFrom(owner);
        return (isOwned ? name(requireNonNull(owner)) : "") + type.getSimpleName();
    }
}
