package dev.millrace.server.watch;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sample to carry from one step through the pure steps after it, with no effects. Give one of {@code given},
 * {@code queueId} and {@code eventId}; with none, the sample is the head of the step's queues or, if they are empty,
 * what it last took.
 *
 * @param properties a draft of the step's properties, which is not saved: these replace the saved ones of the same names,
 *     and null removes one
 * @param queueId take the first FlowFiles of this queue
 * @param position with {@code queueId}, take only this FlowFile
 * @param eventId take what the step of this provenance event was given
 */
public record PreviewRequest(
        String stepId,
        @Nullable Map<String, @Nullable String> properties,
        @Nullable List<GivenFlowFile> given,
        @Nullable String queueId,
        @Nullable Long position,
        @Nullable String eventId) {
    /** @param content text, which becomes UTF-8 */
    public record GivenFlowFile(@Nullable Map<String, String> attributes, String content) {}
}
