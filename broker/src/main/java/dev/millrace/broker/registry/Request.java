package dev.millrace.broker.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.millrace.broker.registry.Refusal.Code;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * A request that has been let in. The registry has no sign-in, so it must tell programs on this machine from the web pages
 * that a browser here has open.
 *
 * @param path its segments, decoded
 */
record Request(String method, List<String> path, Map<String, String> query, JsonNode body) {
    static final int MAX_BYTES = 1 << 20;

    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final Pattern JSON =
            Pattern.compile("(?i)application/(json|octet-stream|vnd\\.schemaregistry(\\.v1)?\\+json)\\s*(;.*)?");

    static Request of(HttpExchange exchange) throws IOException {
        // A page can have its own host name lead here, but then that name is in the header.
        if (!LOOPBACK.matcher(header(exchange, "Host")).matches())
            throw new Refusal(Code.FORBIDDEN, "This registry answers only to localhost and 127.0.0.1.");
        if (!header(exchange, "Origin").isEmpty())
            throw new Refusal(Code.FORBIDDEN, "This registry does not answer web pages.");

        List<String> path = Stream.of(exchange.getRequestURI().getRawPath().split("/"))
                .filter(segment -> !segment.isEmpty())
                .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
                .toList();
        var query = new HashMap<String, String>();
        for (String pair : Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")
                .split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) query.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
        }
        String method = exchange.getRequestMethod();
        return new Request(
                method,
                path,
                query,
                Set.of("POST", "PUT").contains(method) ? body(exchange) : MissingNode.getInstance());
    }

    boolean flag(String name) {
        return Boolean.parseBoolean(query.get(name));
    }

    private static JsonNode body(HttpExchange exchange) throws IOException {
        if (!JSON.matcher(header(exchange, "Content-Type")).matches())
            throw new Refusal(Code.WRONG_MEDIA_TYPE, "Send the header \"Content-Type: application/json\".");
        byte[] bytes = exchange.getRequestBody().readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES)
            throw new Refusal(Code.TOO_LARGE, "The request is larger than 1 MB, which is the limit.");
        try {
            return JsonMapper.shared().readTree(bytes);
        } catch (JacksonException e) {
            throw new Refusal(Code.BAD_REQUEST, "The request is not JSON: " + e.getOriginalMessage());
        }
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }
}
