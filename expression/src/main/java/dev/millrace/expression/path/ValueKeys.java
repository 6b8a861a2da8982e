package dev.millrace.expression.path;

import dev.millrace.api.record.DataRecord;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes values comparable by what they hold. */
public final class ValueKeys {
    private ValueKeys() {}

    /** Something with {@code equals} and {@code hashCode} that are the same for the same data. */
    public static Object of(@Nullable Object value) {
        return switch (value) {
            case null -> Optional.empty();
            case String text -> text;
            case Integer number -> number.longValue();
            case BigDecimal number -> number.stripTrailingZeros();
            case UUID id -> id.toString();
            case byte[] bytes -> ByteBuffer.wrap(bytes);
            case DataRecord record -> ofMap(Texts.fieldsOf(record));
            case Map<?, ?> map -> ofMap(map);
            case List<?> list -> list.stream().map(ValueKeys::of).toList();
            default -> value;
        };
    }

    private static Object ofMap(Map<?, ?> map) {
        var keys = new HashMap<Object, Object>();
        map.forEach((name, value) -> keys.put(name, of(value)));
        return keys;
    }
}
