package dev.millrace.server.watch;

import java.time.Instant;

/**
 * A FlowFile that entered a tapped connection. A tap shows up to 100 a second, and keeps the first 1 MB of their content
 * for a while.
 *
 * @param skipped how many more the tap would have shown since the one before, had the listener kept up
 */
public record TappedFlowFile(Instant time, long skipped, FlowFileView flowFile) {}
