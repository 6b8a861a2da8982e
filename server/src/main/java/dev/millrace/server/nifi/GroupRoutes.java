package dev.millrace.server.nifi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Position;
import dev.millrace.server.flow.Batch;
import dev.millrace.server.flow.ElementView;
import dev.millrace.server.flow.TextEndpoints.FlowFormat;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.JsonNode;

/** What is done to a group as a whole. */
record GroupRoutes(Adapter adapter) implements Endpoints {
    private static final String FLOW = NifiApi.BASE + "/flow/process-groups/{id}";

    @Override
    public void declare(Routes routes) {
        routes.get(
                FLOW,
                Role.VIEWER,
                "Gives what a group holds",
                Dto.class,
                request -> adapter.with(scene -> Dto.of(
                                "processGroupFlow", adapter.entities(scene).flow(scene.named(request, Kind.GROUP)))
                        .with("permissions", Dto.permissions())));
        routes.put(
                FLOW,
                Role.OPERATOR,
                "Starts, stops, enables or disables a group's steps",
                JsonNode.class,
                Dto.class,
                (request, body) -> adapter.with(scene -> schedule(request, scene, Sent.body(body))));
        routes.put(
                FLOW + "/controller-services",
                Role.OPERATOR,
                "Enables or disables a group's services",
                JsonNode.class,
                Dto.class,
                (request, body) -> adapter.with(scene -> activate(request, scene, Sent.body(body))));
        routes.download(
                Kind.GROUP.path() + "/download", Role.VIEWER, "Gives a group as a flow definition", this::download);
        routes.post(
                        Kind.GROUP.path() + "/process-groups/upload",
                        Role.EDITOR,
                        "Adds a flow definition as a group",
                        Dto.class,
                        this::upload)
                .status(201);
    }

    private Dto schedule(Request request, Scene scene, Sent body) {
        String state = body.get("state").oneOf("RUNNING", "STOPPED", "ENABLED", "DISABLED");
        ElementView group = scene.named(request, Kind.GROUP);
        List<String> ids = chosen(scene, group, body, List.of(group.id()));
        request.audit(scene.source().index().describe(ids) + " to " + state);
        Workspace workspace = adapter.workspace();
        switch (state) {
            case "RUNNING" -> workspace.start(ids);
            case "STOPPED" -> workspace.stop(ids);
            default -> workspace.setEnabled(request.user(), ids, state.equals("ENABLED"));
        }
        return Dto.of("id", Uuids.of(group.id())).with("state", state);
    }

    private Dto activate(Request request, Scene scene, Sent body) {
        String state = body.get("state").oneOf("ENABLED", "DISABLED");
        ElementView group = scene.named(request, Kind.GROUP);
        List<String> ids = chosen(
                scene,
                group,
                body,
                scene.within(group, Kind.SERVICE::holds).stream()
                        .map(ElementView::id)
                        .toList());
        request.audit("The services of \"" + group.name() + "\" to " + state);
        adapter.workspace().setEnabled(request.user(), ids, state.equals("ENABLED"));
        return Dto.of("id", Uuids.of(group.id())).with("state", state);
    }

    /** The ids of the components that the request names with their revisions, if it does. */
    private List<String> chosen(Scene scene, ElementView group, Sent body, List<String> otherwise) {
        if (!body.get("components").isGiven()) return otherwise;
        var ids = new ArrayList<String>();
        for (Sent revision : body.get("components").fields()) {
            ElementView element = scene.withUuid(revision.name())
                    .filter(found -> scene.source().index().ancestry(found.id()).contains(group.id()))
                    .orElseThrow(() -> Refusal.notFound(
                            "\"" + group.name() + "\" holds nothing with the id " + revision.name() + "."));
            adapter.check(scene, element, Revisions.Claim.in(revision));
            ids.add(element.id());
        }
        return ids;
    }

    private Download download(Request request) {
        return adapter.with(scene -> {
            ElementView group = scene.named(request, Kind.GROUP);
            Flow definition = adapter.workspace().editor(scene.source().flow()).standalone(group.id());
            return FlowFormat.NIFI.download(
                    group.name(), definition, adapter.workspace().catalog());
        });
    }

    private Dto upload(Request request) {
        byte[] file = request.form("file")
                .orElseThrow(() -> Refusal.badRequest("Send the flow definition in the form's field \"file\"."))
                .getBytes(UTF_8);
        var at = new Position(coordinate(request, "positionX"), coordinate(request, "positionY"));
        Workspace workspace = adapter.workspace();
        Flow uploaded = Batch.foreign("the uploaded file", file, workspace.catalog());
        String name = request.form("groupName")
                .filter(given -> !given.isBlank())
                .orElse(uploaded.root().name());
        Flow named = uploaded.with(
                (Group) uploaded.root().with(uploaded.root().header().withName(name)));
        request.audit("Import " + name);
        return adapter.with(scene -> {
            String parentId = scene.named(request, Kind.GROUP).id();
            var id = new AtomicReference<String>();
            workspace.edit(Workspace.ANY_REVISION, request.user(), "Import " + name, flow -> {
                FlowEditor editor = workspace.editor(flow);
                id.set(editor.embed(named, parentId, at));
                return editor.flow();
            });
            adapter.makeIdle(request, requireNonNull(id.get()));
            return adapter.changed(
                    requireNonNull(id.get()),
                    new Revisions.Claim(null, request.form("clientId").orElse(null)));
        });
    }

    private static double coordinate(Request request, String field) {
        String text = request.form(field).orElse("0");
        if (!text.matches("-?\\d{1,9}(\\.\\d+)?"))
            throw Refusal.badRequest("The form's field \"" + field + "\" must be a number.");
        return Double.parseDouble(text);
    }
}
