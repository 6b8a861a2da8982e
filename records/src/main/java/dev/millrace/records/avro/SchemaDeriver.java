package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroType.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes an Avro schema for a schema that did not come from one. Its names are those that NiFi would give. */
final class SchemaDeriver {
    private static final String NAMESPACE = "org.apache.nifi";

    private final TimeUnit unit;
    private final Set<String> typeNames = new HashSet<>();

    private SchemaDeriver(TimeUnit unit) {
        this.unit = unit;
    }

    /** Times and timestamps are counted in the unit, or in the finest that Avro has for them. */
    static String derive(Schema schema, TimeUnit unit) {
        Schema.Origin origin = schema.origin();
        String name = Objects.requireNonNullElse(origin.name(), "nifiRecord");
        String namespace = origin.name() == null ? NAMESPACE : origin.namespace();
        return JsonTree.print(new SchemaDeriver(unit).record(schema, name, namespace, ""));
    }

    private Object record(Schema schema, String name, @Nullable String namespace, String prefix) {
        Map<String, Object> json = named("record", name);
        if (namespace != null) json.put("namespace", namespace);
        var taken = new HashSet<String>();
        for (Field field : schema.fields()) taken.add(field.name());
        var fields = new ArrayList<Object>();
        for (Field field : schema.fields()) {
            boolean legal = AvroNames.isLegal(field.name());
            fields.add(
                    field(field, legal ? field.name() : AvroNames.claim(AvroNames.legal(field.name()), taken), prefix));
        }
        json.put("fields", fields);
        return json;
    }

    private Object field(Field field, String name, String prefix) {
        var json = new LinkedHashMap<String, Object>();
        json.put("name", name);
        json.put("type", union(field.type(), field.nullable(), prefix + name));
        if (field.defaultValue() != null) {
            Type type = field.type() instanceof Type.OneOf choice
                    ? Values.choose(field.defaultValue(), choice, TimeFormats.NONE)
                    : field.type();
            Object defaultValue = AvroDefaults.json(field.defaultValue(), type, scalar(type));
            if (defaultValue != null) json.put("default", defaultValue);
        }
        var aliases = new LinkedHashSet<>(field.aliases());
        if (!name.equals(field.name())) aliases.addFirst(field.name());
        if (!aliases.isEmpty()) json.put("aliases", List.copyOf(aliases));
        return json;
    }

    private Object union(Type type, boolean nullable, String path) {
        var branches = new ArrayList<Object>();
        for (Type option : distinctOptions(type)) branches.add(single(option, path));
        if (nullable || branches.isEmpty()) branches.add("null");
        return branches.size() == 1 ? branches.getFirst() : branches;
    }

    /** A union has room for one array, one map and one of each primitive. Values that find no room go as strings. */
    private Collection<Type> distinctOptions(Type type) {
        if (!(type instanceof Type.OneOf choice)) return List.of(type);
        var options = new LinkedHashMap<Object, Type>();
        boolean crowded = false;
        for (Type nested : choice.options()) {
            for (Type option : distinctOptions(nested)) {
                Object place = placeInUnion(option);
                Type merged = Types.merge(options.getOrDefault(place, option), option);
                if (merged instanceof Type.OneOf) {
                    crowded = true;
                    merged = requireNonNull(Scalar.of(place.toString(), null)).type;
                }
                options.put(place, merged);
            }
        }
        if (crowded) options.put(Scalar.STRING.primitive, Type.Simple.STRING);
        // A double holds every int, and most readers of Avro do badly with a union of numbers.
        if (options.containsValue(Type.Simple.DOUBLE)) options.values().remove(Type.Simple.INT);
        return options.values();
    }

    private Object placeInUnion(Type type) {
        return switch (type) {
            case Type.Simple simple -> scalar(simple).primitive;
            case Type.Decimal decimal -> Scalar.BYTES.primitive;
            case Type.ListOf list -> "array";
            case Type.MapOf map -> "map";
            default -> type;
        };
    }

    private Object single(Type type, String path) {
        return switch (type) {
            case Schema schema -> record(schema, path + "Type", NAMESPACE, path + "_");
            case Type.ListOf list -> object("array", "items", union(list.element(), list.nullableElements(), path));
            case Type.MapOf map -> object("map", "values", union(map.value(), map.nullableValues(), path));
            case Type.Decimal decimal -> {
                Map<String, Object> json = object("bytes", "logicalType", "decimal");
                json.put("precision", decimal.precision());
                json.put("scale", decimal.scale());
                yield json;
            }
            case Type.Symbols symbols
            when symbols.symbols().stream().allMatch(AvroNames::isLegal) -> {
                Map<String, Object> json = named("enum", symbols.name());
                json.put("namespace", NAMESPACE);
                json.put("symbols", symbols.symbols());
                yield json;
            }
            default -> {
                Scalar scalar = scalar(type);
                yield scalar.logicalType == null
                        ? scalar.primitive
                        : object(scalar.primitive, "logicalType", scalar.logicalType);
            }
        };
    }

    /** A string for what Avro has no type for, such as a big integer. */
    private Scalar scalar(Type type) {
        Scalar found = Scalar.STRING;
        for (Scalar scalar : Scalar.values()) {
            if (scalar != Scalar.NULL && scalar.type == type && scalar.unit().compareTo(unit) >= 0) found = scalar;
        }
        return found;
    }

    private Map<String, Object> named(String kind, String name) {
        return object(kind, "name", AvroNames.claim(AvroNames.legal(name), typeNames));
    }

    private static Map<String, Object> object(String kind, String key, Object value) {
        var json = new LinkedHashMap<String, Object>();
        json.put("type", kind);
        json.put(key, value);
        return json;
    }
}
