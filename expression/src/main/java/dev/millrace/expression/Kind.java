package dev.millrace.expression;

import java.time.Instant;

/** The type of an expression, which is known when it is compiled. */
enum Kind {
    /** A {@code String}. */
    TEXT("text"),
    /** A {@code Boolean}. */
    BOOLEAN("true or false"),
    /** One of the types that {@link Numbers} describes. */
    NUMBER("a number"),
    /** An {@code Instant} that prints as {@code java.util.Date} does. */
    DATE("a date"),
    /** An {@code Instant} that prints in ISO 8601. */
    INSTANT("an instant");

    private final String description;

    Kind(String description) {
        this.description = description;
    }

    String print(Object value) {
        if (this == NUMBER) return Numbers.print((Number) value);
        return this == DATE ? Dates.print((Instant) value) : value.toString();
    }

    @Override
    public String toString() {
        return description;
    }
}
