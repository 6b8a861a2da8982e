package dev.millrace.server;

import dev.millrace.api.Severity;
import dev.millrace.api.index.KeepComments;
import dev.millrace.engine.Bulletin;
import dev.millrace.engine.run.Causes;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.Certificates;
import dev.millrace.server.access.Fingerprint;
import dev.millrace.server.access.SelfSigned;
import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.OpenApi;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Routes;
import dev.millrace.server.http.Site;
import dev.millrace.server.http.WebServer;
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
import org.jspecify.annotations.Nullable;

/** A running flow, and the HTTP server through which it is watched and changed. This is the wiring of both. */
@KeepComments
public final class Server implements Closeable {
    private final ServerOptions options;
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Workspace workspace;
    private final Site site;
    private final @Nullable String fingerprint;
    private final Access access;
    private final Health health;
    private final Routes routes;

    /** Returns once the server answers. */
    public Server(ServerOptions options) throws IOException {
        this.options = options;
        Path data = options.engine().dataFolder();
        try {
            ServerSocketChannel port = own(options.network().bind());
            site = options.network().site(port.socket().getLocalPort());
            workspace = own(new Workspace(options.flowFile(), options.parameters(), options.catalog(), options.engine()));
            Certificates certificates = certificates();
            fingerprint = certificates == null ? null : Fingerprint.of(certificates.own());
            access = own(new Access(data, site, options.engine().clock(), options.hashRounds()));
            if (options.adminPassword() != null) access.setAdminPassword(options.adminPassword(), this::error);
            health = new Health(workspace.engine().fatal()::isDone);
            routes = Routes.of(endpoints());
            own(new WebServer(
                    port, certificates == null ? null : certificates.context(), site, routes, access, this::error));
            own(new Contact(site.local(), access.terminalToken(), fingerprint).publish(data));
        } catch (IOException | RuntimeException e) {
            closeAll();
            throw e;
        }
    }

    private List<Endpoints> endpoints() {
        var all = new ArrayList<>(access.endpoints());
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
