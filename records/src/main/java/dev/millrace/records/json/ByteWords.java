package dev.millrace.records.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The scanner's inner loops, eight bytes at a time. */
final class ByteWords {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private ByteWords() {}

    /** The index of the first quote, backslash, control character or byte beyond ASCII; else {@code to}. */
    static int plainTextEnd(byte[] bytes, int from, int to) {
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long word = word(bytes, i);
            // A subtraction sets the high bit of the first byte that is too small. It may spoil only later bytes.
            long stops = (word | (word - ' ' * ONES) | ((word ^ '"' * ONES) - ONES) | ((word ^ '\\' * ONES) - ONES))
                    & HIGH_BITS;
            if (stops != 0) return i + (Long.numberOfTrailingZeros(stops) >>> 3);
        }
        while (i < to && bytes[i] >= ' ' && bytes[i] != '"' && bytes[i] != '\\') i++;
        return i;
    }

    /** Whether the expected bytes stand at this index. There must be room for them. */
    static boolean matches(byte[] bytes, int at, byte[] expected) {
        int last = expected.length - Long.BYTES;
        if (last < 0) {
            int difference = 0;
            for (int i = 0; i < expected.length; i++) difference |= bytes[at + i] ^ expected[i];
            return difference == 0;
        }
        for (int i = 0; i < last; i += Long.BYTES) {
            if (word(bytes, at + i) != word(expected, i)) return false;
        }
        return word(bytes, at + last) == word(expected, last);
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }
}
