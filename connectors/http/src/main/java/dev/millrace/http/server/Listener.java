package dev.millrace.http.server;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.api.SslContextService;
import dev.millrace.http.HttpProtocols;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLEngine;
import org.eclipse.jetty.alpn.server.ALPNServerConnectionFactory;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http2.server.HTTP2ServerConnectionFactory;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;

/** The HTTP server of a step that listens. */
final class Listener implements Closeable {
    /** The name of the gauge that shows the port, which the system chooses if the setting is 0. */
    static final String PORT_GAUGE = "port";

    private static final long GRACE_SECONDS = 2;

    enum ClientCertificate {
        IGNORED,
        WANTED,
        NEEDED
    }

    /** Deals with a request, on a thread that may wait. It may leave the answer for later, or throw a {@link Refusal}. */
    interface Receiver {
        void receive(Exchange exchange) throws IOException;
    }

    private final ServerSettings settings;
    private final @Nullable String host;
    private final Context context;
    private final Server server;
    private final GracefulHandler requests;
    private final Map<String, ServerConnector> ports = new LinkedHashMap<>();

    /** @param host null for every interface */
    Listener(ServerSettings settings, @Nullable String host, int threads, Context context, Receiver receiver) {
        this.settings = settings;
        this.host = host;
        this.context = context;
        var pool = new QueuedThreadPool(threads, 2);
        pool.setName("millrace-http");
        pool.setDaemon(true);
        server = new Server(pool);
        requests = new GracefulHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                serve(new Exchange(request, response, callback), receiver);
                return true;
            }
        });
        server.setHandler(requests);
    }

    /** Before {@link #start}. The gauge's name is the connector's too. */
    void addPort(String gauge, int port, ClientCertificate certificate) {
        var connector = new ServerConnector(server, 0, -1, protocols(certificate));
        connector.setName(gauge);
        connector.setHost(host);
        connector.setPort(port);
        connector.setAcceptQueueSize(1024);
        server.addConnector(connector);
        ports.put(gauge, connector);
    }

    void start() throws IOException {
        try {
            server.start();
        } catch (Exception e) {
            stop();
            String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
            throw new IOException(
                    e.getMessage() + cause + ". Choose a port that is free, and an address of this machine.", e);
        }
        ports.forEach((gauge, connector) -> context.gauge(gauge, (long) connector.getLocalPort()));
    }

    /** Answers new requests with 503, and gives those in hand a moment to be answered. */
    @Override
    public void close() throws IOException {
        try {
            requests.shutdown().get(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            context.report(
                    Severity.WARN,
                    requests.getCurrentRequestCount()
                            + " requests had no answer yet when the step stopped, and were cut off.");
        }
        ports.keySet().forEach(gauge -> context.gauge(gauge, null));
        stop();
    }

    private void stop() throws IOException {
        try {
            server.stop();
        } catch (Exception e) {
            throw new IOException("The HTTP server did not stop: " + e.getMessage(), e);
        }
    }

    private void serve(Exchange exchange, Receiver receiver) {
        try {
            receiver.receive(exchange);
        } catch (Refusal refusal) {
            exchange.refuse(refusal, context);
        } catch (BadDataException e) {
            exchange.refuse(new Refusal(HttpStatus.BAD_REQUEST_400, String.valueOf(e.getMessage())), context);
        } catch (IOException e) {
            exchange.refuse(
                    new Refusal(
                            HttpStatus.BAD_REQUEST_400,
                            "The body cannot be read: " + Objects.requireNonNullElse(e.getMessage(), "it ends too soon")
                                    + "."),
                    context);
        }
    }

    private ConnectionFactory[] protocols(ClientCertificate certificate) {
        var configuration = new HttpConfiguration();
        configuration.setSendServerVersion(false);
        // Or a value that differs from an earlier one only in case, such as a token, would be taken for it.
        configuration.setHeaderCacheCaseSensitive(true);
        configuration.setRequestHeaderSize((int) settings.headerLimit().bytes());
        var http1 = new HttpConnectionFactory(configuration);
        SslContextService tls = settings.tls();
        if (tls == null) return new ConnectionFactory[] {http1};
        // Whether the certificate names the host is for the client to judge.
        configuration.addCustomizer(new SecureRequestCustomizer(false));
        var engines = new Engines(tls, certificate);
        if (settings.protocols() == HttpProtocols.HTTP_1_1) {
            return new ConnectionFactory[] {new SslConnectionFactory(engines, http1.getProtocol()), http1};
        }
        var choice = new ALPNServerConnectionFactory();
        var secure = new SslConnectionFactory(engines, choice.getProtocol());
        var http2 = new HTTP2ServerConnectionFactory(configuration);
        if (settings.protocols() == HttpProtocols.H2) return new ConnectionFactory[] {secure, choice, http2};
        choice.setDefaultProtocol(http1.getProtocol());
        return new ConnectionFactory[] {secure, choice, http2, http1};
    }

    /** Asks the service at each connection, so that a renewed certificate is used at once. */
    private static final class Engines extends SslContextFactory.Server {
        private final SslContextService tls;

        Engines(SslContextService tls, ClientCertificate certificate) {
            this.tls = tls;
            setSslContext(tls.sslContext());
            setWantClientAuth(certificate == ClientCertificate.WANTED);
            setNeedClientAuth(certificate == ClientCertificate.NEEDED);
        }

        @Override
        public SSLEngine newSSLEngine(String peerHost, int peerPort) {
            SSLEngine engine = tls.sslContext().createSSLEngine(peerHost, peerPort);
            customize(engine);
            return engine;
        }
    }
}
