package dev.millrace.records.json;

import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.records.MemoryWriter;

/** Room for so many bytes of unprinted records. What is printed stays in memory. */
final class Room implements Contents {
    private long left;

    Room(long bytes) {
        left = bytes;
    }

    @Override
    public boolean reserve(long bytes) {
        left -= bytes;
        return left >= 0;
    }

    @Override
    public ContentWriter newContent(long expectedSize) {
        return new MemoryWriter();
    }
}
