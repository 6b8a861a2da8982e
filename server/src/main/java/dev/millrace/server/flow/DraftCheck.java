package dev.millrace.server.flow;

import org.jspecify.annotations.Nullable;

/**
 * Settings to try on an element, which change nothing. The answer is the element as it would be.
 *
 * @param id an element of the flow; or leave it out, and give {@code kind} and {@code groupId} for a new one
 */
public record DraftCheck(
        @Nullable String id,
        @Nullable ElementKind kind,
        @Nullable String groupId,
        ElementChanges set) {}
