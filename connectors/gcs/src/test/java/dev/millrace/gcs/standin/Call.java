package dev.millrace.gcs.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** One request, and the means to answer it. */
public record Call(HttpExchange exchange, Map<String, String> query) {
    private static final Gson JSON = new Gson();

    Call(HttpExchange exchange) {
        this(exchange, pairs(Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "")));
    }

    static Map<String, String> pairs(String form) {
        var pairs = new HashMap<String, String>();
        for (String pair : form.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) pairs.put(parts[0], URLDecoder.decode(parts[1], UTF_8));
        }
        return pairs;
    }

    /** Empty if there is none. */
    public String header(String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
    }

    /** Empty if there is none. */
    public String parameter(String name) {
        return query.getOrDefault(name, "");
    }

    InputStream body() throws IOException {
        InputStream raw = exchange.getRequestBody();
        return header("Content-Encoding").equals("gzip") ? new GZIPInputStream(raw) : raw;
    }

    Call with(String header, Object value) {
        exchange.getResponseHeaders().set(header, value.toString());
        return this;
    }

    void answer(int status) throws IOException {
        exchange.sendResponseHeaders(status, -1);
    }

    void answer(int status, Object json) throws IOException {
        byte[] bytes = JSON.toJson(json).getBytes(UTF_8);
        with("Content-Type", "application/json; charset=UTF-8").exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
