package dev.millrace.engine.store;

import dev.millrace.api.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * One journal file: a header, a checkpoint, then pages and commits. The header says how much is known to be on disk.
 * A bad frame beyond that is a torn tail, which nobody was told about; one before it is damage.
 */
final class Journal implements Closeable {
    static final int PAGE = 1;
    private static final int COMMIT = 2;

    private static final int MAGIC = 0x4D524A4C; // "MRJL"
    private static final int VERSION = 1;

    /** Magic, version, synced length and a checksum: within one sector, so it is written whole or not at all. */
    private static final int HEADER = 20;

    private final Segment file;
    private final FileChannel channel;
    private final long checkpointEnd;
    private final Lock syncing = new ReentrantLock();
    private volatile long end;
    private long synced;

    private Journal(Segment file, FileChannel channel, long end) {
        this.file = file;
        this.channel = channel;
        this.checkpointEnd = end;
        this.end = end;
        this.synced = end;
    }

    /** Starts a file with the checkpoint. It gets its name only once it is whole and on disk. */
    static Journal create(Segments segments, List<Change> checkpoint) throws IOException {
        Segment file = segments.name(Segments.JOURNAL);
        Path unfinished = Path.of(file.path() + ".new");
        try (FileChannel out = FileChannel.open(unfinished, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            Frames.write(out.position(HEADER), encode(checkpoint));
            long end = out.position();
            out.write(header(end), 0);
            out.force(false);
            Files.move(unfinished, file.path(), StandardCopyOption.ATOMIC_MOVE);
            segments.syncFolder();
            return new Journal(file, FileChannel.open(file.path(), StandardOpenOption.WRITE), end);
        } catch (IOException e) {
            segments.release(file.id());
            Files.deleteIfExists(unfinished);
            throw e;
        }
    }

    /** Replays a file's commits, drops a torn tail, and goes on writing to it. */
    static Journal recover(Segment file, Consumer<Change> replay) throws IOException {
        Bytes all = file.read(0, Math.toIntExact(Files.size(file.path())));
        long promised = syncedLength(file.path(), all);
        int offset = HEADER;
        for (Bytes body = Frames.read(all, offset); body != null; body = Frames.read(all, offset)) {
            var in = new Decoder(body);
            if (in.tag() == COMMIT) {
                while (in.hasMore()) replay.accept(Change.read(in));
            }
            offset += Frames.HEADER + body.length();
        }
        if (offset < promised) {
            throw DataFolderException.damaged(
                    file.path(), "it cannot be read from byte " + offset + ", but " + promised + " had been synced");
        }
        var channel = FileChannel.open(file.path(), StandardOpenOption.WRITE);
        // What was replayed may still be only in the page cache, and segments are about to be deleted on its word.
        channel.truncate(offset).force(false);
        return new Journal(file, channel, offset);
    }

    long id() {
        return file.id();
    }

    long end() {
        return end;
    }

    /** The bytes written since this file was opened. */
    long growth() {
        return end - checkpointEnd;
    }

    /** Appends a frame and returns its offset. One thread at a time. */
    long append(Bytes body) throws IOException {
        long offset = end;
        Frames.write(channel.position(offset), body);
        end = channel.position();
        return offset;
    }

    void append(List<Change> commit) throws IOException {
        append(encode(commit));
    }

    /** Gives back the space of a commit that could not be written whole. */
    void cutBack(long length) throws IOException {
        syncing.lock();
        try {
            if (synced > length) channel.write(header(length), 0);
            synced = Math.min(synced, length);
            end = length;
            channel.truncate(length);
        } finally {
            syncing.unlock();
        }
    }

    /** Returns once this much is on disk. Those who wait meanwhile share the next sync. */
    void sync(long length) throws IOException {
        syncing.lock();
        try {
            if (synced >= length) return;
            long target = end;
            channel.force(false);
            synced = target;
            // Reaches the disk with the next sync. Until then the header understates, which is safe.
            channel.write(header(target), 0);
        } finally {
            syncing.unlock();
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private static Bytes encode(List<Change> changes) {
        var out = new Encoder(256).tag(COMMIT);
        changes.forEach(change -> change.write(out));
        return out.written();
    }

    private static ByteBuffer header(long syncedLength) {
        var header = ByteBuffer.allocate(HEADER).putInt(MAGIC).putInt(VERSION).putLong(syncedLength);
        return header.putInt(Frames.checksum(new Bytes(header.array(), 0, header.position())))
                .flip();
    }

    private static long syncedLength(Path path, Bytes file) {
        var found = ByteBuffer.wrap(file.array(), 0, Math.min(HEADER, file.length()));
        if (found.limit() < HEADER || !found.equals(header(found.getLong(8)))) {
            throw DataFolderException.damaged(path, "its header is not that of a version " + VERSION + " journal");
        }
        return found.getLong(8);
    }
}
