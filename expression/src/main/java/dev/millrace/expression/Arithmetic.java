package dev.millrace.expression;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The five operators, over the numbers that {@link Numbers} describes. Whole numbers give whole numbers. */
enum Arithmetic {
    PLUS,
    MINUS,
    MULTIPLY,
    DIVIDE,
    MOD;

    Number apply(Number left, Number right) {
        boolean byZero = (this == DIVIDE || this == MOD) && Numbers.compare(right, 0L) == 0;
        if (Numbers.isWhole(left) && Numbers.isWhole(right)) {
            if (byZero) throw new ArithmeticException("division by zero");
            if (left instanceof Long a && right instanceof Long b && cannotOverflow(a, b))
                return apply(a.longValue(), b.longValue());
            return Numbers.whole(apply(
                    Numbers.exact(left).toBigInteger(), Numbers.exact(right).toBigInteger()));
        }
        if (byZero || left instanceof Double || right instanceof Double) {
            return apply(left.doubleValue(), right.doubleValue());
        }
        return applyExactly(Numbers.exact(left), Numbers.exact(right));
    }

    private boolean cannotOverflow(long a, long b) {
        return (this == MULTIPLY ? bits(a) + bits(b) : Math.max(bits(a), bits(b))) < Long.SIZE - 1;
    }

    private static int bits(long value) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.abs(value));
    }

    private long apply(long a, long b) {
        return switch (this) {
            case PLUS -> a + b;
            case MINUS -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case MOD -> a % b;
        };
    }

    private BigInteger apply(BigInteger a, BigInteger b) {
        return switch (this) {
            case PLUS -> a.add(b);
            case MINUS -> a.subtract(b);
            case MULTIPLY -> a.multiply(b);
            case DIVIDE -> a.divide(b);
            case MOD -> a.remainder(b);
        };
    }

    private double apply(double a, double b) {
        return switch (this) {
            case PLUS -> a + b;
            case MINUS -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case MOD -> a % b;
        };
    }

    private Number applyExactly(BigDecimal a, BigDecimal b) {
        BigDecimal result = Numbers.decimal(
                switch (this) {
                    case PLUS -> a.add(b, Numbers.PRECISION);
                    case MINUS -> a.subtract(b, Numbers.PRECISION);
                    case MULTIPLY -> a.multiply(b, Numbers.PRECISION);
                    case DIVIDE -> a.divide(b, Numbers.PRECISION);
                    case MOD -> a.remainder(b);
                });
        boolean endless = this == DIVIDE && result.multiply(b).compareTo(a) != 0;
        // A quotient with no end is approximate anyway, unless a double could not even hold the dividend.
        return endless && Numbers.fitsDouble(a) ? (Number) apply(a.doubleValue(), b.doubleValue()) : result;
    }
}
