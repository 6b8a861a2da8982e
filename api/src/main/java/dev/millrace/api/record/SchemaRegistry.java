package dev.millrace.api.record;

import dev.millrace.api.Service;

/** A service that keeps schemas. It is asked for every FlowFile and message, so it caches. Any thread may use it. */
public interface SchemaRegistry extends Service {
    /**
     * The schema, with all that is known of its id. With no version given, it is the latest.
     *
     * @throws dev.millrace.api.BadDataException if there is no such schema
     * @throws dev.millrace.api.OutageException if the registry cannot be reached
     */
    Schema find(SchemaId id);

    /** Whether all its schemas are in its settings, so that a flow's test may use it as it is. */
    default boolean isSelfContained() {
        return false;
    }
}
