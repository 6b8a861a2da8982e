package dev.millrace.server;

import dev.millrace.api.Severity;
import dev.millrace.api.index.KeepComments;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.run.Causes;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.Certificates;
import dev.millrace.server.access.Fingerprint;
import dev.millrace.server.access.SelfSigned;
import dev.millrace.server.catalog.CatalogEndpoints;
import dev.millrace.server.cluster.ClusterNode;
import dev.millrace.server.flow.FlowEndpoints;
import dev.millrace.server.flow.FlowViews;
import dev.millrace.server.flow.RunEndpoints;
import dev.millrace.server.flow.ScheduleEndpoints;
import dev.millrace.server.flow.TextEndpoints;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.OpenApi;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Routes;
import dev.millrace.server.http.Site;
import dev.millrace.server.http.WebServer;
import dev.millrace.server.nifi.NifiApi;
import dev.millrace.server.nodes.ClusterEndpoints;
import dev.millrace.server.nodes.Membership;
import dev.millrace.server.provenance.Indexer;
import dev.millrace.server.provenance.ProvenanceEndpoints;
import dev.millrace.server.registry.Registry;
import dev.millrace.server.registry.RegistryEndpoints;
import dev.millrace.server.watch.Watch;
import dev.millrace.server.workspace.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A running flow, and the HTTP server through which it is watched and changed. This is the wiring of both. */
@KeepComments
public final class Server implements Closeable {
    private final ServerOptions options;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Workspace workspace;
    private final Registry registry;
    private final Site site;
    private final @Nullable String fingerprint;
    private final Access access;
    private final Health health;
    private final Watch watch;
    private final Routes routes;
    private final @Nullable ClusterNode node;

    /** Returns once the server answers. */
    public Server(ServerOptions options) throws IOException {
        this.options = options;
        Path data = options.engine().dataFolder();
        try {
            ServerSocketChannel port = own(options.network().bind());
            site = options.network().site(port.socket().getLocalPort());
            Certificates certificates = certificates();
            SSLContext tls = certificates == null ? null : certificates.context();
            fingerprint = certificates == null ? null : Fingerprint.of(certificates.own());
            ClusterNode member = options.node() == null ? null : own(new ClusterNode(options.node(), data, site.url()));
            node = member;
            access = new Access(data, site, options.engine().clock(), options.hashRounds(), member);
            registry = own(Registry.in(data, options.registry()));
            // This locks the data folder and starts the flow, so all that a user can get wrong comes before it.
            workspace = own(new Workspace(
                    options.flowFile(),
                    options.parameters(),
                    options.catalog(),
                    member == null ? options.engine() : member.inCluster(options.engine()),
                    registry,
                    member));
            own(access);

            health = new Health(workspace.engine().fatal()::isDone);
            watch = own(new Watch(
                    workspace, figures -> member == null ? figures : member.attach(workspace(), figures), this::error));
            own(new Indexer(workspace.engine().provenance(), this::error));
            routes = Routes.of(endpoints());
            if (member != null) own(member.join(routes));
            if (options.adminPassword() != null) access.setAdminPassword(options.adminPassword(), this::error);
            var web = new WebServer(port, tls, site, routes, access, this::error);
            // Closed last: the server stays live while the runs in hand finish, but takes no more work.
            opened.remove(port);
            opened.addLast(web);
            opened.push(web::drain);
            own(new Contact(site.local(), access.terminalToken(), fingerprint).publish(data));
        } catch (IOException | RuntimeException e) {
            closeAll();
            throw e;
        }
    }

    private List<Endpoints> endpoints() {
        var all = new ArrayList<>(access.endpoints());
        var views = new FlowViews(workspace);
        all.add(new FlowEndpoints(workspace, views));
        all.add(new TextEndpoints(workspace, views));
        all.add(new RunEndpoints(workspace, views));
        all.add(new ScheduleEndpoints(options.engine().clock()));
        all.add(new RegistryEndpoints(
                workspace, views, registry, options.engine().clock()));
        all.add(new CatalogEndpoints(options.catalog()));
        all.addAll(watch.endpoints());
        all.add(new ProvenanceEndpoints(workspace, watch.viewer()));
        Membership membership = node == null ? new Membership.Alone() : node;
        all.add(new NifiApi(workspace, views, watch, access, membership));
        all.add(new ClusterEndpoints(membership));
        all.add(health);
        all.add(new OpenApi());
        return all;
    }

    /** The address to give to people. */
    public URI url() {
        return site.url();
    }

    /** Of its certificate, if it has one. */
    public Optional<String> fingerprint() {
        return Optional.ofNullable(fingerprint);
    }

    /** A new link that signs admin in, once. */
    public String signInLink() {
        return access.adminLink();
    }

    public Workspace workspace() {
        return workspace;
    }

    /** Completes if it has retired from its cluster, and has nothing left to do but be closed. */
    public CompletableFuture<?> retired() {
        return node == null ? new CompletableFuture<>() : node.retired();
    }

    List<Operation> routes() {
        return routes.table();
    }

    @Override
    public void close() {
        health.stopping();
        closeAll();
    }

    private @Nullable Certificates certificates() throws IOException {
        return switch (options.network().tls()) {
            case null -> null;
            case Network.Tls.Given given -> Certificates.read(given.certificate(), given.key());
            case Network.Tls.Own own ->
                SelfSigned.in(
                        options.engine().dataFolder().resolve("tls"),
                        options.network().localName(),
                        options.engine().clock().instant());
        };
    }

    private <T extends AutoCloseable> T own(T part) {
        opened.push(part);
        return part;
    }

    private synchronized void closeAll() {
        while (!opened.isEmpty()) {
            try {
                opened.pop().close();
            } catch (Exception e) {
                error("The server did not stop cleanly: " + Causes.describe(e));
            }
        }
    }

    private void error(String message) {
        options.engine()
                .listener()
                .bulletin(new Bulletin(options.engine().clock().instant(), Severity.ERROR, "", "", message));
    }
}
