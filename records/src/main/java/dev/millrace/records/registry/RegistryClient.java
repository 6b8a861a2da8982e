package dev.millrace.records.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.DataSize;
import dev.millrace.records.avro.JsonTree;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;

/** Calls a Confluent-compatible registry at the first of its addresses that answers, and sorts out what went wrong. */
final class RegistryClient {
    private static final int MAX_BYTES = 16 << 20;
    private static final int MAX_QUOTE = 1000;
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

    /** A subject, a version or a schema is not there; a schema is incompatible; a schema or a version is invalid. */
    private static final Set<Integer> REFUSALS = Set.of(40401, 40402, 40403, 409, 40901, 42201, 42202, 42208);

    private final List<String> urls;
    private final Map<String, String> headers;
    private final @Nullable SslContextService tls;
    private final int timeoutMillis;
    private volatile int preferred;

    private record Reply(String url, int status, @Nullable Object json) {}

    RegistryClient(List<String> urls, Map<String, String> headers, @Nullable SslContextService tls, Duration timeout) {
        this.urls = urls;
        this.headers = headers;
        this.tls = tls;
        this.timeoutMillis = Math.clamp(timeout.toMillis(), 1, Integer.MAX_VALUE);
    }

    /** Text as one segment of a path. */
    static String segment(String text) {
        if (text.matches("\\.{0,2}")) throw new BadDataException("\"" + text + "\" cannot be the name of a subject.");
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /**
     * Gets an object, or posts one if there is a body.
     *
     * @param refusal starts the message of the {@link BadDataException} if the registry says no
     * @throws OutageException for anything but an answer or a refusal: the data is not at fault
     */
    Map<?, ?> call(String path, @Nullable Object body, String refusal) {
        Reply reply = send(path, body);
        Map<?, ?> json = reply.json() instanceof Map<?, ?> object ? object : Map.of();
        if (reply.status() == HttpURLConnection.HTTP_OK && !json.isEmpty()) return json;
        String said = json.get("message") instanceof String message
                ? " It says: " + message.substring(0, Math.min(message.length(), MAX_QUOTE))
                : "";
        if (json.get("error_code") instanceof Integer code && REFUSALS.contains(code))
            throw new BadDataException(refusal + said);
        String advice = switch (reply.status()) {
            case HttpURLConnection.HTTP_UNAUTHORIZED, HttpURLConnection.HTTP_FORBIDDEN ->
                "Check the user's name, password and rights.";
            default -> "Check that this is a registry's address.";
        };
        throw new OutageException("The schema registry at " + reply.url() + " answers with status " + reply.status()
                + ". " + advice + said);
    }

    /** Gets a list that not every registry gives; empty if this one does not. */
    List<?> optionalList(String path) {
        return send(path, null).json() instanceof List<?> list ? list : List.of();
    }

    private Reply send(String path, @Nullable Object body) {
        var troubles = new ArrayList<String>();
        int first = preferred;
        for (int i = 0; i < urls.size(); i++) {
            int index = (first + i) % urls.size();
            try {
                Reply reply = exchange(urls.get(index), path, body);
                if (!isPassing(reply.status())) {
                    preferred = index;
                    return reply;
                }
                troubles.add(reply.url() + " (status " + reply.status() + ")");
            } catch (IOException e) {
                troubles.add(urls.get(index) + " (" + e.getClass().getSimpleName() + ": " + e.getMessage() + ")");
            }
        }
        throw new OutageException("The schema registry cannot be reached at " + String.join(" or ", troubles) + ".");
    }

    private static boolean isPassing(int status) {
        return (status >= 500 && status != HttpURLConnection.HTTP_NOT_IMPLEMENTED) || status == 408 || status == 429;
    }

    private Reply exchange(String url, String path, @Nullable Object body) throws IOException {
        var connection = (HttpURLConnection) URI.create(url + path).toURL().openConnection();
        if (tls != null)
            ((HttpsURLConnection) connection)
                    .setSSLSocketFactory(tls.sslContext().getSocketFactory());
        connection.setConnectTimeout(timeoutMillis);
        connection.setReadTimeout(timeoutMillis);
        // The headers hold secrets, which are for this address only.
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", MEDIA_TYPE + ", application/json");
        headers.forEach(connection::setRequestProperty);
        if (body != null) {
            connection.setRequestProperty("Content-Type", MEDIA_TYPE);
            connection.setDoOutput(true);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(JsonTree.print(body).getBytes(UTF_8));
            }
        }
        int status = connection.getResponseCode();
        try (InputStream in = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            byte[] bytes = in == null ? new byte[0] : in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) throw new IOException("the answer is larger than " + new DataSize(MAX_BYTES));
            return new Reply(url, status, json(bytes));
        }
    }

    /** Null for what is not JSON, such as a proxy's error page. */
    private static @Nullable Object json(byte[] bytes) {
        try {
            return JsonTree.parse(new String(bytes, UTF_8));
        } catch (BadDataException e) {
            return null;
        }
    }
}
