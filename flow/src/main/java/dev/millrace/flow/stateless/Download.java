package dev.millrace.flow.stateless;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.SslContextService;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Gets documents over HTTP, within a limit of size and of time. */
record Download(Duration timeout, @Nullable SslContextService tls) {
    /** A URL without the parts in which people put passwords and tokens. */
    static String safe(String url) {
        return url.replaceFirst("[?#].*", "").replaceFirst("//[^/]*@", "//");
    }

    byte[] get(String url) throws IOException {
        HttpClient.Builder builder = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .version(HttpClient.Version.HTTP_1_1);
        if (tls != null) builder.sslContext(tls.sslContext());
        try (HttpClient client = builder.build();
                ExecutorService reader = Executors.newVirtualThreadPerTaskExecutor()) {
            // The client's own time limit would end with the headers.
            Future<byte[]> content = reader.submit(() -> read(client, url));
            try {
                return content.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
            } finally {
                content.cancel(true);
                client.shutdownNow();
            }
        } catch (TimeoutException e) {
            throw new IOException(safe(url) + " did not answer in full within " + timeout.toMillis() + " ms.", e);
        } catch (ExecutionException e) {
            throw new IOException(safe(url) + " " + trouble(requireNonNull(e.getCause())), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + safe(url) + ".");
        }
    }

    /** Reads one byte past the limit, for the flow's reader to refuse. */
    private static byte[] read(HttpClient client, String url) throws IOException, InterruptedException {
        var response =
                client.send(HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofInputStream());
        try (InputStream body = response.body()) {
            if (response.statusCode() != 200)
                throw new BadDataException("answers with status " + response.statusCode() + ".");
            return body.readNBytes(FlowReader.MAX_BYTES + 1);
        }
    }

    private static String trouble(Throwable cause) {
        return switch (cause) {
            case BadDataException refusal -> String.valueOf(refusal.getMessage());
            case IllegalArgumentException malformed -> "is not a valid URL.";
            default -> "cannot be reached (" + cause + ").";
        };
    }
}
