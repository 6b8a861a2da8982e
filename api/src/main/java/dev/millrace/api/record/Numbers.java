package dev.millrace.api.record;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Conversions between numbers, and from text. Each gives null where the value is not one of the type. */
final class Numbers {
    /** Bounds digits and exponent, since arithmetic on {@code 1e999999999} would not end. */
    private static final int MAX_DIGITS = 1000;

    private static final int SAFE_LONG_DIGITS = 18;
    private static final double LEAST_PLAIN = 1e-20;
    private static final double LEAST_SCIENTIFIC = 1e21;

    private Numbers() {}

    static @Nullable Object convert(Object value, Type.Simple type) {
        if (type == Type.Simple.DOUBLE || type == Type.Simple.FLOAT) return floating(value, type == Type.Simple.FLOAT);
        if (value instanceof Integer || value instanceof Long) return whole(((Number) value).longValue(), type);
        if (value instanceof String text && isShortInteger(text)) return whole(Long.parseLong(text), type);
        BigDecimal decimal = decimal(value);
        if (decimal == null || decimal.stripTrailingZeros().scale() > 0) return null;
        BigInteger integer = decimal.toBigInteger();
        if (integer.bitLength() < Long.SIZE) return whole(integer.longValue(), type);
        return type == Type.Simple.BIGINT ? integer : null;
    }

    /** A float or a double counts as the shortest decimal that names it: 0.1, not 0.1000000000000000055. */
    static @Nullable BigDecimal decimal(Object value) {
        return switch (value) {
            case BigDecimal decimal -> decimal;
            case BigInteger integer -> new BigDecimal(integer);
            case Double number -> parse(text(number));
            case Float number -> parse(text(number));
            case Number number -> BigDecimal.valueOf(number.longValue());
            case String text -> parse(text.strip());
            default -> null;
        };
    }

    /** The shortest text of a float or a double, with an exponent only if it is very large or small. */
    static String text(Number floating) {
        String text = floating.toString();
        double size = Math.abs(floating.doubleValue());
        if (text.indexOf('E') < 0 || size < LEAST_PLAIN || size >= LEAST_SCIENTIFIC) return text;
        BigDecimal decimal = new BigDecimal(text).stripTrailingZeros();
        return decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
    }

    private static @Nullable Object whole(long value, Type.Simple type) {
        if (type == Type.Simple.LONG) return value;
        if (type == Type.Simple.BIGINT) return BigInteger.valueOf(value);
        return (int) value == value ? Integer.valueOf((int) value) : null;
    }

    private static @Nullable Object floating(Object value, boolean single) {
        if (!(value instanceof Number) && !(value instanceof String)) return null;
        String text = value.toString().strip();
        boolean special = text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
        if (!special && !isNumeric(text)) return null;
        Number number = single ? (Number) Float.valueOf(text) : (Number) Double.valueOf(text);
        return special || Double.isFinite(number.doubleValue()) ? number : null;
    }

    private static @Nullable BigDecimal parse(String text) {
        if (!isNumeric(text)) return null;
        try {
            var decimal = new BigDecimal(text);
            return Math.abs((long) decimal.scale()) <= MAX_DIGITS ? decimal : null;
        } catch (NumberFormatException exponentOverflow) {
            return null;
        }
    }

    private static boolean isShortInteger(String text) {
        int start = afterSign(text, 0);
        return start < text.length() && text.length() <= SAFE_LONG_DIGITS && afterDigits(text, start) == text.length();
    }

    /** The JDK's parsers also take {@code 1d}, hexadecimal and the digits of other scripts. */
    private static boolean isNumeric(String text) {
        int start = afterSign(text, 0);
        int at = afterDigits(text, start);
        int digits = at - start;
        if (at < text.length() && text.charAt(at) == '.') {
            at = afterDigits(text, at + 1);
            digits = at - start - 1;
        }
        if (at < text.length() && (text.charAt(at) == 'e' || text.charAt(at) == 'E')) {
            int exponent = afterSign(text, at + 1);
            at = afterDigits(text, exponent);
            if (at == exponent) return false;
        }
        return digits > 0 && digits <= MAX_DIGITS && at == text.length();
    }

    private static int afterSign(String text, int at) {
        return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
    }

    private static int afterDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') at++;
        return at;
    }
}
