package dev.millrace.hdfs;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/**
 * Reads Hadoop's framing of Snappy and LZ4: blocks, each its plain length and then chunks, each its packed length and its
 * bytes. Hadoop's own reader takes a file that is cut short for a whole one, and allocates whatever a damaged length says.
 */
final class BlockStream extends InputStream {
    /** Hadoop writes chunks of 256 KB unless it is told otherwise. */
    private static final int LARGEST_CHUNK = 32 << 20;

    private final DataInputStream in;
    private final Codec codec;
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private int leftInBlock;

    BlockStream(InputStream in, Codec codec) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.codec = codec;
    }

    @Override
    public int read() throws IOException {
        return fill() ? chunk.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0) return 0;
        if (!fill()) return -1;
        int count = Math.min(length, chunk.remaining());
        chunk.get(bytes, offset, count);
        return count;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private boolean fill() throws IOException {
        try {
            while (!chunk.hasRemaining()) {
                if (leftInBlock > 0) nextChunk();
                else if (isAtEnd()) return false;
                else leftInBlock = length(Integer.MAX_VALUE);
            }
            return true;
        } catch (EOFException e) {
            throw new IOException("It is cut short", e);
        } catch (LZ4Exception e) {
            throw new IOException("A chunk is damaged", e);
        }
    }

    private void nextChunk() throws IOException {
        var packed = new byte[length(LARGEST_CHUNK)];
        in.readFully(packed);
        int most = Math.min(leftInBlock, LARGEST_CHUNK);
        byte[] plain = chunk.capacity() >= most ? chunk.array() : new byte[most];
        int length;
        if (codec == Codec.LZ4) {
            length = LZ4Factory.safeInstance().safeDecompressor().decompress(packed, 0, packed.length, plain, 0, most);
        } else if (Integer.compareUnsigned(Snappy.uncompressedLength(packed), most) <= 0) {
            length = Snappy.uncompress(packed, 0, packed.length, plain, 0);
        } else {
            throw new IOException("A chunk is longer than its block");
        }
        chunk = ByteBuffer.wrap(plain, 0, length);
        leftInBlock -= length;
    }

    private int length(int most) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > most)
            throw new IOException("It is not in Hadoop's blocks, or has a chunk of over 32 MB");
        return length;
    }

    private boolean isAtEnd() throws IOException {
        in.mark(1);
        boolean isAtEnd = in.read() < 0;
        in.reset();
        return isAtEnd;
    }
}
