package dev.millrace.expression;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
sealed interface Syntax {
    Span span();

    /** Fixed text, a number, true, false or null. */
    record Literal(Kind kind, @Nullable Object value, Span span) implements Syntax {}

    /** Quoted text with expressions in it. */
    record Concatenation(List<Syntax> parts, Span span) implements Syntax {}

    record Attribute(Syntax name, Span span) implements Syntax {}

    record Parameter(String name, Span span) implements Syntax {}

    record Invocation(String name, List<Syntax> arguments, Span span) implements Syntax {}

    /** {@code ${subject:first():second()}} */
    record Chain(Syntax subject, List<Invocation> calls, Span span) implements Syntax {}
}
