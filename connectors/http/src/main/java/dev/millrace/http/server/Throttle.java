package dev.millrace.http.server;

import dev.millrace.api.setting.DataSize;
import java.io.InterruptedIOException;
import java.util.concurrent.TimeUnit;

/** Holds all of a step's requests together to a number of bytes a second. */
final class Throttle {
    private static final long BURST_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final double nanosPerByte;
    private long freeAt = System.nanoTime();

    Throttle(DataSize perSecond) {
        nanosPerByte = 1e9 / perSecond.bytes();
    }

    /** Waits until these bytes were due. */
    void pass(int bytes) throws InterruptedIOException {
        try {
            TimeUnit.NANOSECONDS.sleep(book(bytes));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the server is stopping");
        }
    }

    private synchronized long book(int bytes) {
        long now = System.nanoTime();
        freeAt = now + Math.max(freeAt - now, -BURST_NANOS) + (long) (bytes * nanosPerByte);
        return freeAt - now;
    }
}
