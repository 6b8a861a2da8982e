package dev.millrace.processors.content;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Finds the lines of some content, of any length, without copying them. A line ends with LF, CR or CRLF. */
public final class Lines implements Closeable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final int BUFFER = 256 << 10;

    private final Content content;
    private final @Nullable InputStream stream;
    private final byte[] buffer;
    private int at;
    private int limit;
    /** The offset in the content of the buffer's first byte. */
    private long base;

    private long start;
    private long textEnd;
    private long end;

    public Lines(Content content) throws IOException {
        this.content = content;
        if (content.inMemory()) {
            Bytes bytes = content.bytes();
            stream = null;
            buffer = bytes.array();
            at = bytes.offset();
            limit = at + bytes.length();
            base = -at;
        } else {
            stream = content.open();
            buffer = new byte[(int) Math.clamp(content.size(), 1, BUFFER)];
        }
    }

    /** Moves to the next line, if there is one. */
    public boolean next() throws IOException {
        start = end;
        do {
            at = findBreak(buffer, at, limit);
        } while (at == limit && refill());
        textEnd = base + at;
        if (at < limit && buffer[at++] == '\r' && (at < limit || refill()) && buffer[at] == '\n') at++;
        end = base + at;
        return end > start;
    }

    public long start() {
        return start;
    }

    /** Where the line's text ends and its break, if any, begins. */
    long textEnd() {
        return textEnd;
    }

    public long end() {
        return end;
    }

    public long breakLength() {
        return end - textEnd;
    }

    /** The line with its break, valid until the next line is read. It is copied only if it spans two buffers. */
    public Bytes bytes() throws IOException {
        if (start < base) return content.slice(start, end - start).bytes();
        return new Bytes(buffer, (int) (start - base), (int) (end - start));
    }

    boolean isEmpty() {
        return textEnd == start;
    }

    private static int findBreak(byte[] bytes, int from, int to) {
        int i = from;
        while (i < to) {
            if (i <= to - Long.BYTES) {
                // Marks the first of eight bytes that is CR or below.
                long word = (long) WORDS.get(bytes, i);
                long low = (word - ONES * ('\r' + 1)) & ~word & (ONES << 7);
                if (low == 0) {
                    i += Long.BYTES;
                    continue;
                }
                i += Long.numberOfTrailingZeros(low) >>> 3;
            }
            if (bytes[i] == '\n' || bytes[i] == '\r') return i;
            i++;
        }
        return to;
    }

    private boolean refill() throws IOException {
        if (stream == null) return false;
        base += limit;
        at = 0;
        limit = stream.readNBytes(buffer, 0, buffer.length);
        return limit > 0;
    }

    @Override
    public void close() throws IOException {
        if (stream != null) stream.close();
    }
}
