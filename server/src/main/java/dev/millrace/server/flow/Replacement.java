package dev.millrace.server.flow;

import org.jspecify.annotations.Nullable;

/**
 * A flow to take the place of the one that runs. Queues and state stay with the ids that both have.
 *
 * @param text YAML, which becomes the file as it is, or a flow from NiFi
 * @param name the name of its file, for messages
 * @param revision if given, and the flow has changed since, the answer is 409
 * @param dryRun only say what would change
 * @param start also start the steps that are new
 */
public record Replacement(
        String text,
        @Nullable String name,
        @Nullable Long revision,
        @Nullable Boolean dryRun,
        @Nullable Boolean start) {}
