package dev.millrace.records.avro;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroType.Scalar;
import dev.millrace.records.avro.AvroType.Struct;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the values of one Avro type. Any thread may use it. */
interface ValueDecoder {
    @Nullable
    Object read(AvroInput in) throws IOException;

    static RecordDecoder of(ParsedSchema schema) {
        return new Compiler(schema).record(schema.root());
    }

    /** Makes the decoders of one schema, and only one for each record, so that a record can hold itself. */
    final class Compiler {
        private final ParsedSchema schema;
        private final Map<Struct, RecordDecoder> records = new HashMap<>();

        Compiler(ParsedSchema schema) {
            this.schema = schema;
        }

        ValueDecoder compile(AvroType type) {
            return switch (type) {
                case AvroType.Primitive primitive -> new ScalarDecoder(primitive.scalar());
                case AvroType.Fixed fixed -> in -> in.readFixed(fixed.size());
                case AvroType.Decimal decimal -> {
                    AvroType.Fixed fixed = decimal.fixed();
                    yield in -> LogicalValues.decimal(
                            decimal.type(), fixed == null ? in.readBytes() : in.readFixed(fixed.size()));
                }
                case AvroType.Symbols choice -> {
                    List<String> symbols = choice.symbols();
                    yield in -> symbols.get(in.readChoice(symbols.size(), "symbol"));
                }
                case AvroType.ArrayOf array -> list(compile(array.items()));
                case AvroType.MapOf map -> map(compile(map.values()));
                case AvroType.Union union -> union(union, this::compile);
                case Struct record -> record(record);
            };
        }

        private RecordDecoder record(Struct type) {
            RecordDecoder decoder = records.get(type);
            if (decoder != null) return decoder;
            decoder = new RecordDecoder(schema.schemaOf(type));
            records.put(type, decoder);
            for (int i = 0; i < decoder.fields.length; i++)
                decoder.fields[i] = compile(type.members.get(i).type());
            return decoder;
        }

        static ValueDecoder union(AvroType.Union union, Function<AvroType, ValueDecoder> compile) {
            ValueDecoder[] branches = union.branches().stream().map(compile).toArray(ValueDecoder[]::new);
            return in -> branches[in.readChoice(branches.length, "union branch")].read(in);
        }

        static ValueDecoder list(ValueDecoder items) {
            return in -> {
                var list = new ArrayList<@Nullable Object>();
                for (long count = in.readCount(); count > 0; count = in.readCount()) {
                    for (long i = 0; i < count; i++) list.add(items.read(in));
                }
                return list;
            };
        }

        static ValueDecoder map(ValueDecoder values) {
            return in -> {
                var map = new LinkedHashMap<String, @Nullable Object>();
                for (long count = in.readCount(); count > 0; count = in.readCount()) {
                    for (long i = 0; i < count; i++) map.put(in.readString(), values.read(in));
                }
                return map;
            };
        }
    }

    /** Reads the values of a record type. */
    interface OfRecords extends ValueDecoder {
        /** Reads a record of a schema with the same fields, which may know more of its origin. */
        DataRecord read(AvroInput in, Schema same) throws IOException;
    }

    final class RecordDecoder implements OfRecords {
        private final Schema schema;
        private final ValueDecoder[] fields;

        private RecordDecoder(Schema schema) {
            this.schema = schema;
            this.fields = new ValueDecoder[schema.fields().size()];
        }

        Schema schema() {
            return schema;
        }

        @Override
        public DataRecord read(AvroInput in) throws IOException {
            return read(in, schema);
        }

        @Override
        public DataRecord read(AvroInput in, Schema same) throws IOException {
            in.enter();
            @Nullable Object[] values = new Object[fields.length];
            for (int i = 0; i < values.length; i++) {
                try {
                    values[i] = fields[i].read(in);
                } catch (MismatchException e) {
                    throw e.inField(schema.fields().get(i).name());
                }
            }
            in.leave();
            return DataRecord.of(same, values);
        }
    }

    record ScalarDecoder(Scalar type) implements ValueDecoder {
        @Override
        public @Nullable Object read(AvroInput in) throws IOException {
            return switch (type) {
                case NULL -> null;
                case BOOLEAN -> in.readBoolean();
                case INT -> in.readInt();
                case LONG -> in.readLong();
                case FLOAT -> in.readFloat();
                case DOUBLE -> in.readDouble();
                case BYTES -> in.readBytes();
                case STRING -> in.readString();
                case UUID -> Values.convert(in.readString(), Type.Simple.UUID);
                case DATE, TIME_MILLIS -> LogicalValues.temporal(type, in.readInt());
                case TIME_MICROS, TIMESTAMP_MILLIS, TIMESTAMP_MICROS, TIMESTAMP_NANOS ->
                    LogicalValues.temporal(type, in.readLong());
            };
        }
    }
}
