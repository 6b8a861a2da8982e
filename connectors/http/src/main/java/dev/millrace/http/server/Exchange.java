package dev.millrace.http.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.records.Utf8;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.cert.X509Certificate;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.io.Content.Source;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** A request that waits for its answer. Any thread may answer it, once. */
public final class Exchange {
    private final Request request;
    private final Response response;
    private final Callback done;
    private final AtomicBoolean refused = new AtomicBoolean();

    Exchange(Request request, Response response, Callback done) {
        this.request = request;
        this.response = response;
        this.done = done;
        // The silence is ours, not the caller's. A read or write that stalls still times out.
        request.addIdleTimeoutListener(timeout -> false);
    }

    Request request() {
        return request;
    }

    String method() {
        return request.getMethod();
    }

    /** Decoded, and with its dot segments resolved. */
    String path() {
        return Objects.requireNonNullElse(request.getHttpURI().getDecodedPath(), "");
    }

    /** Without the login and the query, which may be secret. */
    String url() {
        HttpURI uri = request.getHttpURI();
        return HttpURI.from(uri.getScheme(), uri.getHost(), uri.getPort(), uri.getPath())
                .asString();
    }

    String caller() {
        return Request.getRemoteAddr(request);
    }

    @Nullable
    String header(String name) {
        String value = request.getHeaders().get(name);
        return value == null ? null : decode(value);
    }

    /** A header that is repeated is there once, under its first spelling, with commas between its values. */
    Map<String, String> headers() {
        var all = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (HttpField field : request.getHeaders()) {
            String separator = field.getHeader() == HttpHeader.COOKIE ? "; " : ", ";
            all.merge(field.getName(), decode(field.getValue()), (earlier, next) -> earlier + separator + next);
        }
        return all;
    }

    /** The Content-Type in lower case and without parameters; empty if there is none. */
    String mediaType() {
        String type = request.getHeaders().get(HttpHeader.CONTENT_TYPE);
        return type == null ? "" : type.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    /** The caller's own, which the handshake has verified. */
    @Nullable
    X509Certificate certificate() {
        if (!(request.getAttribute(EndPoint.SslSessionData.ATTRIBUTE) instanceof EndPoint.SslSessionData tls))
            return null;
        X509Certificate[] chain = tls.peerCertificates();
        return chain == null || chain.length == 0 ? null : chain[0];
    }

    /** Sets a header of the answer. */
    Exchange with(String name, String value) {
        boolean fits = value.chars().allMatch(c -> c <= 0xFF);
        response.getHeaders().put(name, fits ? value : new String(value.getBytes(UTF_8), ISO_8859_1));
        return this;
    }

    void answer(int status) {
        response.setStatus(status);
        response.write(true, null, done);
    }

    void answer(int status, String text) {
        with("Content-Type", "text/plain;charset=utf-8").with("X-Content-Type-Options", "nosniff");
        response.setStatus(status);
        response.write(true, UTF_8.encode(text), done);
    }

    /** Returns at once. The result says when the answer is sent, or why it was not. */
    CompletableFuture<Void> answer(int status, Content body) {
        var sent = new Callback.Completable();
        Callback both = Callback.from(done, sent);
        try {
            response.setStatus(status);
            write(HttpStatus.hasNoBody(status) ? Bytes.EMPTY : body, both);
        } catch (IOException | IllegalStateException e) {
            both.failed(e);
        }
        return sent;
    }

    /** Does nothing if it has been refused before, as when a poll fails and the request then expires. */
    void refuse(Refusal refusal) {
        if (refused.getAndSet(true)) return;
        if (refusal.status == HttpStatus.SERVICE_UNAVAILABLE_503) with("Retry-After", "1");
        answer(refusal.status, refusal.getMessage() + "\n");
    }

    /** Also tells the flow's owner, unless the caller has merely knocked at the wrong door or the wrong time. */
    void refuse(Refusal refusal, Context context) {
        boolean routine = refusal.status == HttpStatus.NOT_FOUND_404
                || refusal.status == HttpStatus.METHOD_NOT_ALLOWED_405
                || refusal.status == HttpStatus.SERVICE_UNAVAILABLE_503;
        if (!routine) {
            context.report(
                    Severity.WARN,
                    "A request from " + caller() + " was answered with " + refusal.status + ". "
                            + refusal.getMessage());
        }
        refuse(refusal);
    }

    private void write(Content body, Callback written) throws IOException {
        if (body.inMemory()) {
            Bytes bytes = body.bytes();
            response.write(true, ByteBuffer.wrap(bytes.array(), bytes.offset(), bytes.length()), written);
        } else {
            response.getHeaders().put(HttpHeader.CONTENT_LENGTH, body.size());
            org.eclipse.jetty.io.Content.copy(Source.from(body.open()), response, written);
        }
    }

    /** Jetty reads a header's bytes as ISO 8859-1, and most callers write UTF-8. */
    private static String decode(String value) {
        if (value.chars().allMatch(c -> c < 0x80)) return value;
        byte[] bytes = value.getBytes(ISO_8859_1);
        return Objects.requireNonNullElse(Utf8.decode(bytes, 0, bytes.length), value);
    }
}
