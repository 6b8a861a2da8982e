package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The envelope of everything in the journal, in spill segments and in the provenance log: length, checksum, body. */
public final class Frames {
    public static final int HEADER = 8;

    private Frames() {}

    public static ByteBuffer header(Bytes... body) {
        int length = 0;
        for (Bytes part : body) length += part.length();
        return ByteBuffer.allocate(HEADER).putInt(length).putInt(checksum(body)).flip();
    }

    /** Writes a frame at the channel's position. */
    static void write(FileChannel channel, Bytes body) throws IOException {
        ByteBuffer[] parts = {header(body), ByteBuffer.wrap(body.array(), body.offset(), body.length())};
        while (parts[1].hasRemaining()) channel.write(parts);
    }

    /** The body of the frame at the offset, or null if it is cut short or fails its checksum. */
    public static @Nullable Bytes read(Bytes file, int offset) {
        if (file.length() - offset < HEADER) return null;
        var header = ByteBuffer.wrap(file.array(), file.offset() + offset, HEADER);
        int length = header.getInt();
        // No body is empty, so a stretch of zeros is not a frame.
        if (length <= 0 || length > file.length() - offset - HEADER) return null;
        Bytes body = file.slice(offset + (long) HEADER, length);
        return checksum(body) == header.getInt() ? body : null;
    }

    static int checksum(Bytes... parts) {
        var crc = new CRC32C();
        for (Bytes part : parts) crc.update(part.array(), part.offset(), part.length());
        return (int) crc.getValue();
    }
}
