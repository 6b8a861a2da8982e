package dev.millrace.api.record;

import java.util.List;

/** The type of a field. Each names the one Java class that its values have. */
public sealed interface Type
        permits Type.Simple, Type.Decimal, Type.Symbols, Type.ListOf, Type.MapOf, Type.OneOf, Schema {
    enum Simple implements Type {
        /** A {@code Boolean}. */
        BOOLEAN,
        /** An {@code Integer}. */
        INT,
        /** A {@code Long}. */
        LONG,
        /** A {@code BigInteger}. */
        BIGINT,
        /** A {@code Float}. */
        FLOAT,
        /** A {@code Double}. */
        DOUBLE,
        /** A {@code String}. */
        STRING,
        /** A {@code byte[]} that nobody changes. */
        BYTES,
        /** A {@code LocalDate}. */
        DATE,
        /** A {@code LocalTime}. */
        TIME,
        /** An {@code Instant}. */
        TIMESTAMP,
        /** A {@code java.util.UUID}. */
        UUID
    }

    /** A {@code BigDecimal}. Under an inferred schema each value keeps its own scale. */
    record Decimal(int precision, int scale) implements Type {}

    /** A {@code String} that is one of the symbols. */
    record Symbols(String name, List<String> symbols) implements Type {}

    /** A {@code List} that nobody changes. */
    record ListOf(Type element, boolean nullableElements) implements Type {}

    /** A {@code Map} with string keys that nobody changes. */
    record MapOf(Type value, boolean nullableValues) implements Type {}

    /** A value of any of the options. */
    record OneOf(List<Type> options) implements Type {}
}
