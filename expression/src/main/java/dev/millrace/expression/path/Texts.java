package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.Field;
import dev.millrace.api.record.TimeFormats;
import dev.millrace.api.record.Values;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values as RecordPath's text functions see them. */
public final class Texts {
    private static final int QUOTED_LENGTH = 60;

    private Texts() {}

    /** As in NiFi, a date or time is its milliseconds since 1970 (unless that drops digits), and null is {@code null}. */
    public static String of(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case String text -> text;
            case byte[] bytes -> Values.text(bytes);
            case BigDecimal number -> Values.text(number);
            case Temporal time -> Values.text(time, TimeFormats.NONE);
            case List<?> list -> list.stream().map(Texts::of).collect(Collectors.joining(", ", "[", "]"));
            case Map<?, ?> map -> ofMap(map);
            case DataRecord record -> ofMap(fieldsOf(record));
            default -> value.toString();
        };
    }

    /** For the few functions in which NiFi spells a date out: {@code 2020-03-04 10:11:12.345}. */
    static String spelledOut(Object value) {
        if (value instanceof Instant instant) return Timestamp.from(instant).toString();
        return value instanceof Temporal ? Values.text(value) : of(value);
    }

    static Map<String, @Nullable Object> fieldsOf(DataRecord record) {
        List<Field> fields = record.schema().fields();
        var values = new LinkedHashMap<String, @Nullable Object>();
        for (int i = 0; i < fields.size(); i++) values.put(fields.get(i).name(), record.get(i));
        return values;
    }

    /** For messages: in quotes, and cut short. */
    static String quoted(String text) {
        return "\"" + (text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text) + "\"";
    }

    private static String ofMap(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + of(entry.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
