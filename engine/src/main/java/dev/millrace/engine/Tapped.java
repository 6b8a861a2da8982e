package dev.millrace.engine;

import dev.millrace.api.FlowFile;
import java.io.IOException;

/**
 * A FlowFile that a tap or a preview saw.
 *
 * @param file with its content in memory, cut off after {@link #MAX_CONTENT} bytes
 * @param size of its whole content
 */
public record Tapped(FlowFile file, long size) {
    public static final int MAX_CONTENT = 1 << 20;

    public static Tapped of(FlowFile file) throws IOException {
        long size = file.content().size();
        return new Tapped(
                file.withContent(
                        file.content().slice(0, Math.min(size, MAX_CONTENT)).bytes()),
                size);
    }
}
