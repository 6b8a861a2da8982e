package dev.millrace.server.nifi;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.millrace.api.setting.DataSize;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One of NiFi's JSON objects, for an answer. They have hundreds of fields, of which clients need a few. */
final class Dto {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss z", Locale.US).withZone(ZoneId.of("UTC"));

    private final Map<String, Object> fields = new LinkedHashMap<>();

    static Dto of(String name, @Nullable Object value) {
        return new Dto().with(name, value);
    }

    /** Roles decide what a caller may do, so the answer only tells clients to try. */
    static Dto permissions() {
        return of("canRead", true).with("canWrite", true);
    }

    static String time(Instant time) {
        return TIME.format(time);
    }

    static String count(long count) {
        return String.format(Locale.US, "%,d", count);
    }

    /** As in {@code 1,204 (3 MB)}. */
    static String amount(long count, long bytes) {
        return count(count) + " (" + size(bytes) + ")";
    }

    static String size(long bytes) {
        return bytes < 1024 ? bytes + " bytes" : new DataSize(bytes).toString();
    }

    /** Null is left out. */
    Dto with(String name, @Nullable Object value) {
        if (value != null) fields.put(name, value);
        return this;
    }

    Dto with(Dto more) {
        fields.putAll(more.fields);
        return this;
    }

    @JsonValue
    Map<String, Object> fields() {
        return fields;
    }
}
