package dev.millrace.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT32;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * How values of one plain type are written.
 *
 * @param length of a fixed-length column, else 0
 * @param encoder from a value of the record's type to the box or {@link Binary} that the column takes
 */
record ColumnType(
        PrimitiveTypeName physical,
        int length,
        @Nullable LogicalTypeAnnotation logical,
        UnaryOperator<Object> encoder) {
    static ColumnType of(PrimitiveTypeName physical) {
        return new ColumnType(physical, 0, null, value -> value);
    }

    static ColumnType text(LogicalTypeAnnotation logical) {
        return new ColumnType(
                BINARY,
                0,
                logical,
                value -> Binary.fromConstantByteArray(value.toString().getBytes(UTF_8)));
    }

    /** @param size 0 if it is not fixed */
    static ColumnType bytes(int size) {
        return new ColumnType(
                size == 0 ? BINARY : FIXED_LEN_BYTE_ARRAY, size, null, value -> sized((byte[]) value, size));
    }

    static ColumnType int96() {
        return new ColumnType(
                PrimitiveTypeName.INT96,
                0,
                null,
                value -> sized(
                        value instanceof Instant instant ? Times.int96(instant) : (byte[]) value, Times.INT96_SIZE));
    }

    /** Decimals have a fixed length, since that is the one form that Hive, Impala and Spark all read. */
    static ColumnType decimal(Type.Decimal type, int declaredSize) {
        int size = Math.max(declaredSize, BigInteger.TEN.pow(type.precision()).bitLength() / Byte.SIZE + 1);
        return new ColumnType(
                FIXED_LEN_BYTE_ARRAY,
                size,
                LogicalTypeAnnotation.decimalType(type.scale(), type.precision()),
                value -> unscaled((BigDecimal) value, type, size));
    }

    static ColumnType date() {
        return new ColumnType(INT32, 0, LogicalTypeAnnotation.dateType(), value -> {
            long days = ((LocalDate) value).toEpochDay();
            if ((int) days != days)
                throw new MismatchException("is " + value + ", which is outside the range of Parquet's dates.");
            return (int) days;
        });
    }

    /**
     * A time of day or a timestamp.
     *
     * @param declared whether the schema gives the unit, so that it may not be refined
     */
    static ColumnType time(Type.Simple type, TimeUnit unit, String path, boolean declared) {
        boolean ofDay = type == Type.Simple.TIME;
        boolean narrow = ofDay && unit == TimeUnit.MILLISECONDS;
        var logical = ofDay
                ? LogicalTypeAnnotation.timeType(false, Times.inParquet(unit))
                : LogicalTypeAnnotation.timestampType(true, Times.inParquet(unit));
        long step = unit.toNanos(1);
        return new ColumnType(narrow ? INT32 : INT64, 0, logical, value -> {
            Instant time =
                    value instanceof LocalTime local ? Instant.EPOCH.plusNanos(local.toNanoOfDay()) : (Instant) value;
            int nanos = time.get(ChronoField.NANO_OF_SECOND);
            if (nanos % step != 0) {
                if (!declared)
                    throw new UnitTooCoarse(path, nanos % 1000 == 0 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS);
                throw new MismatchException("is " + Values.text(value) + ", but the schema counts it in "
                        + Times.name(unit) + ". Give the writer a schema with a finer logical type, or a string.");
            }
            long count = Times.count(time, unit);
            if (narrow) return (int) count;
            return count;
        });
    }

    private static Binary sized(byte[] bytes, int size) {
        if (size != 0 && bytes.length != size) {
            throw new MismatchException("has " + bytes.length + " bytes, but its column takes exactly " + size + ".");
        }
        return Binary.fromConstantByteArray(bytes);
    }

    private static Binary unscaled(BigDecimal value, Type.Decimal type, int size) {
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
        if (scaled.precision() > type.precision() || scaled.compareTo(value) != 0) {
            throw new MismatchException("is " + Values.text(value) + ", which does not fit a decimal of precision "
                    + type.precision() + " and scale " + type.scale()
                    + ". Round it, or give the writer a schema with a wider decimal.");
        }
        byte[] digits = scaled.unscaledValue().toByteArray();
        var extended = new byte[size];
        if (scaled.signum() < 0) Arrays.fill(extended, (byte) -1);
        System.arraycopy(digits, 0, extended, size - digits.length, digits.length);
        return Binary.fromConstantByteArray(extended);
    }

    /** A time has more digits than its column counts, and no schema stands in the way of a finer unit. */
    static final class UnitTooCoarse extends RuntimeException {
        private static final long serialVersionUID = 1;

        final String path;
        final TimeUnit needed;

        UnitTooCoarse(String path, TimeUnit needed) {
            super(path + " needs " + Times.name(needed));
            this.path = path;
            this.needed = needed;
        }
    }
}
