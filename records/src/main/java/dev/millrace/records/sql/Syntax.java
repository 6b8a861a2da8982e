package dev.millrace.records.sql;

import dev.millrace.api.record.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression of a plain query, before its columns are looked up. */
sealed interface Syntax {
    record Column(String name) implements Syntax {}

    /** @param value as {@link SqlValues#toSql} gives it */
    record Literal(Object value, Type type) implements Syntax {}

    /** An operator or function, by its name in upper case. */
    record Call(String name, List<Syntax> arguments) implements Syntax {
        Call(String name, Syntax... arguments) {
            this(name, List.of(arguments));
        }
    }

    record Cast(Syntax operand, Type type) implements Syntax {}

    /** One entry of the select list; {@code *} has no expression. */
    record Item(@Nullable Syntax expression, @Nullable String alias) {}

    record Select(List<Item> items, @Nullable Syntax where, long limit) {}
}
