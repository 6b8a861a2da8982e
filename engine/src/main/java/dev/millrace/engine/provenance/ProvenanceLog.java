package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.engine.store.DataFolder;
import dev.millrace.engine.store.Encoder;
import dev.millrace.engine.store.Frames;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The history of every FlowFile, in files apart from the journal. It is never synced and never holds the flow up: what
 * cannot be written leaves a gap, which is recorded. The oldest files go when it is too large or too old.
 */
public final class ProvenanceLog implements Closeable {
    /** "MRPV", then the format's version. */
    static final long MAGIC = 0x4D525056_00000001L;

    static final int EVENTS = 1;
    static final int COMMITTED = 2;
    static final int ROLLED_BACK = 3;
    static final int GAP = 4;
    static final int MAX_CONTENT = 16 << 20;

    private static final String RUNNING = "running";
    private static final Duration MAX_AGE = Duration.ofDays(30);
    private static final long MAX_BYTES = 2L << 30;
    private static final int FILES = 64;

    private final DataFolder data;
    private final Path folder;
    private final ProvenanceIndex index;
    private final Clock clock;
    private final long fileSize;
    private final Allowance ordinaryContent = new Allowance(1 << 20);
    private final Allowance notableContent = new Allowance(8 << 20);
    private final AtomicLong traces;
    private @Nullable OutputStream file;
    private long fileNumber;
    private long written;
    private long checkedAt;
    private @Nullable String gap;

    public ProvenanceLog(DataFolder data, Clock clock) throws IOException {
        this.data = data;
        this.clock = clock;
        this.folder = Files.createDirectories(data.path().resolve("provenance"));
        this.index = new ProvenanceIndex(folder);
        this.fileSize = Math.min(MAX_BYTES, data.capacity() / 10) / FILES;
        List<Path> existing = files(folder);
        this.fileNumber = existing.isEmpty() ? 0 : number(existing.getLast());
        this.traces = new AtomicLong((fileNumber + 1) << 40);
        if (Files.exists(folder.resolve(RUNNING)))
            gap = "Millrace did not stop cleanly, so its last events may be lost";
        else Files.createFile(folder.resolve(RUNNING));
    }

    public Trace trace(String componentId, long time, boolean keepsAllContent) {
        return new Trace(this, traces.incrementAndGet(), componentId, time, keepsAllContent);
    }

    /** Says that the traces belong to a run that committed, or that was rolled back for this cause. */
    public synchronized void conclude(List<Trace> concluded, String componentId, @Nullable String rollback) {
        var out = new Encoder(64).tag(rollback == null ? COMMITTED : ROLLED_BACK);
        if (rollback != null) out.text(componentId).count(clock.millis()).text(rollback);
        long previous = 0;
        for (Trace trace : concluded) {
            out.difference(trace.id() - previous);
            previous = trace.id();
        }
        append(out.written(), Bytes.EMPTY);
        try {
            if (file != null) file.flush();
        } catch (IOException e) {
            abandonFile(e.toString());
        }
    }

    public ProvenanceIndex index() {
        return index;
    }

    /** Deletes the files that are too old, or beyond the size limit, which their indexes count towards. */
    public synchronized void trim() throws IOException {
        List<Path> all = files(folder);
        long oldest = System.currentTimeMillis() - MAX_AGE.toMillis();
        long total = 0;
        for (Path candidate : all.reversed()) {
            total += Files.size(candidate) + indexOf(candidate).toFile().length();
            boolean expired = Files.getLastModifiedTime(candidate).toMillis() < oldest;
            // The newest file stays, since its number is where the next one goes on from.
            if (number(candidate) != fileNumber && (expired || total > fileSize * FILES)) {
                Files.deleteIfExists(indexOf(candidate));
                Files.delete(candidate);
            }
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (file != null) file.close();
        file = null;
        if (gap == null) Files.deleteIfExists(folder.resolve(RUNNING));
    }

    boolean mayKeep(long bytes, boolean notable) {
        return ordinaryContent.take(bytes) || (notable && notableContent.take(bytes));
    }

    synchronized void append(Bytes head, Bytes tail) {
        try {
            if ((file == null || written - checkedAt > fileSize / 32) && !hasRoom()) {
                abandonFile("the disk was full");
                return;
            }
            write(file == null || written >= fileSize ? nextFile() : file, head, tail);
        } catch (IOException e) {
            abandonFile(e.toString());
        }
    }

    static long number(Path file) {
        return Long.parseLong(file.getFileName().toString().replace(".events", ""));
    }

    static Path file(Path folder, long number) {
        return folder.resolve(number + ".events");
    }

    static Path indexOf(Path file) {
        return file.resolveSibling(number(file) + ".index");
    }

    static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> listing = Files.list(folder)) {
            return listing.filter(path -> path.getFileName().toString().matches("\\d{1,12}\\.events"))
                    .sorted(Comparator.comparingLong(ProvenanceLog::number))
                    .toList();
        }
    }

    private boolean hasRoom() {
        checkedAt = written;
        return data.hasRoom();
    }

    private OutputStream nextFile() throws IOException {
        if (file != null) file.close();
        // Not a channel, which an interrupt in any step would close.
        var next = new FileOutputStream(file(folder, ++fileNumber).toFile());
        OutputStream opened = new BufferedOutputStream(next, 64 << 10);
        file = opened;
        opened.write(ByteBuffer.allocate(Long.BYTES).putLong(MAGIC).array());
        written = checkedAt = 0;
        if (gap != null)
            write(
                    opened,
                    new Encoder(64).tag(GAP).count(clock.millis()).text(gap).written(),
                    Bytes.EMPTY);
        gap = null;
        trim();
        return opened;
    }

    private void write(OutputStream target, Bytes head, Bytes tail) throws IOException {
        target.write(Frames.header(head, tail).array());
        head.writeTo(target);
        tail.writeTo(target);
        written += (long) Frames.HEADER + head.length() + tail.length();
    }

    private void abandonFile(String reason) {
        gap = "Events could not be written: " + reason;
        try {
            if (file != null) file.close();
        } catch (IOException e) {
            gap += "; " + e;
        }
        file = null;
    }
}
