package dev.millrace.http.client;

import dev.millrace.api.Content;
import dev.millrace.http.HeaderText;
import java.io.IOException;
import java.io.InputStream;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okio.BufferedSink;
import okio.GzipSink;
import okio.Okio;
import org.jspecify.annotations.Nullable;

/** Request bodies that are streamed, and can be sent again after a challenge or a redirect. */
final class Bodies {
    private static final long UNKNOWN_LENGTH = -1;

    private interface Writing {
        void writeTo(BufferedSink sink) throws IOException;
    }

    private Bodies() {}

    static RequestBody of(Content content, @Nullable MediaType type) {
        return body(type, content.size(), sink -> {
            try (InputStream in = content.open()) {
                sink.writeAll(Okio.source(in));
            }
        });
    }

    static RequestBody chunked(RequestBody whole) {
        return body(whole.contentType(), UNKNOWN_LENGTH, whole::writeTo);
    }

    static RequestBody gzipped(RequestBody plain) {
        return body(plain.contentType(), UNKNOWN_LENGTH, sink -> {
            // Not closed on failure, which would pass off a part of the body as all of it.
            BufferedSink packed = Okio.buffer(new GzipSink(sink));
            plain.writeTo(packed);
            packed.close();
        });
    }

    /** Null if the text is no media type. As in NiFi, none is sent then. */
    static @Nullable MediaType type(String text) {
        HeaderText.checkAscii("Content-Type", text);
        return MediaType.parse(text);
    }

    private static RequestBody body(@Nullable MediaType type, long length, Writing writing) {
        return new RequestBody() {
            @Override
            public @Nullable MediaType contentType() {
                return type;
            }

            @Override
            public long contentLength() {
                return length;
            }

            @Override
            public void writeTo(BufferedSink sink) throws IOException {
                writing.writeTo(sink);
            }
        };
    }
}
