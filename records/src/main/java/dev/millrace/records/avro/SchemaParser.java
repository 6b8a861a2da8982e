package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Type;
import dev.millrace.records.avro.AvroType.Scalar;
import dev.millrace.records.avro.AvroType.Struct;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON of an Avro schema. Avro's own parser would do, but loading it takes a third of a second, which nearly
 * every flow would pay at start-up. A property test holds this one to it.
 */
final class SchemaParser {
    private static final int MAX_SCALE = 2000;

    private final Map<String, AvroType> named = new HashMap<>();
    private final Deque<String> path = new ArrayDeque<>();
    private final boolean strict;

    private SchemaParser(boolean strict) {
        this.strict = strict;
    }

    /** Unless it is strict, it lets illegal names and defaults pass, as Avro does for the schema of a file. */
    static Struct parse(@Nullable Object json, boolean strict) {
        var parser = new SchemaParser(strict);
        AvroType type = parser.type(json, "");
        if (type instanceof Struct record) return record;
        throw parser.invalid("it describes a value of type " + type.name()
                + ", not a record. Start it with {\"type\": \"record\", \"name\": ..., \"fields\": [...]}");
    }

    private AvroType type(@Nullable Object json, String namespace) {
        return switch (json) {
            case String name -> reference(name, null, namespace);
            case List<?> branches -> union(branches, namespace);
            case Map<?, ?> object -> definition(object, namespace);
            case null, default ->
                throw invalid("a type is " + JsonTree.print(json)
                        + ". Write a name in quotes, an object, or a union in brackets");
        };
    }

    private AvroType reference(String name, @Nullable Object logicalType, String namespace) {
        Scalar scalar = Scalar.of(name, logicalType);
        if (scalar != null) return new AvroType.Primitive(scalar);
        AvroType type = named.getOrDefault(qualified(name, namespace), named.get(name));
        if (type != null) return type;
        throw invalid("there is no type \"" + name + "\". Use null, boolean, int, long, float, double, bytes, string"
                + " or a type that is defined earlier; a date is {\"type\": \"int\", \"logicalType\": \"date\"}");
    }

    private AvroType union(List<?> json, String namespace) {
        var branches = new ArrayList<AvroType>();
        var names = new HashSet<String>();
        for (Object branch : json) {
            AvroType type = type(branch, namespace);
            if (type instanceof AvroType.Union) throw invalid("a union holds another union. Make them one");
            if (!names.add(type.name())) throw invalid("a union holds " + type.name() + " twice. Remove one");
            branches.add(type);
        }
        return new AvroType.Union(branches);
    }

    private AvroType definition(Map<?, ?> json, String namespace) {
        String kind = required(json, "type", String.class, "a name in quotes");
        Type.Decimal decimal = decimal(json);
        return switch (kind) {
            case "record", "error" -> record(json, namespace);
            case "enum" -> {
                String fallback = json.get("default") instanceof String symbol ? symbol : null;
                yield define(new AvroType.Symbols(fullName(json, namespace), symbols(json), fallback), json);
            }
            case "array" -> new AvroType.ArrayOf(type(required(json, "items", Object.class, "a type"), namespace));
            case "map" -> new AvroType.MapOf(type(required(json, "values", Object.class, "a type"), namespace));
            case "fixed" -> {
                int size = required(json, "size", Integer.class, "a whole number");
                if (size < 0) throw invalid("\"size\" is negative");
                var fixed = new AvroType.Fixed(fullName(json, namespace), size);
                boolean fits = decimal != null && decimal.precision() <= Math.log10(2) * (8.0 * size - 1);
                yield define(decimal != null && fits ? new AvroType.Decimal(decimal, fixed) : fixed, json);
            }
            default ->
                kind.equals("bytes") && decimal != null
                        ? new AvroType.Decimal(decimal, null)
                        : reference(kind, json.get("logicalType"), namespace);
        };
    }

    private Struct record(Map<?, ?> json, String outerNamespace) {
        Struct record = define(new Struct(fullName(json, outerNamespace)), json);
        String namespace = AvroNames.namespace(record.name());
        var names = new HashSet<String>();
        for (Object element : required(json, "fields", List.class, "a list")) {
            if (!(element instanceof Map<?, ?> field))
                throw invalid("each field must be an object with a name and a type");
            String name = legal(required(field, "name", String.class, "a name in quotes"));
            if (!names.add(name)) throw invalid("two fields are named \"" + name + "\". Rename one");
            path.addLast(name);
            AvroType type = type(required(field, "type", Object.class, "a type"), namespace);
            if (strict && field.containsKey("default") && !AvroDefaults.fits(field.get("default"), type)) {
                throw invalid("the default " + JsonTree.print(field.get("default")) + " is not of the field's type");
            }
            record.members.add(new AvroType.Member(name, type, field.get("default"), strings(field, "aliases")));
            path.removeLast();
        }
        return record;
    }

    private List<String> symbols(Map<?, ?> json) {
        required(json, "symbols", List.class, "a list");
        List<String> symbols = strings(json, "symbols");
        var seen = new HashSet<String>();
        for (String symbol : symbols) {
            if (!seen.add(legal(symbol))) throw invalid("the symbol \"" + symbol + "\" is listed twice");
        }
        return symbols;
    }

    private Type.@Nullable Decimal decimal(Map<?, ?> json) {
        int scale = json.get("scale") instanceof Integer given ? given : json.containsKey("scale") ? -1 : 0;
        if (scale > MAX_SCALE) throw invalid("a decimal's scale is above the limit of " + MAX_SCALE);
        return "decimal".equals(json.get("logicalType"))
                        && json.get("precision") instanceof Integer precision
                        && precision > 0
                        && scale >= 0
                        && scale <= precision
                ? new Type.Decimal(precision, scale)
                : null;
    }

    private <T extends AvroType> T define(T type, Map<?, ?> json) {
        if (Scalar.of(type.name(), null) != null || named.put(type.name(), type) != null) {
            throw invalid("there is a type \"" + type.name() + "\" already. Refer to it by name, or rename this "
                    + json.get("type"));
        }
        return type;
    }

    private String fullName(Map<?, ?> json, String outerNamespace) {
        String name = required(json, "name", String.class, "a name in quotes");
        legal(AvroNames.withoutNamespace(name));
        return qualified(name, json.get("namespace") instanceof String namespace ? namespace : outerNamespace);
    }

    private static String qualified(String name, String namespace) {
        return name.contains(".") || namespace.isEmpty() ? name : namespace + "." + name;
    }

    private String legal(String name) {
        if (!strict || AvroNames.isLegal(name)) return name;
        throw invalid("Avro does not allow the name \"" + name + "\". Write \"" + AvroNames.legal(name)
                + "\"; a field can have its real name in \"aliases\"");
    }

    private List<String> strings(Map<?, ?> json, String key) {
        if (!json.containsKey(key)) return List.of();
        var strings = new ArrayList<String>();
        for (Object element : required(json, key, List.class, "a list")) {
            if (!(element instanceof String text)) throw invalid("\"" + key + "\" must hold names in quotes");
            strings.add(text);
        }
        return List.copyOf(strings);
    }

    private <T> T required(Map<?, ?> json, String key, Class<T> kind, String expected) {
        Object value = json.get(key);
        if (kind.isInstance(value)) return kind.cast(value);
        throw invalid("\"" + key + "\" " + (value == null ? "is missing, and " : "") + "must be " + expected);
    }

    private BadDataException invalid(String problem) {
        String place = path.isEmpty() ? "" : " at field \"" + String.join(".", path) + "\"";
        return new BadDataException("the Avro schema is not valid" + place + ": " + problem + ".");
    }
}
