package dev.millrace.server.http;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of the route table. */
public final class Operation {
    /** A query parameter. */
    public record Query(String name, Class<?> type, String description) {}

    private final String method;
    private final String path;
    private final @Nullable Role role;
    private final String summary;
    private final Class<?> body;
    private final Class<?> answer;
    private Routes.BodyHandler<Object, ?> handler;
    private final List<Query> queries = new ArrayList<>();
    private @Nullable Class<?> event;
    private boolean isChange;
    private int status;
    private long bodyLimit;

    Operation(
            String method,
            String path,
            @Nullable Role role,
            String summary,
            Class<?> body,
            Class<?> answer,
            Routes.BodyHandler<Object, ?> handler) {
        this.method = method;
        this.path = path;
        this.role = role;
        this.summary = summary;
        this.body = body;
        this.answer = answer;
        this.handler = handler;
        this.isChange = role != null && !method.equals("GET");
        this.status = answer == Void.class ? 204 : 200;
        this.bodyLimit = role == null ? 16 << 10 : role == Role.VIEWER ? 1 << 20 : 32 << 20;
    }

    /** Declares a query parameter. An array type says that it may be repeated. */
    public Operation query(String name, Class<?> type, String description) {
        queries.add(new Query(name, type, description));
        return this;
    }

    /** Keeps a POST that only asks something out of the audit log. */
    public Operation changesNothing() {
        isChange = false;
        return this;
    }

    /** The status of a success, if it is not 200, or 204 without an answer. */
    public Operation status(int success) {
        status = success;
        return this;
    }

    /** The most bytes that a body may have, if not 32 MB (1 MB for a viewer's route, 16 KB for an open one). */
    public Operation bodyLimit(long bytes) {
        bodyLimit = bytes;
        return this;
    }

    /** Puts another handler in the place of its own, which it returns. Only before the server starts. */
    public Routes.BodyHandler<Object, ?> replaceHandler(Routes.BodyHandler<Object, ?> other) {
        Routes.BodyHandler<Object, ?> own = handler;
        handler = other;
        return own;
    }

    Operation streams(Class<?> type) {
        event = type;
        return this;
    }

    public String method() {
        return method;
    }

    public String path() {
        return path;
    }

    /** The lowest role that may call it; null if it needs no sign-in. */
    public @Nullable Role role() {
        return role;
    }

    public String summary() {
        return summary;
    }

    /** {@code Void} for none. */
    public Class<?> body() {
        return body;
    }

    /** {@code Void} for none. */
    public Class<?> answer() {
        return answer;
    }

    /** The type of the events, if the answer is a {@link Feed}. */
    public @Nullable Class<?> event() {
        return event;
    }

    public List<Query> queries() {
        return List.copyOf(queries);
    }

    public int status() {
        return status;
    }

    /** Whether every call of it is audited. */
    public boolean isChange() {
        return isChange;
    }

    long bodyLimit() {
        return bodyLimit;
    }

    Routes.BodyHandler<Object, ?> handler() {
        return handler;
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
