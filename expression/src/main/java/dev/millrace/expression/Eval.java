package dev.millrace.expression;

import org.jspecify.annotations.Nullable;

/** Computes one value. Null is "no value", as for an attribute that is not there. */
@FunctionalInterface
interface Eval<T> {
    @Nullable
    T get(Scope scope);

    default T getOr(Scope scope, T fallback) {
        T value = get(scope);
        return value == null ? fallback : value;
    }

    default T require(Scope scope) {
        T value = get(scope);
        if (value == null) {
            throw new IllegalArgumentException(
                    "a value that it needs is missing or of the wrong kind. Supply one, for example with replaceNull()");
        }
        return value;
    }

    default boolean holds(Scope scope) {
        return get(scope) instanceof Boolean truth && truth;
    }
}
