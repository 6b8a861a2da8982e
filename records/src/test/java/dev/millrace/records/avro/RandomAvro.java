package dev.millrace.records.avro;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.jspecify.annotations.Nullable;

/** Makes schemas and data with Avro's own classes. */
final class RandomAvro {
    private static final String[] TEXTS = {"", "a", "Zoë", "日本語", "\uD83D\uDE00", "a\"b\\\n", "\uFFFD"};
    private static final String[] NAMESPACES = {null, "a", "a.b"};

    private final Random random;
    private final List<Schema> named = new ArrayList<>();
    private int names;

    RandomAvro(long seed) {
        random = new Random(seed);
    }

    Schema record(int depth) {
        // Avro prints a reference to a type of no namespace, from inside one, so that it cannot read it back.
        String namespace = NAMESPACES[depth == 0 ? random.nextInt(3) : 1 + random.nextInt(2)];
        Schema record = Schema.createRecord("r" + names++, null, namespace, false);
        var fields = new ArrayList<Schema.Field>();
        for (int i = random.nextInt(5); i >= 0; i--) {
            boolean recurs = namespace != null && random.nextInt(15) == 0;
            Schema type = recurs ? Schema.createUnion(Schema.create(Schema.Type.NULL), record) : type(depth + 1);
            var field = new Schema.Field("f" + i, type);
            if (random.nextInt(5) == 0) field.addAlias("old " + i);
            fields.add(field);
        }
        record.setFields(fields);
        named.add(record);
        return record;
    }

    private Schema type(int depth) {
        return switch (random.nextInt(depth > 3 ? 17 : 23)) {
            case 0 -> Schema.create(Schema.Type.NULL);
            case 1 -> Schema.create(Schema.Type.BOOLEAN);
            case 2 -> Schema.create(Schema.Type.INT);
            case 3 -> Schema.create(Schema.Type.LONG);
            case 4 -> Schema.create(Schema.Type.FLOAT);
            case 5 -> Schema.create(Schema.Type.DOUBLE);
            case 6 -> Schema.create(Schema.Type.BYTES);
            case 7 -> Schema.create(Schema.Type.STRING);
            case 8 -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case 9 -> LogicalTypes.timeMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case 10 -> LogicalTypes.timestampMillis().addToSchema(Schema.create(Schema.Type.LONG));
            case 11 -> LogicalTypes.timestampNanos().addToSchema(Schema.create(Schema.Type.LONG));
            case 12 -> LogicalTypes.decimal(20, 3).addToSchema(Schema.create(Schema.Type.BYTES));
            case 13 -> LogicalTypes.decimal(20, 2).addToSchema(fixed(9));
            case 14 -> fixed(names);
            case 15 -> keep(Schema.createEnum("e" + names, null, "a", List.of("A" + names, "B" + names++)));
            case 16 -> named.isEmpty() ? fixed(3) : named.get(random.nextInt(named.size()));
            case 17 -> Schema.createArray(type(depth + 1));
            case 18 -> Schema.createMap(type(depth + 1));
            case 19 -> record(depth);
            default -> union(depth);
        };
    }

    private Schema fixed(int size) {
        return keep(Schema.createFixed("x" + names++, null, "a.b", size));
    }

    private Schema keep(Schema type) {
        named.add(type);
        return type;
    }

    private Schema union(int depth) {
        var branches = new LinkedHashMap<String, Schema>();
        do {
            Schema type = random.nextInt(4) == 0 ? Schema.create(Schema.Type.NULL) : type(depth + 1);
            if (!type.isUnion()) branches.putIfAbsent(type.getFullName(), type);
        } while (branches.isEmpty() || random.nextInt(3) > 0);
        return Schema.createUnion(List.copyOf(branches.values()));
    }

    @Nullable
    Object value(Schema type, int depth) {
        boolean isDecimal = type.getLogicalType() instanceof LogicalTypes.Decimal;
        return switch (type.getType()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case INT -> random.nextInt() >> random.nextInt(32);
            case LONG ->
                type.getLogicalType() instanceof LogicalTypes.TimeMicros
                        ? random.nextLong(86_400_000_000L)
                        : random.nextLong() >> random.nextInt(1, 64);
            case FLOAT -> (float) random.nextGaussian();
            case DOUBLE -> Double.longBitsToDouble(random.nextLong() >>> 2);
            case STRING -> TEXTS[random.nextInt(TEXTS.length)];
            case BYTES -> ByteBuffer.wrap(BigInteger.valueOf(random.nextLong()).toByteArray());
            case FIXED -> {
                var bytes = new byte[type.getFixedSize()];
                random.nextBytes(bytes);
                if (isDecimal) bytes[0] = (byte) (bytes[1] >> 7);
                yield new GenericData.Fixed(type, bytes);
            }
            case ENUM -> new GenericData.EnumSymbol(type, type.getEnumSymbols().get(random.nextInt(2)));
            case UNION ->
                value(
                        type.getTypes()
                                .get(
                                        depth > 5
                                                ? 0
                                                : random.nextInt(type.getTypes().size())),
                        depth);
            case ARRAY -> {
                var items = new ArrayList<@Nullable Object>();
                for (int i = random.nextInt(3); i > 0; i--) items.add(value(type.getElementType(), depth + 1));
                yield items;
            }
            case MAP -> {
                var entries = new LinkedHashMap<String, @Nullable Object>();
                for (int i = random.nextInt(3); i > 0; i--)
                    entries.put(TEXTS[i], value(type.getValueType(), depth + 1));
                yield entries;
            }
            case RECORD -> {
                var record = new GenericData.Record(type);
                for (Schema.Field field : type.getFields()) record.put(field.pos(), value(field.schema(), depth + 1));
                yield record;
            }
        };
    }
}
