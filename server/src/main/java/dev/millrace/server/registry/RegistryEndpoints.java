package dev.millrace.server.registry;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.flow.model.Position;
import dev.millrace.server.flow.FlowChange;
import dev.millrace.server.flow.FlowViews;
import dev.millrace.server.flow.Point;
import dev.millrace.server.flow.TextEndpoints.FlowFormat;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.workspace.Workspace;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the flow registry holds. */
public final class RegistryEndpoints implements Endpoints {
    private static final String VERSIONS = "/api/registry/buckets/{bucket}/flows/{flow}/versions";

    /** @param location the git repository */
    public record BucketList(String location, List<Bucket> buckets) {}

    /** A folder of flows. It comes with its first flow. */
    public record Bucket(String name, List<RegisteredFlow> flows) {}

    /** A flow in a bucket. */
    public record RegisteredFlow(String name, FlowVersion latest) {}

    /** @param versions the latest first */
    public record VersionList(List<FlowVersion> versions) {}

    /**
     * A version to add to the flow, as a new group under version control.
     *
     * @param version the latest, if left out
     * @param groupId where the new group goes; the root, if left out
     */
    public record VersionImport(
            String bucket,
            String flow,
            @Nullable Integer version,
            @Nullable String groupId,
            @Nullable Point position) {}

    private final Workspace workspace;
    private final FlowViews views;
    private final Registry registry;
    private final VersionControl control;
    private final GroupVersionEndpoints groups;

    public RegistryEndpoints(Workspace workspace, FlowViews views, Registry registry, Clock clock) {
        this.workspace = workspace;
        this.views = views;
        this.registry = registry;
        this.control = new VersionControl(workspace, registry, clock);
        this.groups = new GroupVersionEndpoints(workspace, views, registry, control, clock);
    }

    @Override
    public void declare(Routes routes) {
        routes.get(
                "/api/registry/buckets",
                Role.VIEWER,
                "The registry's buckets, with their flows",
                BucketList.class,
                request -> buckets());
        routes.get(VERSIONS, Role.VIEWER, "The versions of a flow in the registry", VersionList.class, this::versions);
        routes.download(VERSIONS + "/{version}", Role.VIEWER, "One version as a file", this::download)
                .query("format", FlowFormat.class, "YAML, if left out");
        routes.post(
                "/api/registry/imports",
                Role.EDITOR,
                "Adds a version as a new group, whose ref is \"group\"",
                VersionImport.class,
                FlowChange.class,
                this::add);
        groups.declare(routes);
    }

    private BucketList buckets() {
        registry.refresh();
        var flows = new TreeMap<String, List<RegisteredFlow>>();
        for (Coordinates latest : registry.flows()) {
            flows.computeIfAbsent(latest.bucket(), unused -> new ArrayList<>())
                    .add(new RegisteredFlow(
                            latest.flow(),
                            registry.versions(latest.bucket(), latest.flow()).getLast()));
        }
        return new BucketList(
                registry.location(),
                flows.entrySet().stream()
                        .map(bucket -> new Bucket(bucket.getKey(), bucket.getValue()))
                        .toList());
    }

    private VersionList versions(Request request) {
        registry.refresh();
        return new VersionList(
                registry.versions(request.path("bucket"), request.path("flow")).reversed());
    }

    private Download download(Request request) {
        String number = request.path("version");
        if (!number.matches("\\d{1,9}")) throw Refusal.badRequest("The version must be a whole number.");
        registry.refresh();
        var at = new Coordinates(request.path("bucket"), request.path("flow"), Integer.parseInt(number));
        return request.query("format", FlowFormat.class)
                .orElse(FlowFormat.YAML)
                .download(at.flow() + "-" + at.version(), control.read(at), workspace.catalog());
    }

    private FlowChange add(Request request, VersionImport given) {
        Point at = given.position();
        String parentId =
                requireNonNullElse(given.groupId(), workspace.current().index().rootId());
        VersionControl.Done done = control.add(
                request.user(),
                given.bucket(),
                given.flow(),
                given.version(),
                parentId,
                at == null ? null : new Position(at.x(), at.y()));
        request.audit("Import " + done.version());
        return views.change(done.outcome(), Map.of("group", done.groupId()), List.of());
    }
}
