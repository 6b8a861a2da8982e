package dev.millrace.processors.json;

import dev.millrace.expression.json.JsonNumber;
import java.math.BigInteger;
import java.util.IdentityHashMap;

/**
 * The numbers of one document. Jolt's functions work on the JDK's classes, so a fraction becomes a double; one that comes
 * through untouched is known by its identity, and printed as it was written.
 */
final class JoltNumbers {
    private static final int DIGITS_THAT_FIT_A_LONG = 18;

    private final IdentityHashMap<Number, String> spellings = new IdentityHashMap<>(4);

    /** For a specification, which Jolt copies, so that identity does not last. */
    static Number exact(String text) {
        if (isWhole(text)) return whole(text);
        Double rounded = Double.valueOf(text);
        return rounded.toString().equals(text) ? rounded : new JsonNumber(text);
    }

    Number read(String text) {
        if (isWhole(text)) return whole(text);
        Double rounded = Double.valueOf(text);
        if (rounded.isInfinite()) return new JsonNumber(text);
        spellings.put(rounded, text);
        return rounded;
    }

    String print(Number number) {
        String written = number instanceof Double ? spellings.get(number) : null;
        return written != null ? written : number.toString();
    }

    private static boolean isWhole(String text) {
        return text.indexOf('.') < 0 && text.indexOf('e') < 0 && text.indexOf('E') < 0 && !text.equals("-0");
    }

    private static Number whole(String text) {
        if (text.length() > DIGITS_THAT_FIT_A_LONG) {
            var big = new BigInteger(text);
            if (big.bitLength() >= Long.SIZE) return big;
        }
        long value = Long.parseLong(text);
        if (value == (int) value) return (int) value;
        return value;
    }
}
