package dev.millrace.server.nifi;

import dev.millrace.server.access.Access;
import dev.millrace.server.flow.FlowViews;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.nodes.Membership;
import dev.millrace.server.watch.Watch;
import dev.millrace.server.workspace.Workspace;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The part of NiFi's REST API that scripts use, over the same workspace as {@code /api}. */
public final class NifiApi implements Endpoints {
    static final String BASE = "/nifi-api";

    /** The release of NiFi whose API this is. Clients decide by it what they may ask. */
    static final String VERSION = "2.7.2";

    private final Adapter adapter;
    private final Access access;
    private final Watch watch;
    private final Nodes nodes;

    public NifiApi(Workspace workspace, FlowViews views, Watch watch, Access access, Membership membership) {
        this.adapter = new Adapter(workspace, views);
        this.access = access;
        this.watch = watch;
        this.nodes = new Nodes(membership);
    }

    @Override
    public void declare(Routes routes) {
        routes.open(
                        "POST",
                        BASE + "/access/token",
                        "Signs in, and gives a bearer token",
                        Download.class,
                        request -> Download.text(
                                access.signIn(request, field(request, "username"), field(request, "password"))))
                .status(201);
        routes.delete(BASE + "/access/logout", Role.VIEWER, "Signs out", access::signOut)
                .status(200);
        routes.get(
                BASE + "/flow/current-user",
                Role.VIEWER,
                "Says who is calling",
                Dto.class,
                request -> Dto.of("identity", request.user()).with("anonymous", false));
        routes.download(
                BASE + "/flow/client-id",
                Role.VIEWER,
                "Gives an id for revisions",
                request -> Download.text(UUID.randomUUID().toString()));
        routes.get(
                BASE + "/flow/about",
                Role.VIEWER,
                "Says which API this is",
                Dto.class,
                request -> Dto.of(
                        "about",
                        Dto.of("title", "Millrace")
                                .with("version", VERSION)
                                .with("uri", request.baseUrl() + BASE + "/")));
        routes.get(
                BASE + "/flow/processor-types",
                Role.VIEWER,
                "Lists the types of processors",
                Dto.class,
                request -> adapter.with(
                        scene -> Dto.of("processorTypes", adapter.types().all(Kind.PROCESSOR))));
        routes.get(
                BASE + "/flow/controller-service-types",
                Role.VIEWER,
                "Lists the types of services",
                Dto.class,
                request -> adapter.with(scene ->
                        Dto.of("controllerServiceTypes", adapter.types().all(Kind.SERVICE))));
        routes.get(
                BASE + "/flow/controller/controller-services",
                Role.VIEWER,
                "Lists the services outside the flow, of which there are none",
                Dto.class,
                request -> Dto.of(Kind.SERVICE.listField, List.of()));
        for (Kind kind : Kind.values()) new ElementRoutes(adapter, kind).declare(routes);
        Stream.of(
                        new GroupRoutes(adapter),
                        new QueueRoutes(adapter, nodes),
                        new ContextRoutes(adapter),
                        new StatusRoutes(adapter, watch, nodes),
                        new NodeRoutes(nodes))
                .forEach(part -> part.declare(routes));
    }

    /** Python's clients write {@code True}. */
    static boolean flag(Request request, String name, boolean fallback) {
        return request.query(name).map(Boolean::parseBoolean).orElse(fallback);
    }

    private static String field(Request request, String name) {
        return request.form(name)
                .orElseThrow(() -> Refusal.badRequest("Send a form with \"username\" and \"password\"."));
    }
}
