package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.records.avro.AvroType.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An Avro schema with the {@link Schema} of each of its records. A {@code Schema} cannot hold itself, so a recursive
 * record is written out a number of levels deep, below which stands a type that has no values.
 */
final class ParsedSchema {
    private static final int MOST_REPEATS = 32;
    private static final int MOST_REPEATED_FIELDS = 5_000;
    private static final int MOST_FIELDS = 500_000;
    private static final int MOST_LEVELS = 400;
    private static final Type NO_VALUES = new Type.OneOf(List.of());

    private final Struct root;
    private final String text;
    private final Map<Struct, Schema> schemas = new HashMap<>();

    private ParsedSchema(Struct root, String text) {
        this.root = root;
        this.text = text;
        int repeats = MOST_REPEATS;
        while (!new Unrolling(repeats).fits()) {
            repeats /= 2;
            if (repeats == 0) {
                throw new BadDataException("the Avro schema is too large: written out, it has more than " + MOST_FIELDS
                        + " fields or " + MOST_LEVELS + " levels.");
            }
        }
    }

    static ParsedSchema ofUser(String text) {
        return ofUser(text, true);
    }

    static ParsedSchema ofUser(String text, boolean strict) {
        Object json = JsonTree.parse(text);
        return new ParsedSchema(SchemaParser.parse(json, strict), JsonTree.print(json));
    }

    /** For text from a file's header, or that was checked before. */
    static ParsedSchema ofData(String text) {
        return new ParsedSchema(SchemaParser.parse(JsonTree.parse(text), false), text);
    }

    Struct root() {
        return root;
    }

    String text() {
        return text;
    }

    Schema schema() {
        return schemaOf(root);
    }

    Schema schemaOf(Struct record) {
        return requireNonNull(schemas.get(record));
    }

    /** The type of a part of the schema. */
    Type typeOf(AvroType type) {
        return typeOf(type, 0, (record, level) -> schemaOf(record));
    }

    private interface Records {
        Type typeOf(Struct record, int level);
    }

    private static Type typeOf(AvroType type, int level, Records records) {
        return switch (type) {
            case AvroType.Primitive primitive -> primitive.scalar().type;
            case AvroType.Fixed fixed -> Type.Simple.BYTES;
            case AvroType.Decimal decimal -> decimal.type();
            case AvroType.Symbols symbols ->
                new Type.Symbols(AvroNames.withoutNamespace(symbols.name()), symbols.symbols());
            case AvroType.ArrayOf(AvroType items) ->
                new Type.ListOf(typeOf(items, level + 1, records), items.allowsNull());
            case AvroType.MapOf(AvroType values) ->
                new Type.MapOf(typeOf(values, level + 1, records), values.allowsNull());
            case Struct record -> records.typeOf(record, level);
            case AvroType.Union union -> {
                var options = new ArrayList<Type>();
                for (AvroType branch : union.branches()) {
                    if (!branch.isNull()) options.add(typeOf(branch, level + 1, records));
                }
                if (options.isEmpty()) yield AvroType.Scalar.NULL.type;
                yield options.size() == 1 ? options.getFirst() : new Type.OneOf(List.copyOf(options));
            }
        };
    }

    /** One attempt to write the schema out, with each record inside itself at most so many times. */
    private final class Unrolling implements Records {
        private final int repeats;
        private final Map<Struct, Integer> open = new HashMap<>();
        private int fieldsLeft;

        Unrolling(int repeats) {
            this.repeats = repeats;
            this.fieldsLeft = repeats == 1 ? MOST_FIELDS : MOST_REPEATED_FIELDS;
        }

        boolean fits() {
            typeOf(root, 0);
            return fieldsLeft >= 0;
        }

        @Override
        public Type typeOf(Struct record, int level) {
            if (level > MOST_LEVELS) fieldsLeft = -1;
            return fieldsLeft >= 0 && open.getOrDefault(record, 0) < repeats ? schema(record, level) : NO_VALUES;
        }

        private Schema schema(Struct record, int level) {
            int outer = open.getOrDefault(record, 0);
            open.put(record, outer + 1);
            fieldsLeft -= record.members.size();
            var fields = new ArrayList<Field>();
            for (AvroType.Member member : record.members) {
                Type type = ParsedSchema.typeOf(member.type(), level + 1, this);
                Object defaultValue = AvroDefaults.value(member.defaultValue(), member.type(), type);
                fields.add(new Field(member.name(), type, member.type().allowsNull(), defaultValue, member.aliases()));
            }
            open.put(record, outer);
            String namespace = AvroNames.namespace(record.name());
            var schema = new Schema(
                    fields,
                    Schema.Origin.avro(
                            AvroNames.withoutNamespace(record.name()),
                            namespace.isEmpty() ? null : namespace,
                            level == 0 ? text : null));
            schemas.put(record, schema);
            return schema;
        }
    }
}
