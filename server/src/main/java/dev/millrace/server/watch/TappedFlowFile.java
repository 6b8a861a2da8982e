package dev.millrace.server.watch;

import java.time.Instant;

/**
 * A FlowFile that entered a tapped connection. A tap shows up to 20 a second, and keeps the first 1 MB of their content
 * for a while.
 *
 * @param skipped how many the tap saw and did not show since the one before
 */
public record TappedFlowFile(Instant time, long skipped, FlowFileView flowFile) {}
