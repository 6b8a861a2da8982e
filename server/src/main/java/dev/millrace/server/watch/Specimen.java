package dev.millrace.server.watch;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import java.io.IOException;
import java.util.Map;

/**
 * Content that can be looked at, wherever it is from.
 *
 * @param attributes of its FlowFile
 * @param content all of it, or as much as a tap or a preview kept
 * @param size of all of it
 */
public record Specimen(Map<String, String> attributes, Content content, long size) {
    public static Specimen of(Map<String, String> attributes, Content content) {
        return new Specimen(attributes, content, content.size());
    }

    /** Up to this many bytes from an offset on. */
    Bytes part(long offset, int length) throws IOException {
        long from = Math.min(offset, content.size());
        return content.slice(from, Math.min(length, content.size() - from)).bytes();
    }

    String attribute(String name) {
        return attributes.getOrDefault(name, "");
    }
}
