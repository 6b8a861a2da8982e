package dev.millrace.expression.path;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Compares each value on the left with the first on the right that is not null. Null compares with nothing. */
final class Comparison implements Term.Check {
    enum Operator {
        EQUAL("="),
        NOT_EQUAL("!="),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">=");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        static @Nullable Operator of(String symbol) {
            for (Operator operator : values()) {
                if (operator.symbol.equals(symbol)) return operator;
            }
            return null;
        }

        private boolean holds(int order) {
            return switch (this) {
                case EQUAL -> order == 0;
                case NOT_EQUAL -> order != 0;
                case LESS -> order < 0;
                case AT_MOST -> order <= 0;
                case GREATER -> order > 0;
                case AT_LEAST -> order >= 0;
            };
        }
    }

    private final Term left;
    private final Operator operator;
    private final Term right;
    private final @Nullable Object constant;

    Comparison(Term left, Operator operator, Term right) {
        this.left = left;
        this.operator = operator;
        this.right = right;
        this.constant = right instanceof Term.Literal literal ? prepare(literal.value()) : null;
    }

    @Override
    public List<Place> select(Place root, Place here) {
        Object other = other(root, here);
        if (other == null) return List.of();
        return Checks.answers(operator.symbol, left.select(root, here), value -> test(value, other));
    }

    @Override
    public boolean gives(boolean wanted, Place root, Place here) {
        Object other = other(root, here);
        if (other == null) return false;
        List<Place> places = left.select(root, here);
        for (int i = 0; i < places.size(); i++) {
            if (test(places.get(i).value(), other) == wanted) return true;
        }
        return false;
    }

    private boolean isEquality() {
        return operator == Operator.EQUAL || operator == Operator.NOT_EQUAL;
    }

    private Object prepare(Object value) {
        return isEquality() || value instanceof Temporal ? value : Objects.requireNonNullElse(Numbers.of(value), value);
    }

    private @Nullable Object other(Place root, Place here) {
        if (constant != null) return constant;
        for (Place place : right.select(root, here)) {
            Object value = place.value();
            if (value != null) return prepare(value);
        }
        return null;
    }

    private boolean test(@Nullable Object value, Object other) {
        if (value == null) return false;
        if (value instanceof Number a && other instanceof Number b) return operator.holds(Numbers.compare(a, b));
        if (value instanceof Instant a && other instanceof Instant b) return operator.holds(a.compareTo(b));
        if (value instanceof LocalTime a && other instanceof LocalTime b) return operator.holds(a.compareTo(b));
        if (!isEquality()) {
            Number a = Numbers.of(value);
            Number b = Numbers.of(other);
            return a != null && b != null && operator.holds(Numbers.compare(a, b));
        }
        // As in NiFi, a number can be equal to text, and is never unequal to it.
        if (value instanceof Number number) return operator == Operator.EQUAL && isSpelled(number, other);
        if (other instanceof Number number) return operator == Operator.EQUAL && isSpelled(number, value);
        return ValueKeys.of(value).equals(ValueKeys.of(other)) == (operator == Operator.EQUAL);
    }

    private static boolean isSpelled(Number number, Object other) {
        if (!(other instanceof String text)) return false;
        if (!(number instanceof BigDecimal)) return number.toString().equals(text);
        // A decimal keeps the zeros that it was read with, which must not decide.
        Number parsed = Numbers.of(text);
        return parsed != null && Numbers.compare(number, parsed) == 0;
    }
}
