package dev.millrace.processors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.InputStream;

/** Content that says it is not in memory, so that steps read it as they would a large file. */
public record StoredContent(Bytes bytes) implements Content {
    public static StoredContent of(String text) {
        return new StoredContent(Bytes.of(text.getBytes(UTF_8)));
    }

    @Override
    public long size() {
        return bytes.size();
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public InputStream open() {
        return bytes.open();
    }

    @Override
    public Content slice(long offset, long length) {
        return new StoredContent(bytes.slice(offset, length));
    }
}
