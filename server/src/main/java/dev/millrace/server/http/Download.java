package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

/**
 * An answer that is not JSON. A browser saves it, and never runs it.
 *
 * @param size in bytes, or -1 if it is not known
 * @param content is closed once it is sent
 */
public record Download(String fileName, String mediaType, long size, InputStream content) {
    public static Download of(String fileName, String mediaType, byte[] content) {
        return new Download(fileName, mediaType, content.length, new ByteArrayInputStream(content));
    }

    /** Text that a browser shows as it is. */
    public static Download text(String text) {
        return of("", "text/plain; charset=utf-8", text.getBytes(UTF_8));
    }
}
