package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import dev.millrace.engine.store.Frames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One file of the log with its blocks. Full blocks are appended to an index file beside it, which is only a cache: what
 * is missing from it, damaged or of another version is worked out again.
 */
final class IndexedFile {
    /** "MRPX", then the format's version. */
    private static final long MAGIC = 0x4D525058_00000001L;

    private static final int BLOCK_BYTES = 128 << 10;

    private final Path events;
    private final Path index;
    private final long number;
    private final List<Block> sealed = new ArrayList<>();
    private @Nullable Block tail;
    private @Nullable Event damage;
    private long indexLength;
    private long seenLength = -1;
    private boolean finished;

    IndexedFile(Path events) throws IOException {
        this.events = events;
        this.index = ProvenanceLog.indexOf(events);
        this.number = ProvenanceLog.number(events);
        if (Files.exists(index)) load(Bytes.of(Files.readAllBytes(index)), Files.size(events));
    }

    /**
     * Indexes what has been appended, and returns whether there was any.
     *
     * @param closed whether the log has gone on to another file
     * @param traceBefore the greatest id of a trace in the files before
     */
    boolean update(boolean closed, long traceBefore) throws IOException {
        if (finished) return false;
        long length = Files.size(events);
        if (length == seenLength && !closed) return false;
        int start = sealed.isEmpty() ? Long.BYTES : sealed.getLast().end();
        List<Frame> frames = readFrames(start, length);
        tail = null;
        for (int from = 0, to = 1; to <= frames.size(); to++) {
            boolean last = to == frames.size();
            boolean full = frames.get(to - 1).end() - frames.get(from).offset() >= BLOCK_BYTES;
            if (!full && !last) continue;
            var keys = new Keys();
            Block block = Block.of(frames.subList(from, to), lastTrace(traceBefore), keys);
            if (full || closed) sealed.add(store(block, keys.filter()));
            else tail = block;
            from = to;
        }
        int end = frames.isEmpty() ? start : frames.getLast().end();
        if (closed && end < length)
            damage = Event.damage(events, end, Files.getLastModifiedTime(events).toInstant());
        seenLength = length;
        finished = closed;
        return true;
    }

    long lastTrace(long traceBefore) {
        return sealed.isEmpty() ? traceBefore : sealed.getLast().lastTrace();
    }

    void addTo(List<Block> blocks, List<Event> gaps) {
        blocks.addAll(sealed);
        if (tail != null) blocks.add(tail);
        if (damage != null) gaps.add(damage);
    }

    /** For a file that the log has deleted, perhaps while its index was being written. */
    void forget() throws IOException {
        Files.deleteIfExists(index);
    }

    private List<Frame> readFrames(int start, long length) throws IOException {
        if (length <= start) return List.of();
        try (var file = new RandomAccessFile(events.toFile(), "r")) {
            if (file.readLong() != ProvenanceLog.MAGIC) return List.of();
            var part = new byte[Math.toIntExact(length - start)];
            file.seek(start);
            file.readFully(part);
            return Frame.split(number, start, Bytes.of(part));
        }
    }

    private void load(Bytes stored, long eventsLength) {
        if (stored.length() < Long.BYTES || ByteBuffer.wrap(stored.array()).getLong() != MAGIC) return;
        int expected = Long.BYTES;
        for (Frame frame :
                Frame.split(number, Long.BYTES, stored.slice(Long.BYTES, (long) stored.length() - Long.BYTES))) {
            var in = new Decoder(frame.body());
            Block block = Block.read(number, in);
            // Neither file is synced, so after a power cut the index can be ahead of the log.
            if (block.start() != expected || block.end() > eventsLength) return;
            indexLength = frame.end();
            sealed.add(block.withFilter(filterAtEnd(in.size())));
            expected = block.end();
        }
    }

    private Block store(Block block, Bytes filter) {
        var head = new Encoder(256);
        block.write(head);
        head.count(filter.length());
        try (var file = new RandomAccessFile(index.toFile(), "rw")) {
            var frame = new ByteArrayOutputStream();
            if (indexLength == 0)
                frame.write(ByteBuffer.allocate(Long.BYTES).putLong(MAGIC).array());
            frame.write(Frames.header(head.written(), filter).array());
            head.written().writeTo(frame);
            filter.writeTo(frame);
            file.setLength(indexLength);
            file.seek(indexLength);
            file.write(frame.toByteArray());
            indexLength += frame.size();
            return block.withFilter(filterAtEnd(filter.length()));
        } catch (IOException diskIsFull) {
            // Without its filter the block is read by every search, which is slower and still right.
            return block;
        }
    }

    private Block.Filter filterAtEnd(int bytes) {
        return new Block.Filter(indexLength - bytes, bytes / Long.BYTES);
    }
}
