package dev.millrace.expression.path;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.temporal.Temporal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and compares numbers of any class without losing a digit. */
final class Numbers {
    /** Bounds the work that text such as {@code 1e999999999} can ask for. */
    static final int MAX_DIGITS = 1000;

    private static final Pattern DECIMAL = Pattern.compile("[+-]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,4})?");
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private Numbers() {}

    /** The value as a number, or null if it is none. A date or time is its milliseconds since 1970. */
    static @Nullable Number of(@Nullable Object value) {
        return switch (value) {
            case Number number -> number;
            case String text -> parse(text);
            case Temporal time -> DateFunctions.millis(time);
            case null, default -> null;
        };
    }

    /** A long or a double where one holds the digits, as NiFi gives; a big number where it would not. */
    private static @Nullable Number parse(String text) {
        if (text.length() > MAX_DIGITS || !DECIMAL.matcher(text).matches()) return null;
        var exact = new BigDecimal(text);
        if (Math.abs(exact.scale()) > MAX_DIGITS) return null;
        if (exact.scale() == 0 && text.chars().noneMatch(c -> c == '.' || c == 'e' || c == 'E')) {
            return whole(exact.unscaledValue());
        }
        double near = exact.doubleValue();
        if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(exact) == 0) return near;
        return exact;
    }

    static Number whole(BigInteger value) {
        if (value.bitLength() < Long.SIZE) return value.longValue();
        return value;
    }

    static int compare(Number a, Number b) {
        if (isLong(a) && isLong(b)) return Long.compare(a.longValue(), b.longValue());
        if (needDoubles(a, b)) return Double.compare(asDouble(a) + 0.0, asDouble(b) + 0.0); // -0.0 is 0.0
        return decimal(a).compareTo(decimal(b));
    }

    static boolean isLong(Number number) {
        return number instanceof Long || number instanceof Integer;
    }

    static boolean isWhole(Number number) {
        return isLong(number) || number instanceof BigInteger;
    }

    /** Whether both numbers are exact as doubles, or one has no other form. */
    static boolean needDoubles(Number a, Number b) {
        return (fitsDouble(a) && fitsDouble(b)) || isSpecial(a) || isSpecial(b);
    }

    /** A float is taken as it prints: 0.1, not 0.10000000149. */
    static double asDouble(Number number) {
        return number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
    }

    static BigDecimal decimal(Number number) {
        return number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString());
    }

    private static boolean fitsDouble(Number number) {
        return isBinary(number)
                || (isLong(number) && number.longValue() >= -EXACT_IN_DOUBLE && number.longValue() <= EXACT_IN_DOUBLE);
    }

    private static boolean isSpecial(Number number) {
        return isBinary(number) && !Double.isFinite(number.doubleValue());
    }

    private static boolean isBinary(Number number) {
        return number instanceof Double || number instanceof Float;
    }
}
