package dev.millrace.server.flow;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a replacement changed, or would change.
 *
 * @param differences each as {@code millrace diff} prints it
 * @param problems all errors and warnings of the new flow
 * @param change none for a dry run
 */
public record Replaced(
        List<String> differences,
        List<ProblemView> problems,
        @Nullable FlowChange change) {}
