package dev.millrace.server.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.flow.check.Planner;
import dev.millrace.flow.diff.Change;
import dev.millrace.flow.edit.EditException;
import dev.millrace.flow.edit.FlowEditor;
import dev.millrace.flow.edit.GroupVersion;
import dev.millrace.flow.edit.Renaming;
import dev.millrace.flow.edit.ServiceLinks;
import dev.millrace.flow.lint.Lint;
import dev.millrace.flow.lint.Rule;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Position;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.yaml.YamlReader;
import dev.millrace.flow.yaml.YamlWriter;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.workspace.Outcome;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Ties groups of the live flow to versions in the registry. The tie is the group's option {@code Registry Flow}. */
final class VersionControl {
    /** A change of the flow, and the group that it was made for. */
    record Done(Outcome outcome, String groupId, Coordinates version) {}

    private final Workspace workspace;
    private final Registry registry;
    private final Clock clock;

    VersionControl(Workspace workspace, Registry registry, Clock clock) {
        this.workspace = workspace;
        this.registry = registry;
        this.clock = clock;
    }

    static Group group(Snapshot flow, String id) {
        if (flow.element(id) instanceof Group group) return group;
        throw Refusal.badRequest(flow.index().describe(id) + " is not a group.");
    }

    static Coordinates versionOf(Snapshot flow, String id) {
        return Coordinates.of(group(flow, id))
                .orElseThrow(() -> Refusal.conflict(flow.index().describe(id) + " is not under version control."));
    }

    List<Change> changes(Snapshot flow, String id) {
        Coordinates at = versionOf(flow, id);
        Flow version = new GroupVersion(workspace.editor(flow.flow()), id).rebound(read(at));
        Flow now = linked(YamlReader.read(
                at.name() + Coordinates.SUFFIX, text(flow, id, at.flow()).getBytes(UTF_8)));
        return LocalChanges.between(version, now, workspace.catalog());
    }

    synchronized Done start(String user, String id, String bucket, String name, String comments, boolean plainSecrets) {
        Snapshot flow = workspace.current();
        if (Coordinates.of(group(flow, id)).isPresent())
            throw Refusal.conflict(flow.index().describe(id) + " is under version control already. Stop that first.");
        return save(user, flow, id, new Coordinates(bucket, name, 0), false, comments, plainSecrets);
    }

    synchronized Done commit(String user, String id, String comments, boolean force, boolean plainSecrets) {
        Snapshot flow = workspace.current();
        if (!force && changes(flow, id).isEmpty())
            throw Refusal.conflict(flow.index().describe(id) + " has no local changes to commit.");
        return save(user, flow, id, versionOf(flow, id), force, comments, plainSecrets);
    }

    /** @param version null for the latest */
    synchronized Done change(String user, String id, @Nullable Integer version, boolean discard) {
        registry.refresh();
        Snapshot flow = workspace.current();
        Coordinates at = versionOf(flow, id);
        if (!discard && !changes(flow, id).isEmpty())
            throw Refusal.conflict(flow.index().describe(id) + " has local changes. Commit or revert them first.");
        Coordinates wanted = resolve(at.bucket(), at.flow(), version);
        return become(
                user, flow, id, wanted, "Change " + flow.index().describe(id) + " to version " + wanted.version());
    }

    synchronized Done revert(String user, String id) {
        Snapshot flow = workspace.current();
        return become(
                user, flow, id, versionOf(flow, id), "Revert " + flow.index().describe(id));
    }

    synchronized Outcome stop(String user, String id) {
        Snapshot flow = workspace.current();
        group(flow, id);
        return link(user, id, "", "Stop version control of " + flow.index().describe(id));
    }

    /** @param version null for the latest */
    Done add(
            String user,
            String bucket,
            String name,
            @Nullable Integer version,
            String parentId,
            @Nullable Position place) {
        registry.refresh();
        Coordinates at = resolve(bucket, name, version);
        Flow stored = tied(at);
        var id = new AtomicReference<String>();
        Outcome outcome = workspace.edit(Workspace.ANY_REVISION, user, "Import " + at, flow -> {
            FlowEditor editor = workspace.editor(flow);
            Group blank = Group.of(editor.freeName(name, parentId));
            String added = editor.add(
                    parentId, place == null ? blank : blank.with(blank.header().at(place)));
            new GroupVersion(editor, added).put(stored);
            id.set(added);
            return editor.flow();
        });
        return new Done(outcome, requireNonNull(id.get()), at);
    }

    private Done save(
            String user,
            Snapshot flow,
            String id,
            Coordinates base,
            boolean force,
            String comments,
            boolean plainSecrets) {
        if (flow.index().children(id).isEmpty())
            throw Refusal.conflict(flow.index().describe(id) + " is empty. Add something to it first.");
        try {
            new GroupVersion(workspace.editor(flow.flow()), id).checkServiceNames();
        } catch (EditException e) {
            throw Refusal.conflict(String.valueOf(e.getMessage()));
        }
        String text = text(flow, id, base.flow());
        if (!plainSecrets) refusePlainSecrets(flow, id);
        Coordinates made = registry.commit(base, force, text, user, clock.instant(), comments);
        try {
            return new Done(link(user, id, made.toString(), "Commit " + made), id, made);
        } catch (Refusal e) {
            throw new Refusal(
                    e.status(),
                    "Version " + made.version() + " is in the registry, but the group could not be tied to it. "
                            + e.getMessage());
        }
    }

    /** Git does not forget, so what only looks like a secret stops a commit too. */
    private void refusePlainSecrets(Snapshot flow, String id) {
        Flow taken = new GroupVersion(workspace.editor(flow.flow()), id)
                .take(flow.element(id).name());
        List<String> found =
                Lint.of(taken, new Planner(workspace.catalog(), clock).inspect(taken), workspace.catalog()).stream()
                        .filter(finding -> finding.rule() == Rule.PLAIN_SECRET)
                        .map(finding -> finding.problem().subject()
                                + (finding.problem().property() == null
                                        ? ""
                                        : ", property \"" + finding.problem().property() + "\""))
                        .toList();
        if (found.isEmpty()) return;
        throw Refusal.conflict("This looks like a secret, and would stay in git for good: " + String.join("; ", found)
                + ". Put it in a sensitive parameter, or commit with \"allowPlainSecrets\" if it is none.");
    }

    private Done become(String user, Snapshot flow, String id, Coordinates at, String description) {
        Flow version = tied(at);
        List<Element> steps = flow.index().within(id).stream()
                .filter(element -> element instanceof ProcessorSpec && !element.isDisabled())
                .toList();
        boolean wasRunning = !steps.isEmpty()
                && steps.stream().allMatch(step -> flow.running().contains(step.id()));
        Outcome outcome = workspace.edit(flow.revision(), user, description, now -> {
            FlowEditor editor = workspace.editor(now);
            new GroupVersion(editor, id).put(version);
            return editor.flow();
        });
        return new Done(
                wasRunning ? new Outcome(outcome.before(), workspace.start(List.of(id)), outcome.notes()) : outcome,
                id,
                at);
    }

    private Outcome link(String user, String id, String coordinates, String description) {
        return workspace.edit(Workspace.ANY_REVISION, user, description, flow -> {
            FlowEditor editor = workspace.editor(flow);
            editor.replace(editor.index().group(id).with(Group.REGISTRY_FLOW, coordinates));
            return editor.flow();
        });
    }

    private Coordinates resolve(String bucket, String name, @Nullable Integer version) {
        return new Coordinates(
                bucket, name, version == null ? registry.versions(bucket, name).size() : version);
    }

    private String text(Snapshot flow, String id, String name) {
        return new YamlWriter(workspace.catalog())
                .writeKeepingIds(new GroupVersion(workspace.editor(flow.flow()), id).take(name))
                .text();
    }

    private Flow tied(Coordinates at) {
        Flow version = read(at);
        return version.with(version.root().with(Group.REGISTRY_FLOW, at.toString()));
    }

    /** Through the writer, which leaves out any secret that somebody has pushed with git itself. */
    Flow read(Coordinates at) {
        String text = new YamlWriter(workspace.catalog())
                .writeKeepingIds(registry.read(at))
                .text();
        return linked(YamlReader.read(at.name() + Coordinates.SUFFIX, text.getBytes(UTF_8)));
    }

    private Flow linked(Flow flow) {
        return ServiceLinks.byId(Renaming.unique(flow), workspace.catalog());
    }
}
