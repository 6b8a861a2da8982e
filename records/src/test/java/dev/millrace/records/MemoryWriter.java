package dev.millrace.records;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import java.io.IOException;
import java.io.InputStream;

/** New content that never spills. */
public final class MemoryWriter extends ContentWriter {
    private final ByteSink bytes = new ByteSink(64);

    @Override
    public void write(int value) {
        bytes.write(value);
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        bytes.write(source, offset, length);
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
}
