package dev.millrace.server.provenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event, with its FlowFile as the step found it and as it left it.
 *
 * @param attributes all of them, by name
 * @param incomplete whether attributes may be missing, because the FlowFile's first events are no longer kept
 * @param contentBefore null if the step made the FlowFile from no single input
 * @param replayInto the names of the connections that a replay would put it in
 * @param replayRefusal why it cannot be replayed; null if it can
 */
public record EventDetail(
        ProvenanceEvent event,
        List<AttributeChange> attributes,
        boolean incomplete,
        @Nullable EventContent contentBefore,
        @Nullable EventContent contentAfter,
        List<String> replayInto,
        @Nullable String replayRefusal) {
    /** Null stands for an attribute that is not set. */
    public record AttributeChange(
            String name, @Nullable String before, @Nullable String after) {}

    /**
     * @param content the path under {@code /api/} that answers with a ContentView, and with {@code /download} appended
     *     with the bytes; null if the content was not kept
     * @param notKept says so for people; null if it was kept
     */
    public record EventContent(
            @Nullable Long size,
            @Nullable String content,
            @Nullable String notKept) {}
}
