package dev.millrace.records.avro;

import dev.millrace.api.record.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An Avro schema, with all that decides its bytes and that a {@link Type} leaves out: units, sizes and union order. */
sealed interface AvroType {
    /** Its name among the branches of a union, where no two may have the same. */
    String name();

    /** A primitive type, plain or with a logical type that has no parameters. */
    enum Scalar {
        NULL("null", null, Type.Simple.STRING),
        BOOLEAN("boolean", null, Type.Simple.BOOLEAN),
        INT("int", null, Type.Simple.INT),
        LONG("long", null, Type.Simple.LONG),
        FLOAT("float", null, Type.Simple.FLOAT),
        DOUBLE("double", null, Type.Simple.DOUBLE),
        BYTES("bytes", null, Type.Simple.BYTES),
        STRING("string", null, Type.Simple.STRING),
        UUID("string", "uuid", Type.Simple.UUID),
        DATE("int", "date", Type.Simple.DATE),
        TIME_MILLIS("int", "time-millis", Type.Simple.TIME),
        TIME_MICROS("long", "time-micros", Type.Simple.TIME),
        TIMESTAMP_MILLIS("long", "timestamp-millis", Type.Simple.TIMESTAMP),
        TIMESTAMP_MICROS("long", "timestamp-micros", Type.Simple.TIMESTAMP),
        TIMESTAMP_NANOS("long", "timestamp-nanos", Type.Simple.TIMESTAMP);

        final String primitive;
        final @Nullable String logicalType;
        final Type.Simple type;

        Scalar(String primitive, @Nullable String logicalType, Type.Simple type) {
            this.primitive = primitive;
            this.logicalType = logicalType;
            this.type = type;
        }

        /** Null if that is no primitive type. A logical type that does not apply is ignored, as the specification asks. */
        static @Nullable Scalar of(String primitive, @Nullable Object logicalType) {
            Scalar found = null;
            for (Scalar scalar : values()) {
                boolean applies = scalar.logicalType == null || scalar.logicalType.equals(logicalType);
                if (applies && scalar.primitive.equals(primitive)) found = scalar;
            }
            return found;
        }

        /** The unit in which a time or timestamp is counted. */
        TimeUnit unit() {
            return switch (this) {
                case TIMESTAMP_NANOS -> TimeUnit.NANOSECONDS;
                case TIME_MICROS, TIMESTAMP_MICROS -> TimeUnit.MICROSECONDS;
                default -> TimeUnit.MILLISECONDS;
            };
        }
    }

    record Primitive(Scalar scalar) implements AvroType {
        @Override
        public String name() {
            return scalar.primitive;
        }
    }

    record Fixed(String name, int size) implements AvroType {}

    /** A decimal that is stored in {@code fixed}, or in bytes if that is null. */
    record Decimal(Type.Decimal type, @Nullable Fixed fixed) implements AvroType {
        @Override
        public String name() {
            return fixed == null ? "bytes" : fixed.name();
        }
    }

    /** @param fallback what a reader takes a symbol for that it lacks */
    record Symbols(
            String name, List<String> symbols, @Nullable String fallback) implements AvroType {}

    record ArrayOf(AvroType items) implements AvroType {
        @Override
        public String name() {
            return "array";
        }
    }

    record MapOf(AvroType values) implements AvroType {
        @Override
        public String name() {
            return "map";
        }
    }

    record Union(List<AvroType> branches) implements AvroType {
        @Override
        public String name() {
            return "union";
        }

        /** -1 if no branch is null. */
        int nullIndex() {
            int index = branches.size() - 1;
            while (index >= 0 && !branches.get(index).isNull()) index--;
            return index;
        }
    }

    /** A record. It is a class because its members, which the parser adds, may lead back to it. */
    final class Struct implements AvroType {
        private final String name;
        final List<Member> members = new ArrayList<>();

        Struct(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }
    }

    /** A record's field. Its default is still JSON, and null also if it has none. */
    record Member(String name, AvroType type, @Nullable Object defaultValue, List<String> aliases) {}

    default boolean isNull() {
        return this instanceof Primitive primitive && primitive.scalar() == Scalar.NULL;
    }

    default boolean allowsNull() {
        return this instanceof Union union ? union.nullIndex() >= 0 : isNull();
    }
}
