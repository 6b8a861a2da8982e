package dev.millrace.records.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.records.avro.JsonTree;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A server that gives the answers that a test sets, as a registry words them, and notes what it is asked. */
final class ScriptedRegistry implements AutoCloseable {
    private record Reply(int status, String body) {}

    final List<String> requests = new CopyOnWriteArrayList<>();
    final Map<String, List<String>> lastHeaders = new ConcurrentHashMap<>();
    private final Map<String, Reply> replies = new ConcurrentHashMap<>();
    private final HttpServer server;

    ScriptedRegistry() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().getRawPath();
                requests.add(exchange.getRequestMethod() + " " + path);
                lastHeaders.putAll(exchange.getRequestHeaders());
                Reply reply = replies.getOrDefault(
                        path, new Reply(404, "{\"error_code\": 40403, \"message\": \"Schema not found\"}"));
                exchange.sendResponseHeaders(reply.status(), 0);
                exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
            }
        });
        server.start();
    }

    void reply(String path, int status, String body) {
        replies.put(path, new Reply(status, body));
    }

    void add(String subject, int version, int id, String schema, Map<?, ?>... references) {
        String entry = JsonTree.print(Map.of(
                "subject", subject, "version", version, "id", id, "schema", schema, "references", List.of(references)));
        reply("/schemas/ids/" + id, 200, entry);
        reply("/schemas/ids/" + id + "/versions", 200, "[" + entry + "]");
        reply("/subjects/" + subject + "/versions/" + version, 200, entry);
        reply("/subjects/" + subject + "/versions/latest", 200, entry);
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
