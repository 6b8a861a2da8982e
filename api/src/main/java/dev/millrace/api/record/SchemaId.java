package dev.millrace.api.record;

import org.jspecify.annotations.Nullable;

/** Names a schema in a registry: by number, or by name and perhaps version or branch. */
public record SchemaId(
        @Nullable Long number,
        @Nullable String name,
        @Nullable Integer version,
        @Nullable String branch) {}
