package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A FlowFile's immutable bytes: in memory, in a stored file, or records not yet printed. Any thread may read it, any
 * number of times.
 */
public interface Content {
    static Content of(byte[] bytes) {
        return Bytes.of(bytes);
    }

    static Content of(String text) {
        return Bytes.of(text.getBytes(UTF_8));
    }

    /** The exact length. Unprinted records are printed, once, to answer. */
    long size();

    /** The length if it is known, or a guess that costs nothing: for statistics and budgets. */
    default long estimatedSize() {
        return size();
    }

    /** Whether it is on the heap, so that {@link #bytes} is safe whatever its size. */
    boolean inMemory();

    InputStream open() throws IOException;

    /** All of it, without a copy if it is in memory. Stored content may exceed the heap: stream it. */
    Bytes bytes() throws IOException;

    /** A part of it, without a copy. */
    Content slice(long offset, long length);

    default void writeTo(OutputStream target) throws IOException {
        try (InputStream in = open()) {
            in.transferTo(target);
        }
    }
}
