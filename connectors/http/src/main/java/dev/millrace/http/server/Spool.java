package dev.millrace.http.server;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/**
 * Holds what one request brought until the engine takes it, so that a slow caller holds up no other: in memory while the
 * step's allowance lasts, and otherwise in a temporary file that no crash leaves behind. For one thread at a time.
 */
final class Spool implements AutoCloseable {
    private static final int MAX_IN_MEMORY = 256 << 10;
    private static final int FIRST_READ = 8 << 10;
    private static final int BUFFER = 64 << 10;
    private static final long MIN_FREE_DISK = 256 << 20;
    private static final long DISK_CHECK_INTERVAL = 8 << 20;

    /** The bytes that all of a step's requests may still keep in memory. */
    private final Semaphore allowance;

    private int borrowed;
    private @Nullable Path folder;
    private @Nullable FileChannel file;
    private long end;
    private long checkDiskAt;

    Spool(Semaphore allowance) {
        this.allowance = allowance;
    }

    static Semaphore newAllowance() {
        return new Semaphore(32 << 20);
    }

    /** @param length -1 if it is not known */
    Content store(InputStream in, long length) throws IOException {
        int room = length < 0 ? FIRST_READ : length < MAX_IN_MEMORY ? (int) length + 1 : 0;
        byte[] head = new byte[0];
        while (room > 0 && room <= MAX_IN_MEMORY && allowance.tryAcquire(room - head.length)) {
            int held = head.length;
            borrowed += room - held;
            head = Arrays.copyOf(head, room);
            int size = held + in.readNBytes(head, held, room - held);
            if (size < room) return Content.of(Arrays.copyOf(head, size));
            room *= 2;
        }
        long start = end;
        FileChannel target = append(head, head.length);
        var buffer = new byte[BUFFER];
        for (int count; (count = in.readNBytes(buffer, 0, BUFFER)) > 0; ) append(buffer, count);
        return new FilePart(target, start, end - start);
    }

    @Override
    public void close() {
        allowance.release(borrowed);
        borrowed = 0;
        try {
            if (file != null) file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private FileChannel append(byte[] bytes, int count) {
        try {
            if (file == null) {
                Path path = Files.createTempFile("millrace-request", null);
                folder = path.getParent();
                file = FileChannel.open(path, READ, WRITE, DELETE_ON_CLOSE);
            }
            if (end >= checkDiskAt) {
                checkDiskAt = end + DISK_CHECK_INTERVAL;
                if (requireNonNull(folder).toFile().getUsableSpace() < MIN_FREE_DISK) throw noRoom();
            }
            for (var rest = ByteBuffer.wrap(bytes, 0, count); rest.hasRemaining(); ) end += file.write(rest, end);
            return file;
        } catch (IOException e) {
            throw noRoom();
        }
    }

    private static Refusal noRoom() {
        return new Refusal(
                HttpStatus.INSUFFICIENT_STORAGE_507,
                "The server's temporary folder is full, or cannot be written. Try again later.");
    }

    private record FilePart(FileChannel file, long offset, long size) implements Content {
        @Override
        public boolean inMemory() {
            return false;
        }

        @Override
        public InputStream open() {
            return new BulkStream() {
                private long position;

                @Override
                public int read(byte[] target, int from, int length) throws IOException {
                    if (length == 0) return 0;
                    if (position == size) return -1;
                    int count = file.read(
                            ByteBuffer.wrap(target, from, (int) Math.min(length, size - position)), offset + position);
                    if (count < 0) throw new EOFException("the temporary file was cut short");
                    position += count;
                    return count;
                }
            };
        }

        @Override
        public Bytes bytes() throws IOException {
            return Bytes.of(open().readAllBytes());
        }

        @Override
        public Content slice(long from, long length) {
            Objects.checkFromIndexSize(from, length, size);
            return new FilePart(file, offset + from, length);
        }
    }
}
