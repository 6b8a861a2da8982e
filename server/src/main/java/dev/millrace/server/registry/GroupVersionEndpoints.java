package dev.millrace.server.registry;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.diff.Change;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.read.UnreadableFlowException;
import dev.millrace.server.flow.FlowChange;
import dev.millrace.server.flow.FlowViews;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.workspace.Snapshot;
import dev.millrace.server.workspace.Workspace;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Version control of the flow's groups. */
public final class GroupVersionEndpoints implements Endpoints {
    private static final String GROUP = "/api/versioned-groups/{id}";

    /** How long the list of groups goes without asking a remote registry for news. */
    private static final Duration FRESHNESS = Duration.ofMinutes(1);

    /** The groups under version control. */
    public record VersionedGroupList(List<VersionedGroup> groups) {}

    /** How a group differs from its version. */
    public record LocalChangeList(List<LocalChange> changes) {}

    /**
     * One difference, as {@code millrace diff} finds it.
     *
     * @param details a line or more for each setting
     */
    public record LocalChange(Change.Kind kind, String subject, List<String> details) {}

    /**
     * A new flow for the registry.
     *
     * @param bucket made if it is new
     * @param allowPlainSecrets commits even what lint takes for a secret in plain text
     */
    public record FirstCommit(
            String bucket,
            String flow,
            @Nullable String comments,
            @Nullable Boolean allowPlainSecrets) {}

    /**
     * The next version of a flow.
     *
     * @param force commits even if the registry has later versions, whose changes are then left out
     * @param allowPlainSecrets commits even what lint takes for a secret in plain text
     */
    public record NextCommit(
            @Nullable String comments,
            @Nullable Boolean force,
            @Nullable Boolean allowPlainSecrets) {}

    /**
     * The version that a group is to become.
     *
     * @param version the latest, if left out
     * @param discardChanges without it, a group with local changes is refused
     */
    public record VersionChoice(
            @Nullable Integer version, @Nullable Boolean discardChanges) {}

    private final Workspace workspace;
    private final FlowViews views;
    private final Registry registry;
    private final VersionControl control;
    private final Clock clock;

    private Instant fetched = Instant.MIN;
    private @Nullable String unreachable;
    private long comparedRevision = Workspace.ANY_REVISION;
    private final Map<String, Boolean> modified = new HashMap<>();

    GroupVersionEndpoints(
            Workspace workspace, FlowViews views, Registry registry, VersionControl control, Clock clock) {
        this.workspace = workspace;
        this.views = views;
        this.registry = registry;
        this.control = control;
        this.clock = clock;
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/versioned-groups",
                Role.VIEWER,
                "The groups under version control, and how they stand",
                VersionedGroupList.class,
                request -> list());
        routes.get(GROUP + "/changes", Role.VIEWER, "A group's local changes", LocalChangeList.class, this::changes);
        routes.post(
                GROUP,
                Role.EDITOR,
                "Starts version control: commits a group as version 1 of a new flow",
                FirstCommit.class,
                FlowChange.class,
                (request, given) -> done(
                        request,
                        control.start(
                                request.user(),
                                request.path("id"),
                                given.bucket(),
                                given.flow(),
                                requireNonNullElse(given.comments(), ""),
                                isSet(given.allowPlainSecrets()))));
        routes.post(
                GROUP + "/commits",
                Role.EDITOR,
                "Commits a group's local changes; 409 if somebody has committed meanwhile",
                NextCommit.class,
                FlowChange.class,
                (request, given) -> done(
                        request,
                        control.commit(
                                request.user(),
                                request.path("id"),
                                requireNonNullElse(given.comments(), ""),
                                isSet(given.force()),
                                isSet(given.allowPlainSecrets()))));
        routes.post(
                GROUP + "/revert",
                Role.EDITOR,
                "Drops a group's local changes; 409 if that would strand queued data",
                FlowChange.class,
                request -> done(request, control.revert(request.user(), request.path("id"))));
        routes.put(
                GROUP + "/version",
                Role.EDITOR,
                "Changes a group to another version; 409 if that would strand queued data",
                VersionChoice.class,
                FlowChange.class,
                (request, given) -> done(
                        request,
                        control.change(
                                request.user(), request.path("id"), given.version(), isSet(given.discardChanges()))));
        routes.delete(
                GROUP,
                Role.EDITOR,
                "Stops version control; the group and the registry stay as they are",
                FlowChange.class,
                request -> views.change(control.stop(request.user(), request.path("id"))));
    }

    private synchronized VersionedGroupList list() {
        Snapshot flow = workspace.current();
        if (flow.revision() != comparedRevision) modified.clear();
        comparedRevision = flow.revision();
        return new VersionedGroupList(flow.index().all(Group.class).stream()
                .flatMap(group -> Coordinates.of(group).stream().map(at -> describe(flow, group.id(), at)))
                .toList());
    }

    private VersionedGroup describe(Snapshot flow, String id, Coordinates at) {
        refreshIfDue();
        try {
            int latest = registry.versions(at.bucket(), at.flow()).size();
            boolean isModified = modified.computeIfAbsent(
                    id, unused -> !control.changes(flow, id).isEmpty());
            return new VersionedGroup(id, at.bucket(), at.flow(), at.version(), latest, isModified, unreachable);
        } catch (Refusal | UnreadableFlowException e) {
            return new VersionedGroup(
                    id,
                    at.bucket(),
                    at.flow(),
                    at.version(),
                    at.version(),
                    false,
                    unreachable == null ? e.getMessage() : unreachable);
        }
    }

    private void refreshIfDue() {
        if (fetched.plus(FRESHNESS).isAfter(clock.instant())) return;
        try {
            registry.refresh();
            unreachable = null;
        } catch (Refusal e) {
            unreachable = e.getMessage();
        }
        fetched = clock.instant();
    }

    private LocalChangeList changes(Request request) {
        return new LocalChangeList(control.changes(workspace.current(), request.path("id")).stream()
                .map(change -> new LocalChange(change.kind(), change.subject(), change.details()))
                .toList());
    }

    private FlowChange done(Request request, VersionControl.Done done) {
        request.audit(done.outcome().after().index().describe(done.groupId()) + " is at " + done.version());
        return views.change(done.outcome());
    }

    private static boolean isSet(@Nullable Boolean flag) {
        return requireNonNullElse(flag, false);
    }
}
