package dev.millrace.server.http;

import dev.millrace.engine.run.Causes;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.MethodNotAllowedResponse;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.http.UriCompliance.Violation;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;

/** Serves a route table and the canvas. */
public final class WebServer implements AutoCloseable {
    private static final int FORM_LIMIT = 32 << 20;

    /** For all but the canvas's own files: nothing in an answer may run, be framed or be kept. */
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox",
            "X-Content-Type-Options", "nosniff",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cross-Origin-Opener-Policy", "same-origin",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final Site site;
    private final Consumer<String> errors;
    private final Answers answers = new Answers();
    private final Dispatcher dispatcher;
    private final Javalin javalin;

    /**
     * Starts to answer on a port that is already bound.
     *
     * @param errors hears of what fails in the server, as opposed to what callers get wrong
     */
    public WebServer(
            ServerSocketChannel port,
            @Nullable SSLContext tls,
            Site site,
            Routes routes,
            Guard guard,
            Consumer<String> errors) {
        this.site = site;
        this.errors = errors;
        this.dispatcher = new Dispatcher(site, guard, answers, errors);
        javalin = Javalin.start(config -> {
            configure(config);
            config.jetty.addConnector((server, http) -> connector(server, http, port, tls));
            // A proxy may pass the base path on, or strip it.
            for (String base : new LinkedHashSet<>(List.of(site.basePath(), ""))) {
                routes.table().forEach(operation -> add(config, base + operation.path(), operation));
            }
        });
    }

    /** Ends the streams, and from now on answers only GETs that need no sign-in. */
    public void drain() throws InterruptedException {
        dispatcher.drain();
        answers.endStreams();
    }

    @Override
    public void close() {
        javalin.stop();
    }

    private void add(JavalinConfig config, String path, Operation operation) {
        Handler handler = http -> dispatcher.dispatch(operation, http);
        config.routes.addHttpHandler(HandlerType.findOrCreate(operation.method()), path, handler);
        if (!operation.method().equals("GET")) return;
        // Left to itself, Javalin says 200 to any HEAD. A stream would never end, and a sign-in link would be spent.
        config.routes.head(
                path, operation.event() == null && operation.status() == 200 ? handler : WebServer::refuseMethod);
    }

    private static void refuseMethod(Context http) {
        Answers.refuse(http, 405, http.path() + " does not take " + http.method() + ".");
    }

    private void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.concurrency.useVirtualThreads = true;
        config.http.prefer405over404 = true;
        config.http.maxRequestSize = FORM_LIMIT;
        // An uploaded flow may hold secrets, so no part of it goes to a temporary file.
        config.jetty.multipartConfig.maxInMemoryFileSize(FORM_LIMIT, SizeUnit.BYTES);
        // Ids and names may hold a slash or a percent sign. No path is ever taken for a file's.
        config.jetty.modifyHttpConfiguration(http -> http.setUriCompliance(http.getUriCompliance()
                .with("ids", Violation.AMBIGUOUS_PATH_ENCODING, Violation.SUSPICIOUS_PATH_CHARACTERS)));
        config.jetty.modifyServletContextHandler(
                context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
        config.jetty.modifyServer(server -> server.setErrorHandler(new JsonErrors()));
        config.routes.before(http -> HEADERS.forEach(http::header));
        config.routes.exception(NotFoundResponse.class, (failure, http) -> unrouted(http));
        config.routes.exception(MethodNotAllowedResponse.class, (failure, http) -> refuseMethod(http));
        config.routes.exception(Exception.class, (failure, http) -> {
            errors.accept(
                    "The answer to " + http.method() + " " + http.path() + " failed: " + Causes.describe(failure));
            if (!http.res().isCommitted()) Answers.refuse(http, 500, Dispatcher.FAILED);
        });
    }

    private void unrouted(Context http) {
        String path = http.path();
        String base = site.basePath();
        boolean isRead = http.method().equals(HandlerType.GET) || http.method().equals(HandlerType.HEAD);
        if (isRead && path.equals(base)) http.redirect(base + "/");
        else if (!isRead || !Canvas.serve(http, path.substring(path.startsWith(base + "/") ? base.length() + 1 : 1))) {
            Answers.refuse(http, 404, "There is nothing at " + path + ". /api/openapi.json lists the routes.");
        }
    }

    private static Connector connector(
            Server server, HttpConfiguration http, ServerSocketChannel port, @Nullable SSLContext tls) {
        SslContextFactory.Server encryption = null;
        if (tls != null) {
            encryption = new SslContextFactory.Server();
            encryption.setSslContext(tls);
            // Whether the certificate fits the name is for the client to judge: one that pins it needs no name.
            http.addCustomizer(new SecureRequestCustomizer(false));
        }
        var connector = new ServerConnector(server, encryption, new HttpConnectionFactory(http));
        try {
            connector.open(port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }
}
