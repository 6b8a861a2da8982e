package dev.millrace.records.json;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
import dev.millrace.records.ByteSink;
import java.io.IOException;
import java.io.InputStream;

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
        var bytes = new ByteSink(0);
        return new ContentWriter() {
            @Override
            public void write(int b) {
                bytes.write(b);
            }

            @Override
            public void write(byte[] array, int offset, int length) {
                bytes.write(array, offset, length);
            }

            @Override
            public long size() {
                return bytes.size();
            }

            @Override
            public void readFrom(InputStream in) throws IOException {
                in.transferTo(bytes);
            }

            @Override
            public Content finish() {
                return bytes.bytes();
            }
        };
    }
}
