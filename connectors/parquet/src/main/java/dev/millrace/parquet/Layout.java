package dev.millrace.parquet;

import static org.apache.parquet.schema.Type.Repetition.OPTIONAL;
import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Types;
import dev.millrace.parquet.Shredder.Slot;
import dev.millrace.records.avro.AvroStorage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** The columns for a schema, named and nested as NiFi does by way of Avro. Once it is made, any thread may use it. */
final class Layout {
    /** The key in a file's footer of the paths that hold a choice, a line each. They look like records otherwise. */
    static final String CHOICES = "millrace.choices.v1";
    /** With a number after it, the name of each option of a choice. */
    static final String MEMBER = "member";

    /** Parquet has no record without fields, but an empty map reads the same. */
    private static final Type EMPTY_RECORD = new Type.MapOf(Type.Simple.STRING, true);

    private final Schema schema;
    private final boolean oldLists;
    private final Set<String> int96Paths;
    private final Map<String, TimeUnit> refinedUnits;
    private final AvroStorage declared;
    private final Set<String> choices = new LinkedHashSet<>();
    private final Node root;
    private int columns;

    /** A part of the Parquet schema, and what fills it. */
    private record Node(org.apache.parquet.schema.Type parquet, Slot slot) {}

    /** Where a part stands: its name, the path of its field, and the levels at which it is present. */
    private record Place(String name, Repetition kind, String path, int definition, int repetition) {
        Place child(String childName, Repetition childKind, String childPath) {
            return new Place(
                    childName,
                    childKind,
                    childPath,
                    definition + (childKind == REQUIRED ? 0 : 1),
                    repetition + (childKind == REPEATED ? 1 : 0));
        }

        Place child(String childName, Repetition childKind) {
            return child(childName, childKind, path);
        }

        org.apache.parquet.schema.Type group(
                @Nullable LogicalTypeAnnotation logical, List<org.apache.parquet.schema.Type> fields) {
            var group = org.apache.parquet.schema.Types.buildGroup(kind).as(logical);
            fields.forEach(group::addField);
            return group.named(name);
        }
    }

    /** @param refinedUnits by path, for times that milliseconds turned out not to hold */
    Layout(Schema schema, boolean oldLists, Set<String> int96Paths, Map<String, TimeUnit> refinedUnits) {
        this.schema = schema;
        this.oldLists = oldLists;
        this.int96Paths = int96Paths;
        this.refinedUnits = refinedUnits;
        this.declared = new AvroStorage(schema.origin().avroText());
        Schema.Origin origin = schema.origin();
        String name = origin.name() == null
                ? "org.apache.nifi.nifiRecord"
                : AvroStorage.path(Objects.requireNonNullElse(origin.namespace(), ""), origin.name());
        this.root = node(schema, new Place(name, REQUIRED, "", 0, 0));
    }

    boolean isFor(Schema other) {
        return schema.equals(other) && schema.origin().equals(other.origin());
    }

    Layout refined(ColumnType.UnitTooCoarse reason) {
        var units = new HashMap<>(refinedUnits);
        units.put(reason.path, reason.needed);
        return new Layout(schema, oldLists, int96Paths, units);
    }

    MessageType message() {
        if (schema.fields().isEmpty()) {
            throw new BadDataException(
                    "the schema has no fields, and a Parquet file needs at least one column. Give the writer a schema, or leave out FlowFiles with no records.");
        }
        return new MessageType(
                root.parquet.getName(), root.parquet.asGroupType().getFields());
    }

    Map<String, String> metadata() {
        return choices.isEmpty() ? Map.of() : Map.of(CHOICES, String.join("\n", choices));
    }

    /** Adds the whole record or, if it is refused, nothing. */
    void shred(DataRecord record, Cells cells) {
        try {
            root.slot.write(record, 0, cells);
        } catch (RuntimeException e) {
            cells.dropRow();
            throw e;
        }
        cells.endRow();
    }

    private Node node(Type type, Place place) {
        return switch (type) {
            case Schema record -> record.fields().isEmpty() ? node(EMPTY_RECORD, place) : record(record, place);
            case Type.ListOf list -> list(list, place);
            case Type.MapOf map -> map(map, place);
            case Type.OneOf choice -> choice(choice, place);
            default -> column(type, columnType(type, place.path), place);
        };
    }

    private Node record(Schema record, Place place) {
        var fields = new ArrayList<Node>();
        for (Field field : record.fields()) {
            fields.add(node(
                    field.type(),
                    place.child(field.name(), kind(field.nullable()), AvroStorage.path(place.path, field.name()))));
        }
        return group(
                record,
                place,
                fields,
                new Shredder.Fields(record, fields.stream().map(Node::slot).toList()));
    }

    private Node list(Type.ListOf list, Place place) {
        Place repeated = place.child(oldLists ? "array" : "list", REPEATED);
        Node element =
                node(list.element(), oldLists ? repeated : repeated.child("element", kind(list.nullableElements())));
        var inner = oldLists ? element.parquet : repeated.group(null, List.of(element.parquet));
        var shredder = new Shredder.Elements(
                element.slot, place.definition, repeated.repetition, oldLists && list.nullableElements());
        return new Node(
                place.group(LogicalTypeAnnotation.listType(), List.of(inner)),
                slot(list, place, element.slot.from(), shredder));
    }

    private Node map(Type.MapOf map, Place place) {
        Place repeated = place.child("key_value", REPEATED);
        Node keys = column(
                Type.Simple.STRING,
                ColumnType.text(LogicalTypeAnnotation.stringType()),
                repeated.child("key", REQUIRED));
        Node values = node(map.value(), repeated.child("value", kind(map.nullableValues())));
        var inner = repeated.group(null, List.of(keys.parquet, values.parquet));
        var shredder = new Shredder.Entries(keys.slot, values.slot, place.definition, repeated.repetition);
        return new Node(
                place.group(LogicalTypeAnnotation.mapType(), List.of(inner)),
                slot(map, place, keys.slot.from(), shredder));
    }

    private Node choice(Type.OneOf choice, Place place) {
        var options = new ArrayList<>(choice.options());
        if (options.isEmpty()) {
            throw new BadDataException("the schema of the field \"" + place.name
                    + "\" holds itself, which Parquet's columns cannot. Give the writer a schema of a fixed depth.");
        }
        // A double holds every int, and one column is easier to query than two.
        if (options.contains(Type.Simple.DOUBLE)) options.remove(Type.Simple.INT);
        if (options.size() == 1) return node(options.getFirst(), place);
        choices.add(place.path);
        var members = new ArrayList<Node>();
        for (Type option : options) members.add(node(option, place.child(MEMBER + members.size(), OPTIONAL)));
        return group(
                choice,
                place,
                members,
                new Shredder.Members(
                        new Type.OneOf(options),
                        members.stream().map(Node::slot).toList()));
    }

    private Node group(Type type, Place place, List<Node> parts, Shredder shredder) {
        return new Node(
                place.group(null, parts.stream().map(Node::parquet).toList()),
                slot(type, place, parts.getFirst().slot.from(), shredder));
    }

    private Node column(Type type, ColumnType stored, Place place) {
        int column = columns++;
        var parquet = org.apache.parquet.schema.Types.primitive(stored.physical(), place.kind)
                .length(stored.length())
                .as(stored.logical())
                .named(place.name);
        Shredder shredder = (value, repetition, cells) ->
                cells.add(column, repetition, place.definition, stored.encoder().apply(value));
        return new Node(parquet, slot(type, place, column, shredder));
    }

    /** For a part whose last column is the latest. */
    private Slot slot(Type type, Place place, int from, Shredder shredder) {
        return new Slot(type, place.kind == OPTIONAL, place.definition - 1, from, columns, shredder);
    }

    private ColumnType columnType(Type type, String path) {
        if (int96Paths.contains(path)) {
            if (type == Type.Simple.TIMESTAMP || type == Type.Simple.BYTES) return ColumnType.int96();
            throw new BadDataException("\"" + ParquetRecordSetWriter.INT96_FIELDS + "\" names \"" + path
                    + "\", which is " + Types.describe(type) + ". Make it a timestamp in the schema.");
        }
        if (type instanceof Type.Decimal decimal) return ColumnType.decimal(decimal, declared.size(path, type));
        if (!(type instanceof Type.Simple simple)) return ColumnType.text(LogicalTypeAnnotation.enumType());
        return switch (simple) {
            case BOOLEAN -> ColumnType.of(PrimitiveTypeName.BOOLEAN);
            case INT -> ColumnType.of(PrimitiveTypeName.INT32);
            case LONG -> ColumnType.of(PrimitiveTypeName.INT64);
            case FLOAT -> ColumnType.of(PrimitiveTypeName.FLOAT);
            case DOUBLE -> ColumnType.of(PrimitiveTypeName.DOUBLE);
            case STRING, UUID, BIGINT -> ColumnType.text(LogicalTypeAnnotation.stringType());
            case BYTES -> ColumnType.bytes(declared.size(path, type));
            case DATE -> ColumnType.date();
            case TIME -> time(Type.Simple.TIME, path);
            case TIMESTAMP -> time(Type.Simple.TIMESTAMP, path);
        };
    }

    private ColumnType time(Type.Simple type, String path) {
        TimeUnit given = declared.unit(path, type);
        if (given != null) return ColumnType.time(type, given, path, true);
        return ColumnType.time(type, refinedUnits.getOrDefault(path, TimeUnit.MILLISECONDS), path, false);
    }

    private static Repetition kind(boolean nullable) {
        return nullable ? OPTIONAL : REQUIRED;
    }
}
