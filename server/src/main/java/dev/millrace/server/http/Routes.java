package dev.millrace.server.http;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The route table. Paths are whole, as in {@code /api/queues/{id}}; of two that match, the first declared is taken.
 *
 * <p>Bodies and answers are records, or arrays of them, and travel as JSON. A component is required unless it is
 * {@code @Nullable}, and a null is left out of an answer. A sealed interface of records is told apart by {@code type},
 * the record's name with a small first letter. A body of {@code InputStream} is an upload, and an answer of
 * {@link Download} is sent as it is. A handler refuses by throwing a {@link Refusal}.
 */
public final class Routes {
    /** Answers a request that has no body. */
    public interface Handler<A> {
        A handle(Request request) throws Exception;
    }

    /** Answers a request that has a body. */
    public interface BodyHandler<B, A> {
        A handle(Request request, B body) throws Exception;
    }

    /** Acts on a request that has no body, and answers nothing. */
    public interface Action {
        void handle(Request request) throws Exception;
    }

    /** Acts on a request that has a body, and answers nothing. */
    public interface BodyAction<B> {
        void handle(Request request, B body) throws Exception;
    }

    /** Stands for a body or an answer that is not there. */
    static final Object NOTHING = new Object();

    private final List<Operation> table = new ArrayList<>();

    public static Routes of(List<? extends Endpoints> endpoints) {
        var routes = new Routes();
        endpoints.forEach(resource -> resource.declare(routes));
        return routes;
    }

    public List<Operation> table() {
        return List.copyOf(table);
    }

    public <A> Operation get(String path, Role role, String summary, Class<A> answer, Handler<A> handler) {
        return add("GET", path, role, summary, Void.class, answer, bodiless(handler));
    }

    public <B, A> Operation post(
            String path, Role role, String summary, Class<B> body, Class<A> answer, BodyHandler<B, A> handler) {
        return add("POST", path, role, summary, body, answer, typed(body, handler));
    }

    public <A> Operation post(String path, Role role, String summary, Class<A> answer, Handler<A> handler) {
        return add("POST", path, role, summary, Void.class, answer, bodiless(handler));
    }

    public <B> Operation post(String path, Role role, String summary, Class<B> body, BodyAction<B> action) {
        return add("POST", path, role, summary, body, Void.class, silent(body, action));
    }

    public Operation post(String path, Role role, String summary, Action action) {
        return add("POST", path, role, summary, Void.class, Void.class, silent(action));
    }

    public <B, A> Operation put(
            String path, Role role, String summary, Class<B> body, Class<A> answer, BodyHandler<B, A> handler) {
        return add("PUT", path, role, summary, body, answer, typed(body, handler));
    }

    public <A> Operation put(String path, Role role, String summary, Class<A> answer, Handler<A> handler) {
        return add("PUT", path, role, summary, Void.class, answer, bodiless(handler));
    }

    public <B> Operation put(String path, Role role, String summary, Class<B> body, BodyAction<B> action) {
        return add("PUT", path, role, summary, body, Void.class, silent(body, action));
    }

    public <B, A> Operation delete(
            String path, Role role, String summary, Class<B> body, Class<A> answer, BodyHandler<B, A> handler) {
        return add("DELETE", path, role, summary, body, answer, typed(body, handler));
    }

    public <A> Operation delete(String path, Role role, String summary, Class<A> answer, Handler<A> handler) {
        return add("DELETE", path, role, summary, Void.class, answer, bodiless(handler));
    }

    public Operation delete(String path, Role role, String summary, Action action) {
        return add("DELETE", path, role, summary, Void.class, Void.class, silent(action));
    }

    /** A GET of a file. */
    public Operation download(String path, Role role, String summary, Handler<Download> handler) {
        return get(path, role, summary, Download.class, handler);
    }

    /** A POST whose body is the bytes of a file. */
    public <A> Operation upload(
            String path, Role role, String summary, Class<A> answer, BodyHandler<InputStream, A> handler) {
        return post(path, role, summary, InputStream.class, answer, handler);
    }

    /** A GET of server-sent events, each of which is one JSON value. */
    public <E> Operation events(String path, Role role, String summary, Class<E> event, Handler<Feed<E>> handler) {
        return add("GET", path, role, summary, Void.class, Feed.class, bodiless(handler))
                .streams(event);
    }

    /** A route that needs no sign-in: only a health check, or signing in itself. */
    public <A> Operation open(String method, String path, String summary, Class<A> answer, Handler<A> handler) {
        return add(method, path, null, summary, Void.class, answer, bodiless(handler));
    }

    /** As the other {@code open}, with a body. */
    public <B, A> Operation open(
            String method, String path, String summary, Class<B> body, Class<A> answer, BodyHandler<B, A> handler) {
        return add(method, path, null, summary, body, answer, typed(body, handler));
    }

    private Operation add(
            String method,
            String path,
            @Nullable Role role,
            String summary,
            Class<?> body,
            Class<?> answer,
            BodyHandler<Object, ?> handler) {
        var operation = new Operation(method, path, role, summary, body, answer, handler);
        table.add(operation);
        return operation;
    }

    private static <B> BodyHandler<Object, ?> typed(Class<B> type, BodyHandler<B, ?> handler) {
        return (request, body) -> handler.handle(request, type.cast(body));
    }

    private static BodyHandler<Object, ?> bodiless(Handler<?> handler) {
        return (request, body) -> handler.handle(request);
    }

    private static <B> BodyHandler<Object, ?> silent(Class<B> type, BodyAction<B> action) {
        return (request, body) -> {
            action.handle(request, type.cast(body));
            return NOTHING;
        };
    }

    private static BodyHandler<Object, ?> silent(Action action) {
        return silent(Object.class, (request, body) -> action.handle(request));
    }
}
