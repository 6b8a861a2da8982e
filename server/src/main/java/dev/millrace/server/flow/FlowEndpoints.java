package dev.millrace.server.flow;

import static java.util.Objects.requireNonNull;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.workspace.History;
import dev.millrace.server.workspace.Outcome;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.util.List;
import java.util.Objects;

/** Reading and editing the flow. */
public final class FlowEndpoints implements Endpoints {
    /** What a new element is called while it is only a draft. */
    private static final String DRAFT = "";

    /** @param changes the latest first; they last until the server stops */
    public record ChangeList(List<History.PastChange> changes) {}

    private final Workspace workspace;
    private final FlowViews views;

    public FlowEndpoints(Workspace workspace, FlowViews views) {
        this.workspace = workspace;
        this.views = views;
    }

    @Override
    public void declare(Routes routes) {
        routes.get("/api/flow", Role.VIEWER, "The whole flow", FlowView.class, request -> views.whole());
        routes.post(
                "/api/flow/edits",
                Role.EDITOR,
                "Makes edits, all or none",
                EditBatch.class,
                FlowChange.class,
                this::edit);
        routes.post(
                        "/api/flow/checks",
                        Role.EDITOR,
                        "Tries settings on an element, and changes nothing",
                        DraftCheck.class,
                        ElementView.class,
                        (request, draft) -> check(draft))
                .changesNothing();
        routes.post(
                "/api/flow/undo",
                Role.EDITOR,
                "Takes back the latest change, whoever made it",
                AtRevision.class,
                FlowChange.class,
                this::undo);
        routes.post(
                "/api/flow/redo",
                Role.EDITOR,
                "Makes the change that was last taken back",
                AtRevision.class,
                FlowChange.class,
                this::redo);
        routes.get(
                "/api/flow/history",
                Role.VIEWER,
                "The changes that can be undone and redone",
                ChangeList.class,
                request -> new ChangeList(workspace.history().changes()));
    }

    private FlowChange edit(Request request, EditBatch given) {
        var batch = new Batch(workspace, given.edits());
        String summary = EditSummary.of(given.edits(), workspace.current().index());
        request.audit(summary);
        String description = Objects.requireNonNullElse(given.description(), summary);
        Outcome outcome = workspace.edit(given.revision(), request.user(), description, batch::applyTo);
        return views.change(outcome, batch.refs(), batch.notes());
    }

    private ElementView check(DraftCheck draft) {
        String id = draft.id();
        ElementKind kind = draft.kind();
        if (id == null && kind == null)
            throw Refusal.badRequest("Give the \"id\" of an element, or the \"kind\" of a new one.");
        var batch = new Batch(
                workspace,
                List.of(
                        id != null
                                ? new Edit.Update(id, draft.set())
                                : new Edit.Add(requireNonNull(kind), DRAFT, draft.groupId(), draft.set())));
        Snapshot tried = workspace.tryEdit(batch::applyTo);
        return views.element(
                tried, id != null ? id : requireNonNull(batch.refs().get(DRAFT)));
    }

    private FlowChange undo(Request request, AtRevision base) {
        Outcome outcome = workspace.undo(base.revision());
        request.audit("Undo: " + workspace.history().redoable());
        return views.change(outcome);
    }

    private FlowChange redo(Request request, AtRevision base) {
        Outcome outcome = workspace.redo(base.revision());
        request.audit("Redo: " + workspace.history().undoable());
        return views.change(outcome);
    }
}
