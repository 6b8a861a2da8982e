package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFile;
import dev.millrace.api.FlowFileId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Answers one query. */
final class Search {
    private static final int GAPS = 20;

    private final LogView log;
    private final Query query;

    Search(LogView log, Query query) {
        this.log = log;
        this.query = query;
    }

    ProvenanceIndex.Page run() {
        List<EventId> found = find(query.limit() + 1);
        boolean more = found.size() > query.limit();
        return new ProvenanceIndex.Page(
                log.events(more ? found.subList(0, query.limit()) : found).reversed(), more, gaps());
    }

    /** Newest first. */
    private List<EventId> find(int count) {
        Query.Attribute attribute = query.attribute();
        String uuid = query.flowFile();
        // It is an attribute to users, but no event sets it.
        if (attribute != null && attribute.name().equals(FlowFile.UUID_ATTRIBUTE)) {
            if (uuid != null && !uuid.equals(attribute.value())) return List.of();
            uuid = attribute.value();
            attribute = null;
        }
        FlowFileId flowFile = uuid == null ? null : log.flowFile(uuid).orElse(null);
        if (uuid != null && flowFile == null) return List.of();
        var conditions = new Conditions(log, query, flowFile);
        return attribute == null
                ? newest(conditions, count)
                : new AttributeSearch(log, attribute, conditions, count).run();
    }

    private List<EventId> newest(Conditions conditions, int count) {
        var found = new ArrayList<EventId>();
        for (int block = log.blocks.size() - 1; block >= 0 && found.size() < count; block--) {
            if (!conditions.mayBeMetIn(log.blocks.get(block))) continue;
            for (LogView.Entry entry : log.entries(block).reversed())
                found.addAll(matches(entry, conditions).reversed());
        }
        return found.subList(0, Math.min(count, found.size()));
    }

    private static List<EventId> matches(LogView.Entry entry, Conditions conditions) {
        Event notice = entry.frame().notice();
        if (notice != null) return conditions.areMetBy(notice) ? List.of(notice.id()) : List.of();
        EventCursor events = entry.cursor();
        if (!conditions.areMetByCall(events.componentId, events.time)) return List.of();
        var found = new ArrayList<EventId>();
        while (events.next()) {
            if (conditions.areMetBy(events)) found.add(events.id());
        }
        return found;
    }

    private List<Event> gaps() {
        // A gap has the time at which it ended, so one that ended after the searched time may lie within it.
        var since = new Query(null, null, null, Set.of(Event.Kind.GAP), query.from(), null, null, GAPS);
        var conditions = new Conditions(log, since, null);
        return Stream.concat(
                        log.events(newest(conditions, GAPS)).stream(),
                        log.losses.stream().filter(conditions::areMetBy))
                .sorted(Comparator.comparing(Event::id).reversed())
                .limit(GAPS)
                .toList();
    }
}
