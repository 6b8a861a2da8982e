package dev.millrace.records.csv;

import static dev.millrace.records.PackedRecord.UNPACKED;

import dev.millrace.api.record.Type;
import dev.millrace.records.PackedRecord;
import java.util.Arrays;

/**
 * Reads the usual spellings of numbers and booleans straight from bytes, as the bits of a {@link PackedRecord}. Any
 * other is left unpacked, for {@link Values#convert} to read or refuse.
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

    private Literals() {}

    /** The bytes are not empty. */
    static long read(Type type, byte[] bytes, int from, int to) {
        if (type == Type.Simple.DOUBLE) return fraction(bytes, from, to);
        if (type == Type.Simple.BOOLEAN) return flag(bytes, from, to);
        if (type != Type.Simple.LONG && type != Type.Simple.INT) return UNPACKED;
        long value = whole(bytes, from, to);
        return type == Type.Simple.LONG || value == (int) value ? value : UNPACKED;
    }

    private static long whole(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        if (start == to || to - start > SAFE_LONG_DIGITS) return UNPACKED;
        long value = 0;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) return UNPACKED;
            value = value * 10 + digit;
        }
        return start == from ? value : -value;
    }

    private static long fraction(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = -1;
        long digits = 0;
        for (int at = start; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
            else if (bytes[at] == '.' && point < 0) point = at;
            else return UNPACKED;
        }
        int count = to - start - (point < 0 ? 0 : 1);
        if (count == 0 || count > SAFE_DOUBLE_DIGITS) return UNPACKED;
        double value = digits / POWERS[point < 0 ? 0 : to - point - 1];
        return Double.doubleToRawLongBits(start == from ? value : -value);
    }

    private static long flag(byte[] bytes, int from, int to) {
        if (Arrays.equals(bytes, from, to, FALSE, 0, FALSE.length)) return 0;
        return Arrays.equals(bytes, from, to, TRUE, 0, TRUE.length) ? 1 : UNPACKED;
    }
}
