package dev.millrace.server.http;

import java.util.List;
import java.util.Optional;

/** One call of a route, by a caller whose role has been checked. */
public interface Request {
    /** The value of {@code {name}} in the route's path, decoded. */
    String path(String name);

    /** Every value of a query parameter. */
    List<String> queries(String name);

    /** A query parameter as a String, Integer, Long, Boolean, Instant or enum. One that is no such thing is refused. */
    <T> Optional<T> query(String name, Class<T> type);

    default Optional<String> query(String name) {
        return query(name, String.class);
    }

    /** A field of a posted form. */
    Optional<String> form(String name);

    Optional<String> header(String name);

    /** The server's address as the caller sees it, base path included, without a slash at its end. */
    String baseUrl();

    /** The network address that the call came from. */
    String address();

    boolean isSignedIn();

    /** Who is calling. On a route that needs no sign-in, asking refuses a caller who has not signed in. */
    Caller caller();

    default String user() {
        return caller().user();
    }

    default Role role() {
        return caller().role();
    }

    /** Adds a header to the answer. */
    void answerHeader(String name, String value);

    /** Says what this call changed, for the audit log; never a secret. A GET is logged only if it says something. */
    void audit(String detail);
}
