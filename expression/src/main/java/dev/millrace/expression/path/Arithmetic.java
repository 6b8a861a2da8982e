package dev.millrace.expression.path;

import dev.millrace.api.BadDataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;

/** The math functions. Whole numbers never overflow, and decimals are never turned into doubles. */
enum Arithmetic {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE;

    static Term toNumber(Call call) {
        Term subject = call.term(0);
        return (root, here) -> {
            Object value = subject.first(root, here);
            return Place.computed(call.name(), value == null ? null : operand(call, value));
        };
    }

    /** Selects nothing if either operand is null. */
    Term of(Call call) {
        Term left = prepared(call, 0);
        Term right = prepared(call, 1);
        return (root, here) -> {
            Object a = left.first(root, here);
            Object b = right.first(root, here);
            if (a == null || b == null) return List.of();
            return Place.computed(call.name(), apply(operand(call, a), operand(call, b)));
        };
    }

    private static Term prepared(Call call, int index) {
        if (!(call.term(index) instanceof Term.Literal literal)) return call.term(index);
        Number number = Numbers.of(literal.value());
        if (number == null) throw call.errorIn(index, "this is not a number", "Write digits, as in 12 or '1.5'.");
        return new Term.Literal(number);
    }

    private static Number operand(Call call, Object value) {
        Number number = Numbers.of(value);
        if (number == null) throw call.refuse(value, "a number");
        if (number instanceof BigDecimal decimal && Math.abs((long) decimal.scale()) > Numbers.MAX_DIGITS) {
            throw new BadDataException(
                    call.name() + " was given a number with an exponent beyond " + Numbers.MAX_DIGITS + ".");
        }
        return number;
    }

    private Number apply(Number a, Number b) {
        if (this == DIVIDE && Numbers.compare(b, 0) == 0) {
            throw new BadDataException("divide was asked to divide " + a + " by zero. Filter it out with [. != 0].");
        }
        if (Numbers.isWhole(a) && Numbers.isWhole(b)) return Numbers.whole(applyWhole(big(a), big(b)));
        if (Numbers.needDoubles(a, b)) return applyDoubles(Numbers.asDouble(a), Numbers.asDouble(b));
        return applyDecimals(Numbers.decimal(a), Numbers.decimal(b));
    }

    private static BigInteger big(Number whole) {
        return whole instanceof BigInteger big ? big : BigInteger.valueOf(whole.longValue());
    }

    private BigInteger applyWhole(BigInteger a, BigInteger b) {
        return switch (this) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divide(b);
        };
    }

    private double applyDoubles(double a, double b) {
        return switch (this) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
        };
    }

    private BigDecimal applyDecimals(BigDecimal a, BigDecimal b) {
        return switch (this) {
            case ADD -> a.add(b);
            case SUBTRACT -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divide(b, new MathContext(Math.max(MathContext.DECIMAL128.getPrecision(), a.precision())));
        };
    }
}
