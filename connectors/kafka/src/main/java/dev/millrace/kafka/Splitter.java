package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Cuts a stream at a demarcator, holding little more than one part in memory. */
final class Splitter {
    private static final int FIRST_BUFFER = 16 << 10;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final InputStream in;
    private final byte[] demarcator;
    private final int maxPart;
    private byte[] buffer = new byte[FIRST_BUFFER];
    private int start;
    private int partEnd;
    private int nextStart;
    private int end;
    private long parts;

    Splitter(InputStream in, byte[] demarcator, int maxPart) {
        this.in = in;
        this.demarcator = demarcator;
        this.maxPart = maxPart;
    }

    static BadDataException tooLarge(long number, int limit) {
        return new BadDataException(
                "message %d is larger than the \"Max Request Size\" of %s. Split it, or raise that and the topic's max.message.bytes."
                        .formatted(number, new DataSize(limit)));
    }

    /** Moves to the next part that is not empty. Returns false at the end. */
    boolean advance() throws IOException {
        start = nextStart;
        int searched = 0;
        while (true) {
            int found = find(start + searched);
            if (found == start) {
                start += demarcator.length;
            } else if (found >= 0) {
                return cut(found, found + demarcator.length);
            } else {
                searched = Math.max(0, end - start - demarcator.length + 1);
                if (searched > maxPart) throw tooLarge(parts + 1, maxPart);
                if (!fill()) return cut(end, end);
            }
        }
    }

    int length() {
        return partEnd - start;
    }

    byte[] part() {
        return Arrays.copyOfRange(buffer, start, partEnd);
    }

    private int find(int from) {
        for (int i = findFirstByte(from); i <= end - demarcator.length; i = findFirstByte(i + 1)) {
            if (Arrays.equals(buffer, i, i + demarcator.length, demarcator, 0, demarcator.length)) return i;
        }
        return -1;
    }

    /** Looks at eight bytes at a time. Gives the end if there is none. */
    private int findFirstByte(int from) {
        long pattern = (demarcator[0] & 0xFF) * ONES;
        int i = from;
        for (; i <= end - Long.BYTES; i += Long.BYTES) {
            long differences = (long) WORDS.get(buffer, i) ^ pattern;
            // The lowest bit that this leaves is in the first byte that is zero.
            long zeros = (differences - ONES) & ~differences & HIGH_BITS;
            if (zeros != 0) return i + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
        }
        while (i < end && buffer[i] != demarcator[0]) i++;
        return i;
    }

    private boolean cut(int at, int next) {
        partEnd = at;
        nextStart = next;
        parts++;
        return length() > 0;
    }

    private boolean fill() throws IOException {
        if (end == buffer.length) {
            int held = end - start;
            System.arraycopy(buffer, start, buffer, 0, held);
            if (held > buffer.length / 2) buffer = Arrays.copyOf(buffer, buffer.length + buffer.length / 2);
            start = 0;
            end = held;
        }
        int count = in.read(buffer, end, buffer.length - end);
        if (count > 0) end += count;
        return count >= 0;
    }
}
