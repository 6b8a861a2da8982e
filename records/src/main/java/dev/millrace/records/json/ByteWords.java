package dev.millrace.records.json;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** The inner loops of scanning and printing, eight bytes at a time. */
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

    /** Whether UTF-8 has a quote, a backslash or a control character, or the "?" that the JDK puts for half a character. */
    static boolean mayNeedEscapes(byte[] bytes) {
        int i = 0;
        for (; i <= bytes.length - Long.BYTES; i += Long.BYTES) {
            long word = word(bytes, i);
            long stops = (word - ' ' * ONES)
                    | ((word ^ '"' * ONES) - ONES)
                    | ((word ^ '\\' * ONES) - ONES)
                    | ((word ^ '?' * ONES) - ONES);
            if ((stops & ~word & HIGH_BITS) != 0) return true;
        }
        for (; i < bytes.length; i++) {
            int unsigned = bytes[i] & 0xFF;
            if (unsigned < ' ' || unsigned == '"' || unsigned == '\\' || unsigned == '?') return true;
        }
        return false;
    }

    /** The index of the first byte that is no digit; else {@code to}. */
    static int digitsEnd(byte[] bytes, int from, int to) {
        int i = from;
        for (; i <= to - Long.BYTES; i += Long.BYTES) {
            long word = word(bytes, i);
            long stops = ((word - '0' * ONES) | (word + (0x7F - '9') * ONES)) & HIGH_BITS;
            if (stops != 0) return i + (Long.numberOfTrailingZeros(stops) >>> 3);
        }
        while (i < to && bytes[i] >= '0' && bytes[i] <= '9') i++;
        return i;
    }

    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }
}
