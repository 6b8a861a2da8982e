package dev.millrace.records.registry;

import dev.millrace.api.record.SchemaRegistry;

/** A registry that takes new schemas. */
public interface OpenRegistry extends SchemaRegistry {
    /**
     * The id of a schema, which becomes the subject's next version unless it is one already.
     *
     * @throws BadDataException if the registry refuses it, as incompatible for one
     * @throws OutageException if the registry cannot be reached
     */
    int register(String subject, String avroText);
}
