package dev.millrace.broker.registry;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.millrace.broker.registry.Refusal.Code;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import tools.jackson.databind.json.JsonMapper;

/** Serves the API on loopback. */
final class HttpFront implements AutoCloseable {
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Api api;
    private final HttpServer server;

    /** @param port 0 for any that is free */
    HttpFront(Api api, int port) throws IOException {
        this.api = api;
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0, "/", this::serve);
        } catch (BindException e) {
            throw (BindException)
                    new BindException("Port " + port + " is in use. Choose another for the registry.").initCause(e);
        }
        server.setExecutor(threads);
        server.start();
    }

    String url() {
        return "http://" + server.getAddress().getAddress().getHostAddress() + ":"
                + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.close();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                send(exchange, 200, answer(Request.of(exchange)));
            } catch (Refusal refusal) {
                send(
                        exchange,
                        refusal.code.status(),
                        Map.of("error_code", refusal.code.number, "message", String.valueOf(refusal.getMessage())));
            }
        }
    }

    private Object answer(Request request) {
        try {
            return api.answer(request);
        } catch (Refusal refusal) {
            throw refusal;
        } catch (IOException e) {
            throw new Refusal(Code.STORE_FAILED, String.valueOf(e.getMessage()));
        } catch (RuntimeException e) {
            throw new Refusal(Code.INTERNAL, e.toString());
        }
    }

    private static void send(HttpExchange exchange, int status, Object answer) throws IOException {
        byte[] json = JsonMapper.shared().writeValueAsBytes(answer);
        exchange.getResponseHeaders().set("Content-Type", "application/vnd.schemaregistry.v1+json");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.sendResponseHeaders(status, json.length);
        exchange.getResponseBody().write(json);
    }
}
