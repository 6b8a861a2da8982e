package dev.millrace.server.provenance;

import dev.millrace.api.FlowFileId;
import dev.millrace.engine.cluster.BalancedPlan;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.EventId;
import dev.millrace.engine.provenance.Lineage;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.engine.provenance.ProvenanceIndex;
import dev.millrace.server.provenance.EventDetail.AttributeChange;
import dev.millrace.server.provenance.EventDetail.EventContent;
import dev.millrace.server.watch.Recorded;
import dev.millrace.server.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The engine's provenance as the API's records. */
record EventViews(FlowPaths paths, Workspace workspace) {
    private static final int PARENTS = 20;

    ProvenancePage of(ProvenanceIndex.Page page) {
        return new ProvenancePage(
                page.events().stream().map(this::of).toList(),
                page.more() && !page.events().isEmpty()
                        ? name(page.events().getLast().id())
                        : null,
                page.gaps().stream()
                        .map(gap -> new ProvenancePage.ProvenanceGap(gap.time(), gap.detail()))
                        .toList());
    }

    LineageGraph of(Lineage lineage) {
        return new LineageGraph(
                lineage.events().stream().map(this::of).toList(),
                lineage.links().stream()
                        .map(link -> new LineageGraph.LineageLink(name(link.from()), name(link.to())))
                        .toList(),
                lineage.omitted().stream()
                        .map(left -> new LineageGraph.LineageOmission(
                                name(left.at()), left.parents(), left.children(), left.events()))
                        .toList(),
                null);
    }

    EventDetail of(Passage passage, Replay replay) {
        Event event = passage.event();
        Map<String, String> before = passage.before() == null ? Map.of() : Recorded.attributes(passage.before());
        Map<String, String> after = Recorded.attributes(passage.after());
        List<AttributeChange> attributes = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(name -> new AttributeChange(name, before.get(name), after.get(name)))
                .toList();
        return new EventDetail(
                of(event),
                attributes,
                !passage.complete(),
                content(event, passage.before(), "before"),
                content(event, passage.after(), "after"),
                replay.into().stream().map(paths::name).toList(),
                replay.refusal());
    }

    private String name(EventId id) {
        return workspace.withNode(id.toString());
    }

    private ProvenanceEvent of(Event event) {
        String componentId = BalancedPlan.drawnId(event.componentId());
        return new ProvenanceEvent(
                name(event.id()),
                event.time(),
                event.kind(),
                componentId,
                paths.name(componentId),
                Objects.toString(event.flowFile(), null),
                event.parents().stream()
                        .limit(PARENTS)
                        .map(FlowFileId::toString)
                        .toList(),
                event.parents().size(),
                event.detail(),
                event.changes(),
                event.contentChanged(),
                event.rollback());
    }

    private @Nullable EventContent content(Event event, Passage.@Nullable State state, String side) {
        if (state == null || state.flowFile() == null) return null;
        if (state.content() == null) return new EventContent(null, null, Recorded.NOT_KEPT);
        return new EventContent(state.content().size(), "provenance/events/" + name(event.id()) + "/" + side, null);
    }
}
