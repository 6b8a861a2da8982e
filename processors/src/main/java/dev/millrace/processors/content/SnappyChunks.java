package dev.millrace.processors.content;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyCodec;

/**
 * Reads snappy-java's stream: a header, then chunks that each start with their length. Input with no header is one
 * chunk. The library's own reader takes a cut in a length for the end, and allocates whatever size the data claims.
 */
final class SnappyChunks extends InputStream {
    private static final byte[] MAGIC = SnappyCodec.getMagicHeader();
    private static final int MAGIC_START = ByteBuffer.wrap(MAGIC).getInt();
    private static final int LARGEST_CHUNK = 64 << 20;

    private final InputStream in;
    private ByteBuffer plain = ByteBuffer.allocate(0);

    SnappyChunks(InputStream source) throws IOException {
        in = new BufferedInputStream(source);
        in.mark(MAGIC.length);
        boolean hasHeader = Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        in.reset();
        if (!hasHeader) expand(in.readNBytes(LARGEST_CHUNK));
    }

    @Override
    public int read() throws IOException {
        return fill() ? plain.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!fill()) return -1;
        int count = Math.min(length, plain.remaining());
        plain.get(target, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        while (!plain.hasRemaining()) {
            byte[] prefix = in.readNBytes(Integer.BYTES);
            if (prefix.length == 0) return false;
            if (prefix.length < Integer.BYTES) throw new EOFException();
            int length = ByteBuffer.wrap(prefix).getInt();
            if (length == MAGIC_START) {
                in.skipNBytes(SnappyCodec.headerSize() - Integer.BYTES);
                continue;
            }
            byte[] chunk = in.readNBytes(checked(length));
            if (chunk.length < length) throw new EOFException();
            expand(chunk);
        }
        return true;
    }

    private void expand(byte[] chunk) throws IOException {
        checked(Snappy.uncompressedLength(chunk));
        plain = ByteBuffer.wrap(Snappy.uncompress(chunk));
    }

    private static int checked(int length) throws IOException {
        if (length < 0 || length > LARGEST_CHUNK) throw new IOException("a chunk claims more than 64 MB");
        return length;
    }
}
