package dev.millrace.flow.model;

import dev.millrace.api.setting.Secret;
import org.jspecify.annotations.Nullable;

/**
 * A value that properties refer to as <code>#{name}</code>.
 *
 * @param value null if it has none, as sensitive ones have in an export
 */
public record Parameter(String name, @Nullable String value, boolean sensitive, String description) {
    public static Parameter of(String name, @Nullable String value) {
        return new Parameter(name, value, false, "");
    }

    public static Parameter secret(String name, @Nullable String value) {
        return new Parameter(name, value, true, "");
    }

    public Parameter withValue(String changed) {
        return new Parameter(name, changed, sensitive, description);
    }

    @Override
    public String toString() {
        return name + "=" + (sensitive && value != null ? new Secret(value) : value);
    }
}
