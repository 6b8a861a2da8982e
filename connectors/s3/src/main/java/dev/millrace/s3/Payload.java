package dev.millrace.s3;

import dev.millrace.api.Content;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;

/** Streams content as the body of one request. The SDK opens it anew for each try, and leaves the streams open. */
final class Payload implements Closeable {
    static final String BYTES = "application/octet-stream";

    private final Content content;
    private @Nullable InputStream open;

    Payload(Content content) {
        this.content = content;
    }

    RequestBody body() {
        return RequestBody.fromContentProvider(this::reopen, content.size(), BYTES);
    }

    @Override
    public void close() throws IOException {
        if (open != null) open.close();
    }

    private InputStream reopen() {
        try {
            close();
            open = content.open();
            return open;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
