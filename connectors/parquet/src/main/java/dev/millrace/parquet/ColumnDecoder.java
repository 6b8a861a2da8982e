package dev.millrace.parquet;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.Schema;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * How the values of one column are read.
 *
 * @param decode from the box or {@link Binary} that the column gives to a value of the type
 */
record ColumnDecoder(Type type, UnaryOperator<Object> decode) {
    private static final ColumnDecoder TEXT = new ColumnDecoder(Type.Simple.STRING, value -> text((Binary) value));
    private static final Type.Decimal UNSIGNED_LONG = new Type.Decimal(20, 0);
    private static final int MOST_DIGITS = 1000;
    private static final char REPLACEMENT = 0xFFFD;
    private static final Schema INTERVAL = new Schema(List.of(
            Field.required("months", Type.Simple.LONG),
            Field.required("days", Type.Simple.LONG),
            Field.required("milliseconds", Type.Simple.LONG)));

    static ColumnDecoder of(PrimitiveType column) {
        return switch (column.getLogicalTypeAnnotation()) {
            case StringLogicalTypeAnnotation string -> TEXT;
            case EnumLogicalTypeAnnotation symbol -> TEXT;
            case JsonLogicalTypeAnnotation json -> TEXT;
            case DecimalLogicalTypeAnnotation decimal -> decimal(decimal);
            case DateLogicalTypeAnnotation date ->
                new ColumnDecoder(Type.Simple.DATE, days -> LocalDate.ofEpochDay((Integer) days));
            case TimeLogicalTypeAnnotation time ->
                new ColumnDecoder(
                        Type.Simple.TIME,
                        count -> Times.ofDay(((Number) count).longValue(), Times.unit(time.getUnit())));
            case TimestampLogicalTypeAnnotation timestamp -> timestamp(timestamp);
            case IntLogicalTypeAnnotation whole
            when !whole.isSigned() && whole.getBitWidth() == Integer.SIZE ->
                new ColumnDecoder(Type.Simple.LONG, bits -> Integer.toUnsignedLong((Integer) bits));
            case IntLogicalTypeAnnotation whole
            when !whole.isSigned() && whole.getBitWidth() == Long.SIZE ->
                new ColumnDecoder(UNSIGNED_LONG, bits -> new BigDecimal(Long.toUnsignedString((Long) bits)));
            case UUIDLogicalTypeAnnotation uuid ->
                new ColumnDecoder(
                        Type.Simple.UUID,
                        bytes -> requireNonNull(Values.convert(((Binary) bytes).getBytes(), Type.Simple.UUID)));
            case Float16LogicalTypeAnnotation half ->
                new ColumnDecoder(
                        Type.Simple.FLOAT,
                        bytes -> Float.float16ToFloat(littleEndian(bytes).getShort()));
            case IntervalLogicalTypeAnnotation interval ->
                new ColumnDecoder(INTERVAL, bytes -> interval(littleEndian(bytes)));
            case null, default -> physical(column);
        };
    }

    private static ColumnDecoder physical(PrimitiveType column) {
        return switch (column.getPrimitiveTypeName()) {
            case BOOLEAN -> unchanged(Type.Simple.BOOLEAN);
            case INT32 -> unchanged(Type.Simple.INT);
            case INT64 -> unchanged(Type.Simple.LONG);
            case FLOAT -> unchanged(Type.Simple.FLOAT);
            case DOUBLE -> unchanged(Type.Simple.DOUBLE);
            case INT96 -> new ColumnDecoder(Type.Simple.TIMESTAMP, bytes -> Times.ofInt96(littleEndian(bytes)));
            case BINARY, FIXED_LEN_BYTE_ARRAY ->
                new ColumnDecoder(Type.Simple.BYTES, bytes -> ((Binary) bytes).getBytes());
        };
    }

    private static ColumnDecoder unchanged(Type type) {
        return new ColumnDecoder(type, value -> value);
    }

    private static ColumnDecoder decimal(DecimalLogicalTypeAnnotation decimal) {
        if (decimal.getPrecision() > MOST_DIGITS) {
            throw new BadDataException("the Parquet file has a decimal of " + decimal.getPrecision()
                    + " digits, and the limit is " + MOST_DIGITS + ".");
        }
        int scale = decimal.getScale();
        return new ColumnDecoder(
                new Type.Decimal(decimal.getPrecision(), scale),
                unscaled -> unscaled instanceof Binary bytes
                        ? new BigDecimal(new BigInteger(bytes.getBytes()), scale)
                        : BigDecimal.valueOf(((Number) unscaled).longValue(), scale));
    }

    /** One that is not adjusted to UTC is in the JVM's zone, as a time without a zone is in every other format. */
    private static ColumnDecoder timestamp(TimestampLogicalTypeAnnotation timestamp) {
        TimeUnit unit = Times.unit(timestamp.getUnit());
        ZoneId zone = ZoneId.systemDefault();
        return new ColumnDecoder(
                Type.Simple.TIMESTAMP,
                timestamp.isAdjustedToUTC()
                        ? count -> Times.instant((Long) count, unit)
                        : count -> Times.inZone(Times.instant((Long) count, unit), zone));
    }

    private static Object text(Binary bytes) {
        String text = bytes.toStringUsingUTF8();
        // The quick decoder puts this in place of bytes that are not UTF-8; the conversion refuses them.
        return text.indexOf(REPLACEMENT) < 0
                ? text
                : requireNonNull(Values.convert(bytes.getBytes(), Type.Simple.STRING));
    }

    private static DataRecord interval(ByteBuffer bytes) {
        return DataRecord.of(
                INTERVAL,
                Integer.toUnsignedLong(bytes.getInt()),
                Integer.toUnsignedLong(bytes.getInt()),
                Integer.toUnsignedLong(bytes.getInt()));
    }

    private static ByteBuffer littleEndian(Object binary) {
        return ByteBuffer.wrap(((Binary) binary).getBytes()).order(ByteOrder.LITTLE_ENDIAN);
    }
}
