package dev.millrace.server.access;

import dev.millrace.server.http.Endpoints;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Request;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Reads the audit log. */
final class AuditEndpoints implements Endpoints {
    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_LIMIT = 10_000;

    private final AuditLog log;

    AuditEndpoints(AuditLog log) {
        this.log = log;
    }

    @Override
    public void declare(Routes routes) {
        routes.get("/api/audit", Role.EDITOR, "Lists who did what, newest first", AuditEntry[].class, this::list)
                .query("user", String.class, "Only what this user did.")
                .query("before", Instant.class, "Only what came before this time.")
                .query("limit", Integer.class, "How many entries, up to 10,000 (default: 100).")
                .query("node", String.class, "In a cluster, the node whose log to read, if not this one.");
    }

    private AuditEntry[] list(Request request) throws IOException {
        int limit = request.query("limit", Integer.class).orElse(DEFAULT_LIMIT);
        if (limit < 1 || limit > MAX_LIMIT)
            throw Refusal.badRequest("The limit is " + limit + ". Give 1 to " + MAX_LIMIT + ".");
        Optional<String> user = request.query("user");
        Instant before = request.query("before", Instant.class).orElse(Instant.MAX);
        return log.latest(
                        entry -> entry.time().isBefore(before)
                                && user.map(entry.user()::equals).orElse(true),
                        limit)
                .toArray(AuditEntry[]::new);
    }
}
