package dev.millrace.records.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.InputStream;

/** Content that must be streamed, as a file on disk must. */
record Stored(Bytes all) implements Content {
    static Stored of(String text) {
        return new Stored(Bytes.of(text.getBytes(UTF_8)));
    }

    @Override
    public long size() {
        return all.size();
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public InputStream open() {
        return all.open();
    }

    @Override
    public Bytes bytes() {
        assertThat(size()).as("content that is read whole").isLessThanOrEqualTo(StrictObjects.WINDOW);
        return all;
    }

    @Override
    public Content slice(long offset, long length) {
        return new Stored(all.slice(offset, length));
    }
}
