package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Collects content in an array, which becomes the buffer of a segment once it may not grow. */
final class SpillingWriter extends ContentWriter {
    private static final int FIRST_CAPACITY = 256;
    private static final int LEAST_BUFFER = 16 << 10;
    private static final int FULL_BUFFER = 256 << 10;
    private static final int MAX_ON_HEAP = 64 << 20;

    private final Scratch scratch;
    private final LongPredicate mayGrow;
    private final CRC32C checksum = new CRC32C();
    private byte[] buffer;
    private int length;
    private @Nullable Segment segment;
    private long spilled;

    SpillingWriter(Scratch scratch, long expectedSize, LongPredicate mayGrow) {
        this.scratch = scratch;
        this.mayGrow = mayGrow;
        boolean fits = expectedSize > 0 && expectedSize < MAX_ON_HEAP && mayGrow.test(expectedSize);
        // One byte more lets readFrom see the end of the stream without growing.
        this.buffer = new byte[fits ? (int) expectedSize + 1 : FIRST_CAPACITY];
    }

    @Override
    public void write(int value) {
        if (length == buffer.length) makeRoom(1);
        buffer[length++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int count) {
        for (int done = 0; done < count; ) {
            if (buffer.length - length < count - done) makeRoom(count - done);
            int part = Math.min(count - done, buffer.length - length);
            System.arraycopy(bytes, offset + done, buffer, length, part);
            length += part;
            done += part;
        }
    }

    @Override
    public void readFrom(InputStream in) throws IOException {
        while (true) {
            if (length == buffer.length) makeRoom(1);
            int count = in.read(buffer, length, Math.min(Chunks.SIZE, buffer.length - length));
            if (count < 0) return;
            length += count;
        }
    }

    @Override
    public long size() {
        return spilled + length;
    }

    @Override
    public Content finish() {
        if (segment != null) return finishInSegment();
        // Budgets count the length, so much slack must not stay pinned behind it.
        return length < buffer.length / 2 ? Bytes.of(Arrays.copyOf(buffer, length)) : new Bytes(buffer, 0, length);
    }

    SegmentContent finishInSegment() {
        return SegmentContent.whole(spill(), spilled, (int) checksum.getValue());
    }

    private void makeRoom(int wanted) {
        long capacity = Math.max(2L * buffer.length, (long) length + wanted);
        boolean grows = segment == null
                && capacity <= MAX_ON_HEAP
                && (capacity <= LEAST_BUFFER || mayGrow.test(capacity - buffer.length));
        if (grows) {
            buffer = Arrays.copyOf(buffer, (int) capacity);
            return;
        }
        spill();
        // Thousands of outputs may be open at once, so even a buffer needs the budget's leave.
        if (buffer.length > FULL_BUFFER || (buffer.length < FULL_BUFFER && mayGrow.test(FULL_BUFFER))) {
            buffer = new byte[FULL_BUFFER];
        } else if (buffer.length < LEAST_BUFFER) {
            buffer = new byte[LEAST_BUFFER];
        }
    }

    private Segment spill() {
        try {
            if (segment == null) segment = scratch.newSegment();
            segment.append(new Bytes(buffer, 0, length));
        } catch (IOException e) {
            throw scratch.outage(e);
        }
        checksum.update(buffer, 0, length);
        spilled += length;
        length = 0;
        return segment;
    }
}
