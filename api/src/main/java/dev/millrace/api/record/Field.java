package dev.millrace.api.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One field of a schema. */
public record Field(
        String name, Type type, boolean nullable, @Nullable Object defaultValue, List<String> aliases) {
    public static Field optional(String name, Type type) {
        return new Field(name, type, true, null, List.of());
    }

    public static Field required(String name, Type type) {
        return new Field(name, type, false, null, List.of());
    }
}
