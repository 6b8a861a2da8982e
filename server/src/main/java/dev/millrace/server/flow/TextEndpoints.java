package dev.millrace.server.flow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.diff.Change;
import dev.millrace.flow.diff.FlowDiff;
import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.nifi.NifiWriter;
import dev.millrace.flow.nifi.Placeholders;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.workspace.Outcome;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/** The flow as text: reading, replacing, importing and downloading it. */
public final class TextEndpoints implements Endpoints {
    private static final long LARGEST_IMPORT = 64 << 20;

    /** What a flow can be downloaded as. */
    public enum FlowFormat {
        YAML,
        NIFI;

        /** @param name the file's, without its extension */
        public Download download(String name, Flow flow, Catalog catalog) {
            return this == NIFI
                    ? Download.of(
                            name + ".json",
                            "application/json",
                            new NifiWriter(catalog).write(flow).text().getBytes(UTF_8))
                    : yamlFile(
                            name, new YamlWriter(catalog).writeKeepingIds(flow).text());
        }
    }

    private final Workspace workspace;
    private final FlowViews views;

    public TextEndpoints(Workspace workspace, FlowViews views) {
        this.workspace = workspace;
        this.views = views;
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/flow/text",
                Role.VIEWER,
                "The flow as YAML, with its comments",
                FlowText.class,
                request -> text());
        routes.put(
                "/api/flow/text",
                Role.EDITOR,
                "Replaces the flow, restarting only what differs",
                Replacement.class,
                Replaced.class,
                this::replace);
        routes.post(
                "/api/flow/reload",
                Role.EDITOR,
                "Runs what the flow's file says, after it was changed on disk",
                FlowChange.class,
                request -> views.change(workspace.reload(request.user())));
        routes.post(
                        "/api/flow/clippings",
                        Role.VIEWER,
                        "Elements of one group as YAML, for pasting",
                        Selection.class,
                        FlowText.class,
                        (request, selection) -> clipping(selection))
                .changesNothing();
        routes.upload(
                        "/api/flow/imports",
                        Role.EDITOR,
                        "Adds a flow, in YAML or from NiFi, as a new group, whose ref is \"group\"",
                        FlowChange.class,
                        this::importFile)
                .query("name", String.class, "The name of the file, for messages")
                .query("groupId", String.class, "Where the new group goes; the root, if left out")
                .query("x", Integer.class, "Its place, with y")
                .query("y", Integer.class, "Its place, with x")
                .query("revision", Long.class, "If given, and the flow has changed since, the answer is 409")
                .bodyLimit(LARGEST_IMPORT);
        routes.download(
                        "/api/flow/download",
                        Role.VIEWER,
                        "The flow or one group as a file, without secrets",
                        this::download)
                .query("format", FlowFormat.class, "YAML, if left out")
                .query("groupId", String.class, "The root, if left out");
    }

    private FlowText text() {
        Snapshot snapshot = workspace.current();
        return new FlowText(snapshot.revision(), snapshot.text());
    }

    private Replaced replace(Request request, Replacement given) {
        String name = requireNonNullElse(given.name(), "the text");
        byte[] content = given.text().getBytes(UTF_8);
        if (requireNonNullElse(given.dryRun(), false)) {
            request.audit("Dry run of " + name);
            return replaced(workspace.current(), workspace.tryReplace(name, content), null);
        }
        request.audit("Apply " + name);
        Outcome outcome = workspace.replace(
                requireNonNullElse(given.revision(), Workspace.ANY_REVISION), request.user(), name, content);
        if (requireNonNullElse(given.start(), false)) outcome = workspace.startNew(outcome);
        return replaced(outcome.before(), outcome.after(), views.change(outcome));
    }

    private Replaced replaced(Snapshot before, Snapshot after, @Nullable FlowChange change) {
        return new Replaced(
                FlowDiff.between(before.flow(), after.flow(), workspace.catalog()).stream()
                        .map(Change::toString)
                        .toList(),
                after.review().problems().stream()
                        .map(problem -> ProblemView.of(problem, null))
                        .toList(),
                change);
    }

    private FlowText clipping(Selection selection) {
        Snapshot snapshot = workspace.current();
        try {
            return new FlowText(
                    snapshot.revision(), yaml(workspace.editor(snapshot.flow()).clip(selection.ids())));
        } catch (EditException e) {
            throw Refusal.badRequest(String.valueOf(e.getMessage()));
        }
    }

    private FlowChange importFile(Request request, InputStream upload) throws IOException {
        String name = request.query("name").orElse("Imported");
        byte[] content = upload.readAllBytes();
        Position at = request.query("x", Integer.class)
                .flatMap(x -> request.query("y", Integer.class).map(y -> new Position(x, y)))
                .orElse(null);
        var refs = new HashMap<String, String>();
        var report = new ArrayList<String>();
        request.audit("Import " + name);
        long revision = request.query("revision", Long.class).orElse(Workspace.ANY_REVISION);
        Outcome outcome = workspace.edit(revision, request.user(), "Import " + name, flow -> {
            Flow imported = Batch.foreign(name, content, workspace.catalog());
            FlowEditor editor = workspace.editor(flow);
            refs.put(
                    "group",
                    editor.embed(
                            imported,
                            request.query("groupId").orElse(flow.root().id()),
                            at));
            Placeholders.in(imported, workspace.catalog()).notes().forEach(note -> report.add(note.toString()));
            report.addAll(editor.notes());
            return editor.flow();
        });
        return views.change(outcome, refs, report);
    }

    private Download download(Request request) {
        Snapshot snapshot = workspace.current();
        String rootId = snapshot.index().rootId();
        if (!(snapshot.element(request.query("groupId").orElse(rootId)) instanceof Group group))
            throw Refusal.badRequest("Only a group can be downloaded.");
        boolean isWhole = group.id().equals(rootId);
        Flow flow =
                isWhole ? snapshot.flow() : workspace.editor(snapshot.flow()).standalone(group.id());
        FlowFormat format = request.query("format", FlowFormat.class).orElse(FlowFormat.YAML);
        return isWhole && format == FlowFormat.YAML
                ? yamlFile(group.name(), snapshot.text())
                : format.download(group.name(), flow, workspace.catalog());
    }

    private static Download yamlFile(String name, String text) {
        return Download.of(name + ".yaml", "application/yaml", text.getBytes(UTF_8));
    }

    private String yaml(Flow flow) {
        return new YamlWriter(workspace.catalog()).writeKeepingIds(flow).text();
    }
}
