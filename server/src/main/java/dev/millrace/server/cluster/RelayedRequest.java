package dev.millrace.server.cluster;

import dev.millrace.server.http.Caller;
import dev.millrace.server.http.Json;
import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A call of a route that one node has admitted, for another to answer.
 *
 * @param route its method and path, as in the table
 * @param id the one parameter of its path
 * @param offset for a download, the first byte that is wanted
 * @param audited what the handler says for the audit log, which the node that was called keeps
 */
record RelayedRequest(
        String route,
        String id,
        Map<String, List<String>> parameters,
        @Nullable JsonNode body,
        String user,
        Role role,
        long offset,
        int length,
        List<String> audited)
        implements Request {
    static RelayedRequest of(Operation route, Request request, Object body) {
        var parameters = new HashMap<String, List<String>>();
        route.queries().forEach(query -> parameters.put(query.name(), request.queries(query.name())));
        return new RelayedRequest(
                route.toString(),
                route.path().contains("{id}") ? request.path("id") : "",
                parameters,
                route.body() == Void.class ? null : Json.MAPPER.valueToTree(body),
                request.user(),
                request.role(),
                0,
                0,
                List.of());
    }

    RelayedRequest to(String otherRoute, String otherId, Map<String, List<String>> others) {
        return new RelayedRequest(otherRoute, otherId, others, null, user, role, 0, 0, List.of());
    }

    RelayedRequest forPart(long from, int count) {
        return new RelayedRequest(route, id, parameters, body, user, role, from, count, new ArrayList<>());
    }

    @Override
    public String path(String name) {
        return id;
    }

    @Override
    public List<String> queries(String name) {
        return parameters.getOrDefault(name, List.of());
    }

    @Override
    public <T> Optional<T> query(String name, Class<T> type) {
        return queries(name).stream().findFirst().map(text -> Json.parameter(name, text, type));
    }

    @Override
    public Optional<String> form(String name) {
        return Optional.empty();
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.empty();
    }

    @Override
    public String baseUrl() {
        return "";
    }

    @Override
    public String address() {
        return "";
    }

    @Override
    public boolean isSignedIn() {
        return true;
    }

    @Override
    public Caller caller() {
        return new Caller(user, role, null, "");
    }

    /** Only the body of the answer goes back. */
    @Override
    public void answerHeader(String name, String value) {}

    @Override
    public void audit(String detail) {
        audited.add(detail);
    }
}
