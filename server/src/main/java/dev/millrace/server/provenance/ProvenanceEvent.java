package dev.millrace.server.provenance;

import dev.millrace.engine.provenance.Event;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one step did with one FlowFile.
 *
 * @param componentId a step, or the connection whose queue dropped, expired or replayed the FlowFile; empty for a gap
 * @param path the component's place in the flow; null if the flow no longer has it
 * @param flowFile its uuid; null for a rollback or a gap
 * @param parents the first 20 of the FlowFiles that it was split, cloned, joined or replayed from
 * @param detail the relationship that it took, the address that data came from or went to, or the cause of a gap
 * @param changes the attributes that the step set, with null for those that it removed
 * @param rollback why the run was rolled back, if it was
 */
public record ProvenanceEvent(
        String id,
        Instant time,
        Event.Kind kind,
        String componentId,
        @Nullable String path,
        @Nullable String flowFile,
        List<String> parents,
        int parentCount,
        String detail,
        Map<String, @Nullable String> changes,
        boolean contentChanged,
        @Nullable String rollback) {}
