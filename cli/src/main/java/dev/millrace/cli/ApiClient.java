package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.http.Failure;
import dev.millrace.server.http.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.function.Predicate;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

/** Calls a server's API. What the server refuses becomes an {@link IOException} with its message. */
final class ApiClient implements AutoCloseable {
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);
    private static final Duration ANSWER_LIMIT = Duration.ofMinutes(2);
    private static final String DATA = "data: ";

    private final URI url;
    private final String token;
    private final HttpClient http;

    /** @param fingerprint without one, the server's certificate must be from an authority that the JDK trusts */
    ApiClient(URI url, String token, @Nullable String fingerprint) {
        this.url = url;
        this.token = token;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(CONNECT_LIMIT);
        if (fingerprint != null) builder.sslContext(PinnedCertificate.context(fingerprint));
        this.http = builder.build();
    }

    /** An id or a name as a part of a path. */
    static String encode(String id) {
        return URLEncoder.encode(id, UTF_8).replace("+", "%20");
    }

    <T> T get(String path, Class<T> answer) throws IOException, InterruptedException {
        return call("GET", path, null, answer);
    }

    <T> T call(String method, String path, @Nullable Object body, Class<T> answer)
            throws IOException, InterruptedException {
        try (InputStream in = open(method, path, body)) {
            return parse(new String(in.readAllBytes(), UTF_8), answer);
        }
    }

    /** Hands on a stream's events, and returns true once the listener wants no more, or false if the server ends it. */
    <E> boolean listen(String path, Class<E> event, Predicate<E> wantsMore) throws IOException, InterruptedException {
        try (var lines = new BufferedReader(new InputStreamReader(open("GET", path, null), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith(DATA) && !wantsMore.test(parse(line.substring(DATA.length()), event))) return true;
            }
            return false;
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }

    private InputStream open(String method, String path, @Nullable Object body)
            throws IOException, InterruptedException {
        HttpResponse<InputStream> response = send(HttpRequest.newBuilder(URI.create(url + path))
                .timeout(ANSWER_LIMIT)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(Json.MAPPER.writeValueAsBytes(body)))
                .build());
        if (response.statusCode() / 100 == 2) return response.body();
        try (InputStream in = response.body()) {
            throw new IOException(Json.MAPPER.readValue(in, Failure.class).message());
        } catch (JacksonException notMillrace) {
            throw new IOException(
                    url + " answered with the status " + response.statusCode() + ". Is Millrace at that address?",
                    notMillrace);
        }
    }

    private HttpResponse<InputStream> send(HttpRequest request) throws IOException, InterruptedException {
        try {
            return http.send(request, HttpResponse.BodyHandlers.ofInputStream());
        } catch (ConnectException e) {
            throw new IOException("Nothing answers at " + url + ".", e);
        } catch (SSLHandshakeException e) {
            throw new IOException(
                    url + " is not trusted: " + e.getMessage() + ". If its certificate is self-signed, give"
                            + " --fingerprint with what the server printed when it started.",
                    e);
        }
    }

    private <T> T parse(String json, Class<T> type) throws IOException {
        try {
            // A later release may say more.
            return Json.MAPPER
                    .readerFor(type)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(json);
        } catch (JacksonException e) {
            throw new IOException("The answer of " + url + " is not what this release of Millrace expects.", e);
        }
    }
}
