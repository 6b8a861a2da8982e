package dev.millrace.parquet;

import dev.millrace.api.record.MismatchException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.JulianFields;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation;

/** Between times and the numbers that Parquet stores for them. */
final class Times {
    /** The nanoseconds of the day and then the Julian day, both little-endian. */
    static final int INT96_SIZE = Long.BYTES + Integer.BYTES;

    private static final long JULIAN_EPOCH = LocalDate.EPOCH.getLong(JulianFields.JULIAN_DAY);
    private static final long SECONDS_PER_DAY = TimeUnit.DAYS.toSeconds(1);

    private Times() {}

    static LogicalTypeAnnotation.TimeUnit inParquet(TimeUnit unit) {
        return switch (unit) {
            case NANOSECONDS -> LogicalTypeAnnotation.TimeUnit.NANOS;
            case MICROSECONDS -> LogicalTypeAnnotation.TimeUnit.MICROS;
            default -> LogicalTypeAnnotation.TimeUnit.MILLIS;
        };
    }

    static TimeUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case NANOS -> TimeUnit.NANOSECONDS;
            case MICROS -> TimeUnit.MICROSECONDS;
            case MILLIS -> TimeUnit.MILLISECONDS;
        };
    }

    static String name(TimeUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }

    static long count(Instant time, TimeUnit unit) {
        try {
            long whole = Math.multiplyExact(time.getEpochSecond(), unit.convert(1, TimeUnit.SECONDS));
            return Math.addExact(whole, unit.convert(time.getNano(), TimeUnit.NANOSECONDS));
        } catch (ArithmeticException overflow) {
            throw new MismatchException("is " + time + ", which is outside the range of a timestamp in " + name(unit)
                    + ". Name the field in \"" + ParquetRecordSetWriter.INT96_FIELDS + "\", or make it a string.");
        }
    }

    static Instant instant(long count, TimeUnit unit) {
        long perSecond = unit.convert(1, TimeUnit.SECONDS);
        return Instant.ofEpochSecond(count / perSecond, unit.toNanos(count % perSecond));
    }

    /** When clocks in the zone show what clocks in UTC show at the given instant. */
    static Instant inZone(Instant reading, ZoneId zone) {
        var local = LocalDateTime.ofInstant(reading, ZoneOffset.UTC);
        ZonedDateTime zoned = local.atZone(zone);
        if (!zoned.toLocalDateTime().equals(local)) {
            throw new MismatchException("is " + local + " with no zone, a time that clocks skip in " + zone
                    + ". Run Millrace in the zone of the data, or in UTC.");
        }
        return zoned.toInstant();
    }

    static LocalTime ofDay(long count, TimeUnit unit) {
        if (count < 0 || count >= unit.convert(1, TimeUnit.DAYS)) {
            throw new MismatchException("is " + count + " " + name(unit) + ", which is not a time of day.");
        }
        return LocalTime.ofNanoOfDay(unit.toNanos(count));
    }

    static byte[] int96(Instant time) {
        long day = Math.floorDiv(time.getEpochSecond(), SECONDS_PER_DAY) + JULIAN_EPOCH;
        if (day < 0 || day > Integer.MAX_VALUE)
            throw new MismatchException("is " + time + ", which is outside the range of INT96.");
        long nanos = TimeUnit.SECONDS.toNanos(Math.floorMod(time.getEpochSecond(), SECONDS_PER_DAY)) + time.getNano();
        return ByteBuffer.allocate(INT96_SIZE)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(nanos)
                .putInt((int) day)
                .array();
    }

    static Instant ofInt96(ByteBuffer bytes) {
        long nanos = bytes.order(ByteOrder.LITTLE_ENDIAN).getLong();
        int day = bytes.getInt();
        // Spark's arithmetic wraps around for the latest years that it allows.
        if (day < 0) throw new MismatchException("has a negative Julian day, which is outside the range of INT96.");
        return Instant.ofEpochSecond((day - JULIAN_EPOCH) * SECONDS_PER_DAY, nanos);
    }
}
