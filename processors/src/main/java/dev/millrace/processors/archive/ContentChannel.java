package dev.millrace.processors.archive;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;

/** Reads content at any position, for a library that wants a file. */
final class ContentChannel implements SeekableByteChannel {
    private final Content content;
    private long position;
    private long allowance;

    /** @param allowance how many bytes may be read while the library builds its directory on the heap */
    ContentChannel(Content content, long allowance) {
        this.content = content;
        this.allowance = allowance;
    }

    void liftAllowance() {
        allowance = Long.MAX_VALUE;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        if (position >= size()) return -1;
        int count = (int) Math.min(target.remaining(), size() - position);
        allowance -= count;
        if (allowance < 0) throw Unpacking.tooManyMembers();
        Bytes bytes = content.slice(position, count).bytes();
        target.put(bytes.array(), bytes.offset(), count);
        position += count;
        return count;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public ContentChannel position(long newPosition) {
        position = newPosition;
        return this;
    }

    @Override
    public long size() {
        return content.size();
    }

    @Override
    public int write(ByteBuffer source) {
        throw new NonWritableChannelException();
    }

    @Override
    public ContentChannel truncate(long size) {
        throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
        return true;
    }

    @Override
    public void close() {
        // Each read stands alone, so nothing is open.
    }
}
