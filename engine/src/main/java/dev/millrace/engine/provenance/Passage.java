package dev.millrace.engine.provenance;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFileId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event, with its FlowFile as the step found it and as it left it.
 *
 * @param before null if the step made the FlowFile from no single input, or nothing is kept of that input
 * @param arrival the event that sent the step its input
 * @param departure the event by which the step sent the FlowFile on: this one, or the one beside a RECEIVE, SEND or JOIN
 * @param complete false if the FlowFile's first events are not in the log, so that attributes may be missing
 */
public record Passage(
        Event event,
        @Nullable State before,
        State after,
        @Nullable Event arrival,
        @Nullable Event departure,
        boolean complete) {

    /**
     * @param attributes without {@code uuid}
     * @param content null if it was not kept
     */
    public record State(
            @Nullable FlowFileId flowFile,
            Map<String, String> attributes,
            @Nullable Bytes content) {}

    static Passage of(LogView log, Event event) {
        FlowFileId flowFile = event.flowFile();
        if (flowFile == null) return new Passage(event, null, new State(null, Map.of(), null), null, null, true);
        return new Retrace(log, event, flowFile).run();
    }
}
