package dev.millrace.server.watch;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a queue is not moving.
 *
 * @param stuck false if it is empty, or is being worked on
 * @param causes from the queue to the root cause, which is last
 * @param advice what to do about the root cause; null if there is nothing to do
 */
public record Diagnosis(
        boolean stuck, List<Cause> causes, @Nullable String advice) {
    /** @param elementId the step or connection that this is about */
    public record Cause(String elementId, String message) {}
}
