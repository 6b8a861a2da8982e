package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import dev.millrace.api.record.TimeFormat;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Type;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.Temporal;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The functions between text and timestamps. Where no zone is given, it is the machine's. */
final class DateFunctions {
    private DateFunctions() {}

    /** As in NiFi, text that does not fit the pattern stays text, so that a flow can try several patterns in turn. */
    static Term toDate(Call call) {
        Call.Argument<TimeFormat> pattern = call.prepared(1, DateFunctions::pattern);
        Call.Argument<ZoneId> zone = call.prepared(2, DateFunctions::zone);
        return call.mapValues((value, root, here) -> {
            TimeFormat format = pattern.get(root, here);
            if (format == null || !(value instanceof String text)) return value;
            Object timestamp = format.read(text, Type.Simple.TIMESTAMP, orDefault(zone.get(root, here)));
            return timestamp == null ? text : timestamp;
        });
    }

    static Term format(Call call) {
        Call.Argument<TimeFormat> pattern = call.prepared(1, DateFunctions::pattern);
        Call.Argument<ZoneId> zone = call.prepared(2, DateFunctions::zone);
        return call.mapValues((value, root, here) -> {
            TimeFormat format = pattern.get(root, here);
            if (format == null || !(value instanceof Temporal || value instanceof Number)) return value;
            Object moment = value instanceof Number millis ? Instant.ofEpochMilli(millis.longValue()) : value;
            return format.print(moment, orDefault(zone.get(root, here)));
        });
    }

    /** The milliseconds since 1970. */
    static Long millis(Temporal value) {
        try {
            return TimeFormats.zoned(value).toInstant().toEpochMilli();
        } catch (ArithmeticException | DateTimeException e) {
            throw new BadDataException(value + " is too far from 1970 to be counted in milliseconds.", e);
        }
    }

    private static ZoneId orDefault(@Nullable ZoneId zone) {
        return zone == null ? ZoneId.systemDefault() : zone;
    }

    private static @Nullable TimeFormat pattern(String text) {
        return text.isEmpty() ? null : TimeFormat.parse(text);
    }

    private static @Nullable ZoneId zone(String name) {
        if (name.isEmpty()) return null;
        if (ZoneId.SHORT_IDS.containsKey(name)) return ZoneId.of(name, ZoneId.SHORT_IDS);
        // TimeZone knows old spellings such as GMT+8:00, but answers GMT for whatever it does not know.
        TimeZone known = TimeZone.getTimeZone(name);
        try {
            return known.getID().equals("GMT") ? ZoneId.of(name) : known.toZoneId();
        } catch (DateTimeException e) {
            throw new BadDataException(
                    "there is no time zone " + Texts.quoted(name) + ". Write one such as 'Europe/Paris' or 'GMT+8'.",
                    e);
        }
    }
}
