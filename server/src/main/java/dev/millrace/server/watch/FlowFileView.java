package dev.millrace.server.watch;

import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile in a queue, on a tap or in a preview.
 *
 * @param size of its content, in bytes
 * @param excerpt the start of its content, up to 1,000 bytes; null if that is not text
 * @param content the path under {@code /api/} that answers with a ContentView. With {@code /download} appended, it
 *     answers with the bytes.
 */
public record FlowFileView(
        String uuid,
        Map<String, String> attributes,
        long size,
        @Nullable String excerpt,
        String content) {
    static FlowFileView of(Specimen specimen, String content) throws IOException {
        return new FlowFileView(
                specimen.attribute(FlowFile.UUID_ATTRIBUTE),
                new TreeMap<>(specimen.attributes()),
                specimen.size(),
                PlainText.excerpt(specimen),
                content);
    }
}
