package dev.millrace.cli;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.input.BoundedInputStream;

/** A part of a file, which is read only when asked for. */
record FileContent(Path file, long start, long size) implements Content {
    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public InputStream open() throws IOException {
        InputStream rest = Channels.newInputStream(FileChannel.open(file).position(start));
        return BoundedInputStream.builder()
                .setInputStream(rest)
                .setMaxCount(size)
                .get();
    }

    @Override
    public Bytes bytes() throws IOException {
        try (InputStream in = open()) {
            return Bytes.of(in.readAllBytes());
        }
    }

    @Override
    public Content slice(long offset, long length) {
        Objects.checkFromIndexSize(offset, length, size);
        return new FileContent(file, start + offset, length);
    }
}
