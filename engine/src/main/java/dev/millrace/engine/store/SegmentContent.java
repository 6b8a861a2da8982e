package dev.millrace.engine.store;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.setting.DataSize;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Content in a segment, or a slice of it. Reading all of it checks its checksum. */
final class SegmentContent implements Content {
    private static final int BLOCK = 256 << 10;
    private static final int MAX_ARRAY = Integer.MAX_VALUE - 16;

    /** Splits read neighbouring slices one after another, which this turns into one read per block. */
    private static final ThreadLocal<@Nullable Block> LAST_BLOCK = new ThreadLocal<>();

    private record Block(Segment segment, long offset, Bytes bytes) {}

    private final Segment segment;
    private final long offset;
    private final long length;
    private final boolean whole;
    private final int checksum;

    private SegmentContent(Segment segment, long offset, long length, boolean whole, int checksum) {
        this.segment = segment;
        this.offset = offset;
        this.length = length;
        this.whole = whole;
        this.checksum = checksum;
    }

    static SegmentContent whole(Segment segment, long length, int checksum) {
        return new SegmentContent(segment, Segment.HEADER, length, true, checksum);
    }

    Segment segment() {
        return segment;
    }

    boolean isWhole() {
        return whole;
    }

    int checksum() {
        return checksum;
    }

    @Override
    public long size() {
        return length;
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public InputStream open() throws IOException {
        if (isSmallSlice()) return bytes().open();
        return new BufferedInputStream(new Checked(segment.openAt(offset)), 64 << 10);
    }

    @Override
    public Bytes bytes() throws IOException {
        if (isSmallSlice()) return fromBlock();
        if (length > Math.min(MAX_ARRAY, Runtime.getRuntime().maxMemory() / 3)) {
            throw new BadDataException("The content, " + new DataSize(length) + ", is too large for a step that needs"
                    + " all of it in memory. Split it first, or give Millrace a larger heap.");
        }
        var all = new byte[(int) length];
        try (InputStream in = new Checked(segment.openAt(offset))) {
            Chunks.read(in, all, 0, all.length);
        }
        return Bytes.of(all);
    }

    @Override
    public Content slice(long from, long count) {
        Objects.checkFromIndexSize(from, count, length);
        return count == length ? this : new SegmentContent(segment, offset + from, count, false, 0);
    }

    private boolean isSmallSlice() {
        return !whole && length <= BLOCK / 4;
    }

    private Bytes fromBlock() throws IOException {
        Block block = LAST_BLOCK.get();
        if (block == null
                || block.segment() != segment
                || offset < block.offset()
                || offset + length > block.offset() + block.bytes().length()) {
            block = new Block(segment, offset, segment.read(offset, BLOCK));
            if (block.bytes().length() < length) throw cutShort();
            LAST_BLOCK.set(block);
        }
        return Bytes.of(block.bytes().slice(offset - block.offset(), length).toArray());
    }

    private DataFolderException cutShort() {
        return DataFolderException.damaged(segment.path(), "it ends before byte " + (offset + length));
    }

    private final class Checked extends InputStream {
        private final InputStream file;
        private final CRC32C crc = new CRC32C();
        private long left = length;

        Checked(InputStream file) {
            this.file = file;
        }

        @Override
        public int read() throws IOException {
            var one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] target, int from, int wanted) throws IOException {
            if (wanted == 0) return 0;
            if (left == 0) return -1;
            int count = Chunks.read(file, target, from, (int) Math.min(wanted, left));
            if (count == 0) throw cutShort();
            left -= count;
            if (whole) {
                crc.update(target, from, count);
                if (left == 0 && (int) crc.getValue() != checksum) {
                    throw DataFolderException.damaged(segment.path(), "its content fails its checksum");
                }
            }
            return count;
        }

        @Override
        public int available() {
            return (int) Math.min(left, Integer.MAX_VALUE);
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
