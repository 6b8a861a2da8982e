package dev.millrace.server.flow;

import org.jspecify.annotations.Nullable;

/**
 * Settings for one parameter. What is left out stays as it is.
 *
 * @param value for a sensitive parameter it is stored encrypted, and empty text removes what is stored
 * @param sensitive a parameter that stops being sensitive loses its value, and where that came from
 * @param env an environment variable to take the value from; empty text for none
 * @param file a file to take the value from; empty text for none
 */
public record ParameterChanges(
        @Nullable String value,
        @Nullable Boolean sensitive,
        @Nullable String description,
        @Nullable String env,
        @Nullable String file) {

    /** Never the value, which can be a secret. */
    @Override
    public String toString() {
        return "ParameterChanges";
    }
}
