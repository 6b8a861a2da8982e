package dev.millrace.server.nifi;

import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.function.Function;

/**
 * The answers to one kind of request that NiFi works on in the background. Here the work is done before the answer, which
 * is kept for the client that polls. Clients need not delete theirs, so only the latest are kept.
 */
final class Receipts {
    private static final int KEPT = 200;

    private final SequencedMap<List<String>, Dto> answers = new LinkedHashMap<>();

    /** Declares the routes that poll and delete a request that was posted to this path. */
    Receipts(Routes routes, String path, Role role) {
        routes.get(path + "/{request}", role, "Says how a request stands", Dto.class, request -> find(request, false));
        routes.delete(path + "/{request}", role, "Forgets a request", Dto.class, request -> find(request, true))
                .changesNothing();
    }

    /** @param answer made from the request's new id */
    synchronized Dto keep(Request request, Function<String, Dto> answer) {
        String id = UUID.randomUUID().toString();
        Dto made = answer.apply(id);
        answers.put(List.of(request.path("id"), id), made);
        if (answers.size() > KEPT) answers.pollFirstEntry();
        return made;
    }

    private synchronized Dto find(Request request, boolean forget) {
        List<String> key = List.of(request.path("id"), request.path("request"));
        Dto answer = forget ? answers.remove(key) : answers.get(key);
        if (answer == null) throw Refusal.notFound("There is no request with the id " + request.path("request") + ".");
        return answer;
    }
}
