package dev.millrace.server.registry;

import org.jspecify.annotations.Nullable;

/**
 * A group under version control.
 *
 * @param version the one that it is a copy of
 * @param latest the registry's newest version; if greater, the group can be brought up to date
 * @param modified whether it has local changes
 * @param trouble why the registry cannot be reached, or does not have this version
 */
public record VersionedGroup(
        String groupId,
        String bucket,
        String flow,
        int version,
        int latest,
        boolean modified,
        @Nullable String trouble) {}
