package dev.millrace.server.watch;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.engine.Engine;
import dev.millrace.engine.provenance.Event;
import dev.millrace.engine.provenance.Passage;
import dev.millrace.engine.provenance.Query;
import dev.millrace.engine.store.Rested;
import dev.millrace.flow.plan.ConnectionPlan;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the FlowFiles that a preview starts with. They are copies, and in memory. */
record PreviewSamples(Workspace workspace) {
    private static final int FILES = 10;
    private static final int MAX_GIVEN = 100;
    private static final DataSize MAX_SIZE = new DataSize(16 << 20);

    List<FlowFile> of(PreviewRequest asked) throws IOException {
        if (Stream.of(asked.given(), asked.queueId(), asked.eventId())
                        .filter(Objects::nonNull)
                        .count()
                > 1) {
            throw Refusal.badRequest("Give only one of \"given\", \"queueId\" and \"eventId\".");
        }
        if (asked.position() != null && asked.queueId() == null)
            throw Refusal.badRequest("A \"position\" needs a \"queueId\".");
        if (asked.given() != null) return given(asked.given());
        if (asked.eventId() != null) {
            Passage passage = Recorded.passage(workspace.engine(), asked.eventId());
            return List.of(copy(Recorded.specimen(Objects.requireNonNullElse(passage.before(), passage.after()))));
        }
        if (asked.queueId() == null) return nearest(asked.stepId());
        String queueId = Reading.of(workspace).queue(asked.queueId()).id();
        List<FlowFile> files = copies(
                asked.position() == null
                        ? workspace.controls(null).listQueue(queueId, 0, FILES)
                        : List.of(QueueEndpoints.at(workspace.controls(null), queueId, asked.position())));
        if (files.isEmpty())
            throw Refusal.conflict("The queue is empty. Give a sample, or take one from a provenance event.");
        return files;
    }

    /** What waits for a step, or else what it last took. */
    private List<FlowFile> nearest(String stepId) throws IOException {
        Engine engine = workspace.engine();
        for (ConnectionPlan input : workspace.current().review().runnable().connections()) {
            List<FlowFile> waiting = input.toId().equals(stepId)
                    ? copies(workspace.controls(null).listQueue(input.id(), 0, FILES))
                    : List.of();
            if (!waiting.isEmpty()) return waiting;
        }
        for (Event event : engine.provenance()
                .search(Query.latest(FILES).withComponent(stepId))
                .events()) {
            Passage.State input =
                    engine.provenance().passage(event.id()).map(Passage::before).orElse(null);
            if (input != null && input.content() != null) return List.of(copy(Recorded.specimen(input)));
        }
        throw Refusal.conflict(
                "Nothing waits for this step, and nothing is kept of what it took. Give a sample, or run the step before it once.");
    }

    private static List<FlowFile> given(List<PreviewRequest.GivenFlowFile> given) {
        if (given.isEmpty() || given.size() > MAX_GIVEN)
            throw Refusal.badRequest("Give from 1 to " + MAX_GIVEN + " FlowFiles.");
        return given.stream()
                .map(file ->
                        create(Objects.requireNonNullElse(file.attributes(), Map.of()), Content.of(file.content())))
                .toList();
    }

    /** As many of the first as fit together. */
    private static List<FlowFile> copies(List<Rested> queued) throws IOException {
        var files = new ArrayList<FlowFile>();
        long size = 0;
        for (Rested entry : queued) {
            size += entry.size();
            if (size > MAX_SIZE.bytes() && !files.isEmpty()) break;
            files.add(copy(Specimen.of(entry.file().attributes(), entry.file().content())));
        }
        return files;
    }

    private static FlowFile copy(Specimen specimen) throws IOException {
        if (specimen.size() > MAX_SIZE.bytes()) {
            throw Refusal.conflict("The FlowFile has " + new DataSize(specimen.size())
                    + ", and a preview takes at most " + MAX_SIZE + ". Give a part of it as the sample.");
        }
        return create(specimen.attributes(), specimen.content().bytes());
    }

    private static FlowFile create(Map<String, String> attributes, Content content) {
        var own = new LinkedHashMap<>(attributes);
        own.remove(FlowFile.UUID_ATTRIBUTE);
        return FlowFile.create(content, System.currentTimeMillis()).with(own);
    }
}
