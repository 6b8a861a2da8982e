package dev.millrace.engine.provenance;

import dev.millrace.api.FlowFileId;
import dev.millrace.engine.provenance.Marks.Mark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one {@link Lineage}: backwards through the log for the ancestors, then forwards for everyone's events. */
final class Family {
    private static final int PARENTS = 20;
    private static final int CHILDREN = 20;
    private static final int ANCESTORS = 100;
    private static final int MEMBERS = 250;
    private static final int EVENTS_EACH = 100;

    private final LogView log;
    private final Marks marks = new Marks(Map.of());
    private final Map<FlowFileId, Member> members = new LinkedHashMap<>();
    private final List<Lineage.Link> links = new ArrayList<>();

    private static final class Member {
        /** Whether its children belong to the lineage: an ancestor's others are only relatives. */
        final boolean descends;

        final List<Event> events = new ArrayList<>();
        int children;
        long omittedParents;
        long omittedChildren;
        long omittedEvents;

        Member(boolean descends) {
            this.descends = descends;
        }
    }

    Family(LogView log) {
        this.log = log;
    }

    Lineage of(Event start) {
        if (start.flowFile() == null) return new Lineage(List.of(start), List.of(), List.of());
        admit(start.flowFile(), true);
        for (int block = log.blockOf(start.id()); block >= 0; block--) {
            if (marks.touch(log.blocks.get(block))) log.calls(block).reversed().forEach(this::findAncestors);
        }
        for (int block = 0; block < log.blocks.size(); block++) {
            if (marks.touch(log.blocks.get(block))) log.calls(block).forEach(this::gather);
        }
        List<Event> events = members.values().stream()
                .flatMap(member -> member.events.stream())
                .sorted(Comparator.comparing(Event::id))
                .toList();
        return new Lineage(events, List.copyOf(links), omissions());
    }

    private void findAncestors(LogView.Entry call) {
        // Again, since a parent may have been made in the same call.
        for (int known = -1; known < members.size(); ) {
            known = members.size();
            for (EventCursor events = call.cursor(); events.next(); ) {
                if (events.parents.isEmpty() || member(events.flowFile) == null) continue;
                for (FlowFileId parent : events.parents.subList(0, Math.min(PARENTS, events.parents.size()))) {
                    if (members.size() < ANCESTORS && member(parent) == null) admit(parent, false);
                }
            }
        }
    }

    private void gather(LogView.Entry call) {
        for (EventCursor events = call.cursor(); events.next(); ) {
            Member member = member(events.flowFile);
            if (member == null) member = adopt(events);
            if (member == null) continue;
            if (member.events.size() < EVENTS_EACH) add(member, events.event());
            else member.omittedEvents++;
        }
    }

    private @Nullable Member adopt(EventCursor birth) {
        for (FlowFileId id : birth.parents) {
            Member parent = member(id);
            if (parent == null || !parent.descends) continue;
            if (parent.children++ < CHILDREN && members.size() < MEMBERS) return admit(birth.flowFile, true);
            parent.omittedChildren++;
            return null;
        }
        return null;
    }

    private void add(Member member, Event event) {
        if (!member.events.isEmpty())
            links.add(new Lineage.Link(member.events.getLast().id(), event.id()));
        member.events.add(event);
        for (FlowFileId id : event.parents()) {
            Member parent = member(id);
            if (parent == null || parent.events.isEmpty()) member.omittedParents++;
            else links.add(new Lineage.Link(arrival(parent, event).id(), event.id()));
        }
    }

    /** The event that brought a parent to the step that made a child of it. */
    private static Event arrival(Member parent, Event birth) {
        return parent.events.reversed().stream()
                .filter(event -> !event.id().isBeside(birth.id()))
                .findFirst()
                .orElse(parent.events.getLast());
    }

    private List<Lineage.Omission> omissions() {
        var omitted = new ArrayList<Lineage.Omission>();
        for (Member member : members.values()) {
            if (member.events.isEmpty()) continue;
            if (member.omittedParents > 0) {
                omitted.add(new Lineage.Omission(member.events.getFirst().id(), member.omittedParents, 0, 0));
            }
            if (member.omittedChildren + member.omittedEvents > 0) {
                EventId last = member.events.getLast().id();
                omitted.add(new Lineage.Omission(last, 0, member.omittedChildren, member.omittedEvents));
            }
        }
        return omitted;
    }

    private Member admit(FlowFileId id, boolean descends) {
        var member = new Member(descends);
        marks.put(id, Mark.YES);
        members.put(id, member);
        return member;
    }

    private @Nullable Member member(FlowFileId id) {
        return marks.get(id) == Mark.YES ? members.get(id) : null;
    }
}
