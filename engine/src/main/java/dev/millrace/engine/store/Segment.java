package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A file of pages or of one large content, written once. It is deleted when its last user lets go. */
final class Segment {
    /** "MRSG", then the format's version. */
    private static final long MAGIC = 0x4D525347_00000001L;

    static final int HEADER = Long.BYTES;

    private final long id;
    private final Path path;
    private long size;
    private volatile boolean synced = true;

    Segment(long id, Path path) {
        this.id = id;
        this.path = path;
    }

    long id() {
        return id;
    }

    Path path() {
        return path;
    }

    /** The bytes written so far; known only to the writer. */
    long size() {
        return size;
    }

    void create() throws IOException {
        Files.write(path, ByteBuffer.allocate(HEADER).putLong(MAGIC).array(), StandardOpenOption.CREATE_NEW);
        size = HEADER;
    }

    // Each access opens the file anew: an interrupt closes a channel for all its users, and thousands of segments
    // may be open for writing at once.
    void append(Bytes bytes) throws IOException {
        synced = false;
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.APPEND)) {
            Chunks.write(out, bytes);
        }
        size += bytes.length();
    }

    long appendFrame(Bytes body) throws IOException {
        long offset = size;
        append(Bytes.of(Frames.header(body).array()));
        append(body);
        return offset;
    }

    /** Reads up to {@code length} bytes: fewer only at the end of the file. */
    Bytes read(long offset, int length) throws IOException {
        var buffer = new byte[length];
        try (InputStream in = openAt(offset)) {
            return new Bytes(buffer, 0, Chunks.read(in, buffer, 0, length));
        }
    }

    Bytes readFrame(long offset, int length) throws IOException {
        Bytes body = Frames.read(read(offset, Frames.HEADER + length), 0);
        if (body == null) throw DataFolderException.damaged(path, "the page at byte " + offset + " fails its checksum");
        return body;
    }

    InputStream openAt(long offset) throws IOException {
        return Channels.newInputStream(FileChannel.open(path).position(offset));
    }

    /** Returns whether there was anything to sync. */
    boolean sync() throws IOException {
        if (synced) return false;
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
        return true;
    }

    /** Its bytes and its name are on disk. */
    void markSynced() {
        synced = true;
    }
}
