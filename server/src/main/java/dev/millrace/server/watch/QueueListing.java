package dev.millrace.server.watch;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The head of a queue, in the order that it came.
 *
 * @param count all FlowFiles that wait, listed or not
 * @param missing in a cluster, the nodes that did not answer; null if there are none
 */
public record QueueListing(
        long count,
        long bytes,
        List<QueuedFlowFile> flowFiles,
        @Nullable List<String> missing) {
    /**
     * @param position names it while it waits in this queue
     * @param penalizedUntil null if the next step may take it now
     * @param retries how often the next step has retried it
     */
    public record QueuedFlowFile(
            long position, Instant queuedAt, @Nullable Instant penalizedUntil, int retries, FlowFileView flowFile) {}
}
