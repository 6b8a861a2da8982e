package dev.millrace.flow.model;

import org.jspecify.annotations.Nullable;

/**
 * A property as it was written, with its parameter references and expressions.
 *
 * @param text null if it is unset
 * @param sensitive whether the flow says so; the component decides for the properties that it declares
 * @param builtIn whether the flow says that the component declares it, as opposed to a user naming it
 */
public record PropertyValue(@Nullable String text, boolean sensitive, boolean builtIn, Location location) {
    public static PropertyValue of(@Nullable String text) {
        return new PropertyValue(text, false, false, Location.NOWHERE);
    }

    public PropertyValue withText(@Nullable String changed) {
        return new PropertyValue(changed, sensitive, builtIn, location);
    }

    /** Never the text: only the component knows whether that is a secret. */
    @Override
    public String toString() {
        return text == null ? "unset" : "set";
    }
}
