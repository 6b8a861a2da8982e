package dev.millrace.server.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Edits that take effect together or not at all, and that one undo takes back.
 *
 * @param revision the one that they are based on; if the flow has changed since, the answer is 409
 * @param description for the history; made from the edits if left out
 */
public record EditBatch(
        long revision, List<Edit> edits, @Nullable String description) {}
