package dev.millrace.http.server;

import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** One FlowFile to be, of those that a request brought. */
record Part(Content content, Map<String, String> attributes) {
    static Part of(Content content) {
        return new Part(content, Map.of());
    }

    /** Copies the content if it is spooled, since the spool ends with the poll. */
    FlowFile create(Output out) throws IOException {
        if (content.inMemory()) return out.create(content).with(attributes);
        ContentWriter copy = out.newContent(content.size());
        try (InputStream in = content.open()) {
            copy.readFrom(in);
        }
        return out.create(copy.finish()).with(attributes);
    }
}
