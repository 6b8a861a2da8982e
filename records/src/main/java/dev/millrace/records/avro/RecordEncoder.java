package dev.millrace.records.avro;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.FieldPositions;
import dev.millrace.records.PackedRecord;
import dev.millrace.records.avro.AvroType.Struct;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes records, or maps, as one Avro record type. */
final class RecordEncoder implements ValueEncoder {
    private final Schema schema;
    private final ValueEncoder[] fields;
    /** For the last record's schema. Threads may race to replace it, since it is immutable. */
    private FieldPositions lastMapping;

    private RecordEncoder(Schema schema) {
        this.schema = schema;
        this.fields = new ValueEncoder[schema.fields().size()];
        this.lastMapping = FieldPositions.of(schema, schema);
    }

    /** @param exact whether values may not be rounded to the schema, because no user wrote it */
    static RecordEncoder of(ParsedSchema schema, boolean exact) {
        return new Compiler(schema, exact).record(schema.root());
    }

    /** Appends the whole record or, if it is refused, nothing. */
    void append(DataRecord record, AvroOutput out) {
        int start = out.size();
        try {
            write(record, out);
        } catch (BadDataException e) {
            out.truncate(start);
            throw e;
        }
    }

    @Override
    public void write(Object value, AvroOutput out) {
        var record = (DataRecord) (value instanceof DataRecord ? value : requireNonNull(Values.convert(value, schema)));
        FieldPositions mapping = lastMapping;
        if (!mapping.fit(record)) {
            mapping = FieldPositions.of(record.schema(), schema);
            lastMapping = mapping;
        }
        for (int i = 0; i < fields.length; i++) {
            int position = mapping.positions()[i];
            if (record instanceof PackedRecord packed && position >= 0 && fields[i].writePacked(packed, position, out))
                continue;
            Object field = mapping.value(record, i);
            if (field == null) {
                if (fields[i].writeNull(out)) continue;
                field = defaultOf(schema.fields().get(i));
            }
            try {
                fields[i].write(field, out);
            } catch (MismatchException e) {
                throw e.inField(schema.fields().get(i).name());
            }
        }
    }

    private static Object defaultOf(Field field) {
        if (field.defaultValue() == null) throw MismatchException.required(field.name());
        return field.defaultValue();
    }

    /** Makes the encoders of one schema, and only one for each record, so that a record can hold itself. */
    private static final class Compiler {
        private final ParsedSchema schema;
        private final boolean exact;
        private final Map<Struct, RecordEncoder> records = new HashMap<>();

        Compiler(ParsedSchema schema, boolean exact) {
            this.schema = schema;
            this.exact = exact;
        }

        RecordEncoder record(Struct type) {
            RecordEncoder encoder = records.get(type);
            if (encoder != null) return encoder;
            encoder = new RecordEncoder(schema.schemaOf(type));
            records.put(type, encoder);
            for (int i = 0; i < encoder.fields.length; i++)
                encoder.fields[i] = compile(type.members.get(i).type());
            return encoder;
        }

        private ValueEncoder compile(AvroType type) {
            return switch (type) {
                case AvroType.Primitive primitive -> new ScalarEncoder(primitive.scalar(), exact);
                case AvroType.Fixed fixed -> fixed(fixed.size());
                case AvroType.Decimal decimal -> decimal(decimal);
                case AvroType.Symbols symbols -> symbol(new Type.Symbols(symbols.name(), symbols.symbols()));
                case AvroType.ArrayOf array -> list(compile(array.items()), schema.typeOf(array));
                case AvroType.MapOf map -> map(compile(map.values()), schema.typeOf(map));
                case AvroType.Union union -> union(union.branches(), union.nullIndex());
                case Struct record -> record(record);
            };
        }

        private ValueEncoder union(List<AvroType> types, int nullIndex) {
            var branches = new ArrayList<UnionEncoder.Branch>();
            for (int i = 0; i < types.size(); i++) {
                if (i != nullIndex || types.size() == 1) {
                    branches.add(new UnionEncoder.Branch(i, schema.typeOf(types.get(i)), compile(types.get(i))));
                }
            }
            return new UnionEncoder(nullIndex, branches);
        }

        private static ValueEncoder fixed(int size) {
            return (value, out) -> {
                var bytes = (byte[]) requireNonNull(Values.convert(value, Type.Simple.BYTES));
                if (bytes.length != size) {
                    throw new MismatchException(
                            "has " + bytes.length + " bytes, but the schema fixes its size at " + size + ".");
                }
                out.writeFixed(bytes);
            };
        }

        private ValueEncoder decimal(AvroType.Decimal type) {
            int scale = type.type().scale();
            return (value, out) -> {
                var number = (BigDecimal) requireNonNull(Values.convert(value, type.type()));
                if (exact
                        && number.scale() > scale
                        && number.stripTrailingZeros().scale() > scale) {
                    throw LogicalValues.tooManyDigits(type.type(), number);
                }
                byte[] unscaled = LogicalValues.unscaled(type, number);
                if (type.fixed() == null) out.writeBytes(unscaled);
                else out.writeFixed(unscaled);
            };
        }

        private static ValueEncoder symbol(Type.Symbols type) {
            return (value, out) -> out.writeLong(type.symbols().indexOf((String) Values.convert(value, type)));
        }

        private static ValueEncoder list(ValueEncoder items, Type type) {
            return (value, out) -> {
                var list = (List<?>) (value instanceof List ? value : requireNonNull(Values.convert(value, type)));
                if (!list.isEmpty()) out.writeLong(list.size());
                int index = 0;
                try {
                    for (Object item : list) {
                        writeItem(items, item, out);
                        index++;
                    }
                } catch (MismatchException e) {
                    throw e.inElement(index);
                }
                out.writeLong(0);
            };
        }

        private static ValueEncoder map(ValueEncoder values, Type type) {
            return (value, out) -> {
                var map = (Map<?, ?>) (value instanceof Map ? value : requireNonNull(Values.convert(value, type)));
                if (!map.isEmpty()) out.writeLong(map.size());
                for (Map.Entry<?, ?> entry : map.entrySet()) {
                    String key = entry.getKey().toString();
                    out.writeString(key);
                    try {
                        writeItem(values, entry.getValue(), out);
                    } catch (MismatchException e) {
                        throw e.inField(key);
                    }
                }
                out.writeLong(0);
            };
        }

        private static void writeItem(ValueEncoder encoder, @Nullable Object item, AvroOutput out) {
            if (item != null) encoder.write(item, out);
            else if (!encoder.writeNull(out)) throw MismatchException.required("");
        }
    }
}
