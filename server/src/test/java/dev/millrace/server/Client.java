package dev.millrace.server;

import dev.millrace.server.http.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One caller of a {@link TestServer}. A body of bytes or text is sent as it is, and any other as JSON. */
public record Client(HttpClient http, URI url, Map<String, String> headers, List<String> serverLog) {
    public Client with(String header, String value) {
        var more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(http, url, more, serverLog);
    }

    public Client withToken(String token) {
        return with("Authorization", "Bearer " + token);
    }

    public Answer get(String path) {
        return call("GET", path, null);
    }

    /** The answer to a GET that must succeed. */
    public <T> T get(String path, Class<T> type) {
        return get(path).as(type);
    }

    public Answer post(String path) {
        return call("POST", path, null);
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return call("PUT", path, body);
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    public Answer call(String method, String path, Object body) {
        return new Answer(send(method, path, body, HttpResponse.BodyHandlers.ofByteArray()), serverLog);
    }

    /** Opens a stream of server-sent events. */
    public <E> Events<E> events(String path, Class<E> type) {
        HttpResponse<Stream<String>> response = send("GET", path, null, HttpResponse.BodyHandlers.ofLines());
        if (response.statusCode() != 200)
            throw new AssertionError(
                    response.statusCode() + " " + response.body().toList());
        return new Events<>(response.body(), type);
    }

    <T> HttpResponse<T> send(String method, String path, Object body, HttpResponse.BodyHandler<T> handler) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                .timeout(Duration.ofSeconds(60))
                .method(
                        method,
                        switch (body) {
                            case null -> HttpRequest.BodyPublishers.noBody();
                            case HttpRequest.BodyPublisher publisher -> publisher;
                            case byte[] bytes -> HttpRequest.BodyPublishers.ofByteArray(bytes);
                            case String text -> HttpRequest.BodyPublishers.ofString(text);
                            default -> HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body));
                        });
        headers.forEach(request::header);
        return http.sendAsync(request.build(), handler).join();
    }
}
