package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.setting.DataSize;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a stream at a demarcator, holding little more than one part in memory. */
final class Splitter {
    private static final int FIRST_BUFFER = 16 << 10;

    private final InputStream in;
    private final byte[] demarcator;
    private final int maxPart;
    private byte[] buffer = new byte[FIRST_BUFFER];
    private int start;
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

    /** The next part that is not empty, or null at the end. */
    byte @Nullable [] next() throws IOException {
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
                if (!fill()) return start == end ? null : cut(end, end);
            }
        }
    }

    private int find(int from) {
        byte first = demarcator[0];
        for (int i = from; i <= end - demarcator.length; i++) {
            if (buffer[i] == first && Arrays.equals(buffer, i, i + demarcator.length, demarcator, 0, demarcator.length))
                return i;
        }
        return -1;
    }

    private byte[] cut(int partEnd, int nextStart) {
        byte[] part = Arrays.copyOfRange(buffer, start, partEnd);
        start = nextStart;
        parts++;
        return part;
    }

    private boolean fill() throws IOException {
        if (end == buffer.length) {
            int held = end - start;
            buffer = Arrays.copyOfRange(buffer, start, start + Math.max(buffer.length, held + held / 2));
            start = 0;
            end = held;
        }
        int count = in.read(buffer, end, buffer.length - end);
        if (count > 0) end += count;
        return count >= 0;
    }
}
