package dev.millrace.expression;

import dev.millrace.api.SyntaxException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled expression or part of one: its type, how to compute it, and where it was written. */
final class Node implements Eval<Object> {
    private final Kind kind;
    private final Span span;
    private final Variability variability;
    private final int depth;
    private final @Nullable Eval<?> eval;
    private final @Nullable Object value;

    private Node(
            Kind kind, Span span, Variability variability, int depth, @Nullable Eval<?> eval, @Nullable Object value) {
        this.kind = kind;
        this.span = span;
        this.variability = variability;
        this.depth = depth;
        this.eval = eval;
        this.value = value;
    }

    static Node constant(Kind kind, @Nullable Object value, Span span) {
        return new Node(kind, span, Variability.CONSTANT, 0, null, value);
    }

    /** A node that computes its value from the inputs, and varies as they do or as {@code own} says. */
    static Node of(Kind kind, Span span, Variability own, List<Node> inputs, Eval<?> eval) {
        int depth = 0;
        for (Node input : inputs) depth = Math.max(depth, input.depth + 1);
        if (depth > Limits.MAX_CALLS) {
            throw span.error(
                    "more than " + Limits.MAX_CALLS + " functions follow one another",
                    "Divide the work between several attributes.");
        }
        return new Node(kind, span, own.and(variability(inputs)), depth, eval, null);
    }

    static Variability variability(List<Node> nodes) {
        Variability all = Variability.CONSTANT;
        for (Node node : nodes) all = all.and(node.variability);
        return all;
    }

    Kind kind() {
        return kind;
    }

    Span span() {
        return span;
    }

    boolean isConstant() {
        return variability == Variability.CONSTANT;
    }

    /** Functions say what is wrong by throwing one of the JDK's exceptions; the place is added here. */
    @Override
    public @Nullable Object get(Scope scope) {
        if (eval == null) return value;
        try {
            Object result = eval.get(scope);
            if (result instanceof String text) Limits.checkLength(text.length());
            return result;
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException | Limits.TooLongException e) {
            throw new EvaluationException(span, e);
        }
    }

    String textOrEmpty(Scope scope) {
        Object result = get(scope);
        return result == null ? "" : kind.print(result);
    }

    String constantText() {
        return textOrEmpty(Scope.empty());
    }

    /** This node, computed now if it is constant. */
    Node folded() {
        return isConstant() && eval != null ? constant(kind, get(Scope.empty()), span) : this;
    }

    Eval<String> asText() {
        if (kind == Kind.TEXT) return typed();
        return converted(result -> kind.print(result));
    }

    Eval<Boolean> asBoolean() {
        if (kind == Kind.BOOLEAN) return typed();
        if (kind != Kind.TEXT) throw mismatch(Kind.BOOLEAN, "Compare it with something, for example with gt(0).");
        return converted(text -> Boolean.parseBoolean(((String) text).trim()));
    }

    /** Text that is not a number has no value. */
    Eval<Number> asNumber() {
        if (kind == Kind.NUMBER) return typed();
        if (kind == Kind.BOOLEAN) throw mismatch(Kind.NUMBER, "Choose a number with ifElse(1, 0).");
        if (kind == Kind.TEXT) return converted(text -> Numbers.parse((String) text));
        return converted(instant -> ((Instant) instant).toEpochMilli());
    }

    Eval<Instant> asInstant() {
        if (kind == Kind.DATE || kind == Kind.INSTANT) return typed();
        if (kind == Kind.BOOLEAN) throw mismatch(Kind.DATE, "Choose a date with ifElse().");
        if (kind == Kind.TEXT) return converted(text -> Dates.recognize((String) text));
        return converted(millis -> Dates.ofMillis((Number) millis));
    }

    private interface Conversion<T> {
        @Nullable
        T apply(Object value);
    }

    private <T> Eval<T> converted(Conversion<T> conversion) {
        return scope -> {
            Object result = get(scope);
            return result == null ? null : conversion.apply(result);
        };
    }

    @SuppressWarnings("unchecked") // The kind fixes the type of the value.
    private <T> Eval<T> typed() {
        return (Eval<T>) this;
    }

    private SyntaxException mismatch(Kind needed, String advice) {
        return span.error("this gives " + kind + ", where " + needed + " is needed", advice);
    }
}
