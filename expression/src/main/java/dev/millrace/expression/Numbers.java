package dev.millrace.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The language's numbers. A whole number is a {@code Long}, or a {@code BigInteger} if it is too large for one. A decimal
 * is a {@code BigDecimal} while it is exact, and a {@code Double} from the first step that cannot be, such as a third or
 * a square root. So results print as in NiFi wherever NiFi's are right.
 */
final class Numbers {
    /** Bounds the digits of a decimal that is multiplied again and again, as a moving average is. */
    static final MathContext PRECISION = new MathContext(50);

    private static final int DIGITS_THAT_FIT_A_LONG = 18;

    private Numbers() {}

    /** Compiled when the first text turns up that is not a plain whole number. */
    private static final class Forms {
        static final Pattern WHOLE = Pattern.compile("[-+]?\\d++");
        static final Pattern DECIMAL =
                Pattern.compile("[-+]?(\\d++(\\.\\d*+(?=[eE])|\\.\\d++)?|\\.\\d++)([eE][-+]?\\d{1,9})?");
        static final Pattern HEX = Pattern.compile("([-+]?)0[xX](\\p{XDigit}++)");
        static final Pattern BINARY = Pattern.compile(
                "[-+]?(Infinity|NaN|0[xX](\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)[pP][-+]?\\d++)");
    }

    /** The number that the text spells, or null if it spells none. */
    static @Nullable Number parse(String spelling) {
        String text = spelling.trim();
        if (isShortWhole(text)) return Long.parseLong(text);
        if (Forms.DECIMAL.matcher(text).matches()) {
            checkDigits(text.length());
            return Forms.WHOLE.matcher(text).matches() ? whole(new BigInteger(text)) : decimal(new BigDecimal(text));
        }
        Matcher hex = Forms.HEX.matcher(text);
        if (hex.matches()) return parse(hex.group(1) + hex.group(2), 16);
        return Forms.BINARY.matcher(text).matches() ? Double.valueOf(text) : null;
    }

    static Number parse(String digits, int radix) {
        checkDigits(digits.length());
        return whole(new BigInteger(digits, radix));
    }

    static boolean isShortWhole(String text) {
        int first = text.startsWith("-") ? 1 : 0;
        if (text.length() == first || text.length() - first > DIGITS_THAT_FIT_A_LONG) return false;
        for (int i = first; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') return false;
        }
        return true;
    }

    /** A decimal prints as a Java double does, unless that would lose digits. */
    static String print(Number number) {
        if (!(number instanceof BigDecimal exact)) return number.toString();
        if (fitsDouble(exact)) return Double.toString(exact.doubleValue());
        BigDecimal shortest = exact.stripTrailingZeros();
        return shortest.setScale(Math.max(shortest.scale(), 1)).toPlainString();
    }

    static boolean fitsDouble(BigDecimal exact) {
        double nearest = exact.doubleValue();
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(exact) == 0;
    }

    static Number whole(BigInteger value) {
        if (value.bitLength() < Long.SIZE) return value.longValue();
        checkDigits(new BigDecimal(value).precision());
        return value;
    }

    static BigDecimal decimal(BigDecimal value) {
        if (value.signum() == 0) return BigDecimal.ZERO;
        checkDigits(Math.abs((long) value.precision() - value.scale()));
        return value;
    }

    private static void checkDigits(long digits) {
        if (digits > Limits.MAX_DIGITS) throw new ArithmeticException("a number has more than 1,000 digits");
    }

    static boolean isWhole(Number number) {
        return number instanceof Long || number instanceof BigInteger;
    }

    static boolean isNaN(Number number) {
        return number instanceof Double approximate && approximate.isNaN();
    }

    static BigDecimal exact(Number number) {
        if (number instanceof BigDecimal decimal) return decimal;
        if (number instanceof BigInteger whole) return new BigDecimal(whole);
        if (number instanceof Long whole) return BigDecimal.valueOf(whole);
        if (!Double.isFinite(number.doubleValue())) throw new ArithmeticException(number + " has no exact value");
        return BigDecimal.valueOf(number.doubleValue());
    }

    /** Drops any fraction. */
    static Number truncate(Number number) {
        return isWhole(number) ? number : whole(exact(number).toBigInteger());
    }

    static int compare(Number left, Number right) {
        if (left instanceof Long a && right instanceof Long b) return Long.compare(a, b);
        if (left instanceof Double || right instanceof Double) {
            // Adding zero turns -0.0 into 0.0.
            return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        }
        return exact(left).compareTo(exact(right));
    }
}
