package dev.millrace.server.nifi;

import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.server.flow.Batch;
import dev.millrace.server.flow.Edit;
import dev.millrace.server.flow.EditSummary;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.FlowView;
import dev.millrace.server.flow.FlowViews;
import dev.millrace.server.http.Request;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The workspace as NiFi's clients see it. It takes their changes one at a time, each checked against its revision. */
final class Adapter {
    /** The ref of an edit's new element. */
    static final String NEW = "(new)";

    private final Workspace workspace;
    private final FlowViews views;
    private final Uuids uuids = new Uuids();
    private final Revisions revisions = new Revisions();
    private final ComponentTypes types;
    private final Set<String> runOnce = new HashSet<>();

    /** Held for reading too, or a reader could count a change that its author is about to count. */
    private final ReentrantLock turn = new ReentrantLock();

    private @Nullable Scene latest;

    Adapter(Workspace workspace, FlowViews views) {
        this.workspace = workspace;
        this.views = views;
        this.types = new ComponentTypes(workspace.catalog());
    }

    Workspace workspace() {
        return workspace;
    }

    Uuids uuids() {
        return uuids;
    }

    Revisions revisions() {
        return revisions;
    }

    ComponentTypes types() {
        return types;
    }

    /** Lets no other request of this API in meanwhile. */
    <T> T with(Function<Scene, T> work) {
        turn.lock();
        try {
            return work.apply(scene());
        } finally {
            turn.unlock();
        }
    }

    Entities entities(Scene scene) {
        return new Entities(this, scene, statuses(scene));
    }

    Statuses statuses(Scene scene) {
        return statuses(scene, null);
    }

    /** @param node the id of one; null for all together */
    Statuses statuses(Scene scene, @Nullable String node) {
        return new Statuses(scene, workspace, types, node);
    }

    void check(Scene scene, ElementView element, Revisions.Claim claim) {
        revisions.check(Uuids.of(element.id()), scene.essence(element), claim, element.name());
    }

    /** Counts a change of an element, and describes it as it now is. */
    Dto changed(String id, Revisions.Claim claim) {
        return with(scene -> {
            ElementView element = scene.get(id);
            revisions.advance(Uuids.of(id), scene.essence(element), claim);
            return entities(scene).of(element);
        });
    }

    /**
     * Makes edits, all or none.
     *
     * @param check throws if they may not be made. No edit of either API comes between it and them
     * @return the ids of new elements, by their refs
     */
    Map<String, String> edit(Request request, List<Edit> edits, Consumer<Scene> check) {
        var batch = new Batch(workspace, edits);
        String summary = EditSummary.of(edits, workspace.current().index());
        request.audit(summary);
        workspace.edit(Workspace.ANY_REVISION, request.user(), summary, flow -> {
            check.accept(scene());
            return batch.applyTo(flow);
        });
        return batch.refs();
    }

    /** Brings a step or a service to one of NiFi's states. */
    void setState(Request request, ElementView element, String state) {
        List<String> ids = List.of(element.id());
        request.audit("\"" + element.name() + "\" to " + state);
        runOnce.remove(element.id());
        switch (state) {
            case "RUNNING" -> workspace.start(ids);
            case "RUN_ONCE" -> {
                workspace.runOnce(ids);
                runOnce.add(element.id());
            }
            case "DISABLED" -> workspace.setEnabled(request.user(), ids, false);
            default -> {
                if (!element.enabled()) workspace.setEnabled(request.user(), ids, true);
                else if (state.equals("STOPPED")) workspace.stop(ids);
            }
        }
    }

    /** Whether the last that a client asked of a step was to run once. */
    boolean wasRunOnce(ElementView step) {
        return runOnce.contains(step.id());
    }

    /** In NiFi what is new is idle, and scripts count on it: ports are stopped, and services disabled. */
    void makeIdle(Request request, String newId) {
        List<String> services = workspace.current().index().within(newId).stream()
                .filter(ServiceSpec.class::isInstance)
                .map(Element::id)
                .toList();
        if (!services.isEmpty()) workspace.setEnabled(request.user(), services, false);
        Element added = workspace.current().element(newId);
        if (added instanceof Port || added instanceof Group) workspace.stop(List.of(newId));
    }

    private Scene scene() {
        while (latest == null || !latest.source().equals(workspace.current())) {
            Snapshot source = workspace.current();
            FlowView flow = views.whole();
            if (flow.revision() != source.revision()) continue;
            var scene = new Scene(source, flow);
            Set<String> contexts = flow.contexts().stream()
                    .map(context -> uuids.ofContext(context.name()))
                    .collect(Collectors.toSet());
            revisions.keepOnly(uuid -> scene.withUuid(uuid).isPresent() || contexts.contains(uuid));
            types.keepSpellingsOf(id -> scene.withId(id).isPresent());
            runOnce.removeIf(
                    id -> scene.withId(id).isEmpty() || source.running().contains(id));
            latest = scene;
            return scene;
        }
        return latest;
    }
}
