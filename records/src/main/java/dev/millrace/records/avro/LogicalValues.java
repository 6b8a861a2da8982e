package dev.millrace.records.avro;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.MismatchException;
import dev.millrace.api.record.Type;
import dev.millrace.api.record.Values;
import dev.millrace.records.avro.AvroType.Scalar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;

/** Between the values of logical types and the numbers and bytes that Avro stores for them. */
final class LogicalValues {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private LogicalValues() {}

    /** The date, time or timestamp that a count of days or of the type's unit stands for. */
    static Object temporal(Scalar type, long count) {
        if (type == Scalar.DATE) return LocalDate.ofEpochDay(count);
        long perSecond = type.unit().convert(1, TimeUnit.SECONDS);
        if (type.type == Type.Simple.TIMESTAMP) {
            return Instant.ofEpochSecond(count / perSecond, type.unit().toNanos(count % perSecond));
        }
        if (count < 0 || count >= type.unit().convert(1, TimeUnit.DAYS)) {
            throw new BadDataException(count + " is not a time of day in " + type.logicalType + ".");
        }
        return LocalTime.ofNanoOfDay(type.unit().toNanos(count));
    }

    /** The reverse of {@link #temporal}. Digits finer than the unit are cut off. */
    static long count(Scalar type, Object temporal) {
        try {
            if (temporal instanceof LocalDate date) return Math.toIntExact(date.toEpochDay());
            long unit = type.unit().toNanos(1);
            if (temporal instanceof LocalTime time) return time.toNanoOfDay() / unit;
            var instant = (Instant) temporal;
            long whole = Math.multiplyExact(instant.getEpochSecond(), NANOS_PER_SECOND / unit);
            return Math.addExact(whole, instant.getNano() / unit);
        } catch (ArithmeticException overflow) {
            throw new MismatchException(
                    "is " + temporal + ", which is outside the range of Avro's " + type.logicalType + ".");
        }
    }

    /** Whether {@link #count} keeps every digit. */
    static boolean isExact(Scalar type, Object temporal) {
        var moment = (Temporal) temporal;
        return !moment.isSupported(ChronoField.NANO_OF_SECOND)
                || moment.get(ChronoField.NANO_OF_SECOND) % type.unit().toNanos(1) == 0;
    }

    static BigDecimal decimal(Type.Decimal type, byte[] unscaled) {
        if (unscaled.length == 0) throw new BadDataException("a decimal has no digits.");
        return new BigDecimal(new BigInteger(unscaled), type.scale());
    }

    /** The reverse of {@link #decimal}: rounded to the type's scale, and sign-extended if the type has a fixed size. */
    static byte[] unscaled(AvroType.Decimal type, BigDecimal value) {
        BigDecimal scaled = value.setScale(type.type().scale(), RoundingMode.HALF_UP);
        if (scaled.precision() > type.type().precision()) throw tooManyDigits(type.type(), value);
        byte[] bytes = scaled.unscaledValue().toByteArray();
        AvroType.Fixed fixed = type.fixed();
        if (fixed == null) return bytes;
        var padded = new byte[fixed.size()];
        Arrays.fill(padded, (byte) (scaled.signum() < 0 ? -1 : 0));
        System.arraycopy(bytes, 0, padded, padded.length - bytes.length, bytes.length);
        return padded;
    }

    static MismatchException tooManyDigits(Type.Decimal type, BigDecimal value) {
        return new MismatchException("is " + Values.text(value) + ", which does not fit a decimal of precision "
                + type.precision() + " and scale " + type.scale() + ". Give the writer a schema with a wider decimal.");
    }
}
