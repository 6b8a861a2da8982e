package dev.millrace.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.io.InputStream;

/**
 * Content that is somewhere else in the cluster, and is fetched a block at a time as it is read.
 *
 * @param head the first bytes of the whole, which need no fetching
 */
public record FetchedContent(Fetcher fetcher, Bytes head, long start, long size) implements Content {
    private static final int BLOCK = 2 << 20;

    public interface Fetcher {
        /** Exactly these bytes of the whole. */
        Bytes fetch(long offset, int length) throws IOException;
    }

    @Override
    public boolean inMemory() {
        return false;
    }

    @Override
    public InputStream open() {
        return new InputStream() {
            private InputStream block = InputStream.nullInputStream();
            private long fetched;

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                return current().read(target, offset, length);
            }

            private InputStream current() throws IOException {
                if (block.available() > 0 || fetched == size) return block;
                int length = (int) Math.min(BLOCK, size - fetched);
                long from = start + fetched;
                block = (from + length <= head.length() ? head.slice(from, length) : fetcher.fetch(from, length))
                        .open();
                fetched += length;
                return block;
            }
        };
    }

    @Override
    public Bytes bytes() throws IOException {
        try (InputStream in = open()) {
            return Bytes.of(in.readAllBytes());
        }
    }

    @Override
    public Content slice(long offset, long length) {
        return new FetchedContent(fetcher, head, start + offset, length);
    }
}
