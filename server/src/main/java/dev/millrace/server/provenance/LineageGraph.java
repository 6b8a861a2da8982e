package dev.millrace.server.provenance;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a FlowFile came from and what became of it, across splits and merges.
 *
 * @param events oldest first
 * @param links each from an event to one that follows from it
 * @param omitted where the graph was cut short; ask for the lineage of an event there, or search, to see more
 * @param missing in a cluster, the nodes that did not answer, so that their share is lacking; null on a server on its own
 */
public record LineageGraph(
        List<ProvenanceEvent> events,
        List<LineageLink> links,
        List<LineageOmission> omitted,
        @Nullable List<String> missing) {
    /** The ids of two events. */
    public record LineageLink(String from, String to) {}

    /** How many parents, children and further events of the FlowFile of this event are not shown. */
    public record LineageOmission(String eventId, long parents, long children, long events) {}
}
