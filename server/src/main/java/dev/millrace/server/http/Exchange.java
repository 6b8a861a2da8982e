package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.setting.DataSize;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request as Javalin received it. */
final class Exchange implements Request {
    private static final String BEARER = "Bearer ";

    private final Context http;
    private final Site site;
    private final long bodyLimit;
    private final @Nullable Caller caller;
    private final List<String> details = new ArrayList<>();

    Exchange(Context http, Site site, Guard guard, long bodyLimit) {
        this.http = http;
        this.site = site;
        this.bodyLimit = bodyLimit;
        this.caller = bearer().or(() -> Optional.ofNullable(http.cookie(site.cookieName())))
                .flatMap(guard::identify)
                .orElse(null);
    }

    @Override
    public String path(String name) {
        return http.pathParam(name);
    }

    @Override
    public List<String> queries(String name) {
        return http.queryParams(name);
    }

    @Override
    public <T> Optional<T> query(String name, Class<T> type) {
        return Optional.ofNullable(http.queryParam(name)).map(text -> Json.parameter(name, text, type));
    }

    @Override
    public Optional<String> form(String name) {
        if (declaredLength() < 0) throw new Refusal(411, "A form needs a Content-Length header.");
        try {
            UploadedFile file = http.uploadedFile(name);
            if (file == null) return Optional.ofNullable(http.formParam(name));
            try (InputStream content = file.content()) {
                return Optional.of(new String(content.readAllBytes(), UTF_8));
            }
        } catch (Exception e) { // Javalin is written in Kotlin, and throws checked exceptions without declaring them.
            throw unreadable();
        }
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(http.header(name));
    }

    @Override
    public String baseUrl() {
        return site.proxy() == null
                ? site.local().getScheme() + "://" + host()
                : site.url().toString();
    }

    @Override
    public String address() {
        List<String> forwarded = Collections.list(http.req().getHeaders("X-Forwarded-For"));
        if (site.proxy() == null || forwarded.isEmpty()) return http.req().getRemoteAddr();
        // Only the last entry is the proxy's own; the caller wrote any before it.
        String hops = forwarded.getLast();
        return hops.substring(hops.lastIndexOf(',') + 1).strip();
    }

    @Override
    public Caller caller() {
        if (caller != null) return caller;
        answerHeader("WWW-Authenticate", "Bearer");
        throw new Refusal(
                401,
                bearer().isPresent()
                        ? "This token is unknown, revoked or expired. Get a new one."
                        : "Sign in, or send an API token as \"Authorization: Bearer TOKEN\".");
    }

    @Override
    public void answerHeader(String name, String value) {
        http.header(name, value);
    }

    @Override
    public void audit(String detail) {
        details.add(detail);
    }

    /** What the handler has said for the audit log. */
    Optional<String> detail() {
        return details.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", details));
    }

    @Override
    public boolean isSignedIn() {
        return caller != null;
    }

    String host() {
        return header("Host").orElse("");
    }

    /** The body as a route of this type takes it. */
    Object body(Class<?> type) {
        if (type == Void.class) return Routes.NOTHING;
        declaredLength();
        byte[] body;
        try {
            body = http.bodyInputStream().readNBytes(Math.toIntExact(bodyLimit + 1));
        } catch (IOException e) {
            throw unreadable();
        }
        if (body.length > bodyLimit) throw tooLarge();
        return type == InputStream.class ? new ByteArrayInputStream(body) : Json.read(body, type);
    }

    private long declaredLength() {
        long length = http.req().getContentLengthLong();
        if (length > bodyLimit) throw tooLarge();
        return length;
    }

    private static Refusal unreadable() {
        return Refusal.badRequest("The body is cut short, or is not what its headers say.");
    }

    private Refusal tooLarge() {
        return new Refusal(
                413, "The body is larger than " + new DataSize(bodyLimit) + ", which is this route's limit.");
    }

    private Optional<String> bearer() {
        return header("Authorization")
                .filter(value -> value.regionMatches(true, 0, BEARER, 0, BEARER.length()))
                .map(value -> value.substring(BEARER.length()).strip());
    }
}
