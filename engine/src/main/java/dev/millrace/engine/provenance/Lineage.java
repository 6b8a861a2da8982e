package dev.millrace.engine.provenance;

import java.util.List;

/**
 * The events of a FlowFile, of its ancestors and of its descendants.
 *
 * @param events oldest first
 * @param omitted where there was more than a graph can show
 */
public record Lineage(List<Event> events, List<Link> links, List<Omission> omitted) {
    /** The second event follows from the first. */
    public record Link(EventId from, EventId to) {}

    /** How many parents, children and later events of an event's FlowFile are left out. */
    public record Omission(EventId at, long parents, long children, long events) {}
}
