package dev.millrace.records.csv;

import dev.millrace.api.record.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual spellings of numbers and booleans straight from bytes. Each method gives null for any other, which
 * {@link Values#convert} then reads or refuses.
 */
final class Literals {
    private static final int SAFE_LONG_DIGITS = 18;
    /** So many digits, and each of these powers, are exact in a double; so their quotient is correctly rounded. */
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
    private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};
    private static final long NONE = Long.MIN_VALUE;

    private Literals() {}

    /** The bytes are not empty. */
    static @Nullable Object read(Type.Simple type, byte[] bytes, int from, int to) {
        return switch (type) {
            case INT -> {
                long value = whole(bytes, from, to);
                yield value == (int) value ? Integer.valueOf((int) value) : null;
            }
            case LONG -> {
                long value = whole(bytes, from, to);
                yield value != NONE ? Long.valueOf(value) : null;
            }
            case DOUBLE -> fraction(bytes, from, to);
            case BOOLEAN -> flag(bytes, from, to);
            default -> null;
        };
    }

    private static long whole(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        if (start == to || to - start > SAFE_LONG_DIGITS) return NONE;
        long value = 0;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) return NONE;
            value = value * 10 + digit;
        }
        return start == from ? value : -value;
    }

    private static @Nullable Double fraction(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = -1;
        long digits = 0;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
            else if (bytes[at] == '.' && point < 0) point = at;
            else return null;
        }
        int count = to - start - (point < 0 ? 0 : 1);
        if (count == 0 || count > SAFE_DOUBLE_DIGITS) return null;
        double value = digits / POWERS[point < 0 ? 0 : to - point - 1];
        return start == from ? value : -value;
    }

    private static @Nullable Boolean flag(byte[] bytes, int from, int to) {
        if (Arrays.equals(bytes, from, to, FALSE, 0, FALSE.length)) return false;
        return Arrays.equals(bytes, from, to, TRUE, 0, TRUE.length) ? Boolean.TRUE : null;
    }
}
