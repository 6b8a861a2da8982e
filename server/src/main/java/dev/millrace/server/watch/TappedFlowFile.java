package dev.millrace.server.watch;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A FlowFile that entered a tapped connection. A tap shows up to 100 a second from each node, and keeps the first 1 MB of their content
 * for a while.
 *
 * @param skipped how many more the tap would have shown since the one before, had the listener kept up
 * @param node in a cluster, the name of the node where it entered
 */
public record TappedFlowFile(
        Instant time,
        long skipped,
        FlowFileView flowFile,
        @Nullable String node) {
    public TappedFlowFile on(String nodeName) {
        return new TappedFlowFile(time, skipped, flowFile, nodeName);
    }
}
