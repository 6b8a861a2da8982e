package dev.millrace.processors.tail;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A log file while one poll reads it, up to the size that it had when it was opened. */
final class OpenLog implements Closeable {
    private static final int SAMPLE = 1024;
    private static final int BLOCK = 64 * 1024;

    final Path path;
    private final BasicFileAttributes facts;
    private final FileChannel channel;

    /** The file was renamed or cut short in the middle of a poll. The next poll sees how. */
    static final class Shifted extends IOException {
        private static final long serialVersionUID = 1;
    }

    private OpenLog(Path path, BasicFileAttributes facts, FileChannel channel) {
        this.path = path;
        this.facts = facts;
        this.channel = channel;
    }

    /** Null if there is no such file. */
    static @Nullable OpenLog open(Path path) throws IOException {
        try {
            var facts = Files.readAttributes(path, BasicFileAttributes.class);
            if (!facts.isRegularFile()) throw new IOException("Not a plain file");
            var log = new OpenLog(path, facts, FileChannel.open(path));
            boolean same = false;
            try {
                same = Objects.equals(
                        facts.fileKey(),
                        Files.readAttributes(path, BasicFileAttributes.class).fileKey());
            } finally {
                if (!same) log.close();
            }
            if (!same) throw new Shifted();
            return log;
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    static String identity(BasicFileAttributes facts) {
        return Objects.toString(facts.fileKey(), "");
    }

    long size() {
        return facts.size();
    }

    long modified() {
        return facts.lastModifiedTime().toMillis();
    }

    Bookmark bookmark(long position) throws IOException {
        return new Bookmark(position, fingerprint(position), modified(), identity(facts));
    }

    boolean hasIdentityOf(Bookmark mark) {
        return identity(facts).equals(mark.identity());
    }

    /** Whether it starts with what was read. */
    boolean continues(Bookmark mark) throws IOException {
        return size() >= mark.position() && fingerprint(mark.position()) == mark.fingerprint();
    }

    /** The end of the last whole line between two positions. A CR at the very end may be half a line break. */
    long lastLineEnd(long from, long to) throws IOException {
        CodeUnit unit = unit();
        long first = unit.ceiling(from);
        long last = unit.floor(to);
        for (long end = last; end > first; end -= BLOCK) {
            long start = Math.max(first, end - BLOCK);
            byte[] block = read(start, end);
            for (int i = block.length - unit.width; i >= 0; i -= unit.width) {
                long after = start + i + unit.width;
                int found = unit.at(block, i);
                if (found == '\n' || (found == '\r' && after < last)) return after;
            }
        }
        return from;
    }

    /** The position of the first NUL, or the size. */
    long firstNul(long from) throws IOException {
        CodeUnit unit = unit();
        long last = unit.floor(size());
        for (long start = unit.ceiling(from); start < last; start += BLOCK) {
            byte[] block = read(start, Math.min(last, start + BLOCK));
            for (int i = 0; i < block.length; i += unit.width) {
                if (unit.at(block, i) == 0) return start + i;
            }
        }
        return size();
    }

    /** Where the last line that starts with the pattern begins, if that is within reach of the end; else the end. */
    long lastMessageStart(long from, long to, Pattern lineStart, int reach) throws IOException {
        CodeUnit unit = unit();
        long start = Math.min(to, unit.ceiling(Math.max(from, to - reach)));
        byte[] tail = read(start, to);
        int end = tail.length;
        for (int i = end - unit.width; i >= 0; i -= unit.width) {
            if (i == 0 ? start > from : unit.at(tail, i - unit.width) != '\n') continue;
            if (lineStart.matcher(unit.line(tail, i, end)).lookingAt()) return start + i;
            end = i;
        }
        return to;
    }

    private CodeUnit unit() throws IOException {
        return CodeUnit.of(read(0, Math.min(size(), CodeUnit.LONGEST_MARK)));
    }

    Content copy(long from, long to, Contents room) throws IOException {
        ContentWriter content = room.newContent(to - from);
        for (long start = from; start < to; start += BLOCK) content.write(read(start, Math.min(to, start + BLOCK)));
        return content.finish();
    }

    private long fingerprint(long position) throws IOException {
        var sum = new CRC32C();
        sum.update(read(0, Math.min(position, SAMPLE)));
        sum.update(read(Math.max(0, position - SAMPLE), position));
        return sum.getValue();
    }

    private byte[] read(long from, long to) throws IOException {
        var buffer = ByteBuffer.allocate((int) (to - from));
        while (buffer.hasRemaining()) {
            if (channel.read(buffer, from + buffer.position()) < 0) throw new Shifted();
        }
        return buffer.array();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
