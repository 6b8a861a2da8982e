package dev.millrace.processors.content;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * Reads the members of a gzip file (RFC 1952) with the JDK's inflater. The JDK's own reader takes a damaged second
 * member for the end of the file, and that of Commons Compress is slower to load and to run.
 */
final class GzipMembers extends InputStream {
    private static final int MAGIC_AND_METHOD = 0x088B1F;
    private static final int HAS_HEADER_CRC = 2;
    private static final int HAS_EXTRA = 4;
    private static final int HAS_NAME = 8;
    private static final int HAS_COMMENT = 16;
    private static final int RESERVED_FLAGS = 0xE0;
    private static final int TIME_AND_SYSTEM_BYTES = 6;

    private final InputStream in;
    private final byte[] buffer;
    private final Inflater inflater = new Inflater(true);
    private final CRC32 crc = new CRC32();
    private int at;
    private int limit;
    private int members;
    private boolean inMember;

    GzipMembers(InputStream in, int bufferSize) {
        this.in = in;
        this.buffer = new byte[bufferSize];
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (length == 0) return 0;
        while (inMember || hasMore()) {
            if (!inMember) readHeader();
            int count = inflate(target, offset, length);
            crc.update(target, offset, count);
            if (inflater.finished()) readTrailer();
            if (count > 0) return count;
        }
        return -1;
    }

    private int inflate(byte[] target, int offset, int length) throws IOException {
        if (inflater.needsInput()) {
            if (!hasMore()) throw new EOFException();
            inflater.setInput(buffer, at, limit - at);
            at = limit;
        }
        try {
            return inflater.inflate(target, offset, length);
        } catch (DataFormatException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void readHeader() throws IOException {
        if (number(3) != MAGIC_AND_METHOD) {
            throw new ZipException(members == 0 ? "it does not start as gzip does" : "other bytes follow its end");
        }
        int flags = number(1);
        if ((flags & RESERVED_FLAGS) != 0) throw new ZipException("its header is damaged");
        pass(TIME_AND_SYSTEM_BYTES);
        if ((flags & HAS_EXTRA) != 0) pass(number(2));
        if ((flags & HAS_NAME) != 0) passText();
        if ((flags & HAS_COMMENT) != 0) passText();
        if ((flags & HAS_HEADER_CRC) != 0) pass(2);
        members++;
        inMember = true;
    }

    private void readTrailer() throws IOException {
        at = limit - inflater.getRemaining();
        if (number(4) != (int) crc.getValue() || number(4) != (int) inflater.getBytesWritten()) {
            throw new ZipException("it fails its checksum");
        }
        inflater.reset();
        crc.reset();
        inMember = false;
    }

    private void pass(int bytes) throws IOException {
        for (int i = 0; i < bytes; i++) number(1);
    }

    private void passText() throws IOException {
        while (number(1) != 0) {
            // It ends with a zero.
        }
    }

    /** Reads a little-endian number. */
    private int number(int bytes) throws IOException {
        int value = 0;
        for (int i = 0; i < bytes; i++) {
            if (!hasMore()) throw new EOFException();
            value |= (buffer[at++] & 0xFF) << (Byte.SIZE * i);
        }
        return value;
    }

    private boolean hasMore() throws IOException {
        if (at == limit) {
            at = 0;
            limit = in.readNBytes(buffer, 0, buffer.length);
        }
        return at < limit;
    }

    @Override
    public void close() {
        inflater.end();
    }
}
