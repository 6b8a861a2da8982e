package dev.millrace.flow.model;

import dev.millrace.api.setting.Secret;
import org.jspecify.annotations.Nullable;

/**
 * A value that properties refer to as <code>#{name}</code>.
 *
 * @param value null if it has none, as sensitive ones have in an export
 * @param source null if the value is all there is to it
 */
public record Parameter(
        String name,
        @Nullable String value,
        boolean sensitive,
        String description,
        @Nullable Source source) {

    /**
     * Where a value comes from when the flow is planned. The first of variable, file and value that exists is taken.
     *
     * @param variable an environment variable
     * @param file relative to the file of the location
     * @param refers whether the value refers to other parameters, as a property does
     */
    public record Source(
            @Nullable String variable, @Nullable String file, boolean refers, Location location) {}

    public Parameter(String name, @Nullable String value, boolean sensitive, String description) {
        this(name, value, sensitive, description, null);
    }

    public static Parameter of(String name, @Nullable String value) {
        return new Parameter(name, value, false, "");
    }

    public static Parameter secret(String name, @Nullable String value) {
        return new Parameter(name, value, true, "");
    }

    /** With this value, whatever its source was. */
    public Parameter withValue(@Nullable String changed) {
        return new Parameter(name, changed, sensitive, description);
    }

    @Override
    public String toString() {
        return name + "=" + (sensitive && value != null ? new Secret(value) : value);
    }
}
