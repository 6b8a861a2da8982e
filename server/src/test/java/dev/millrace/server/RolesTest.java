package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.http.Operation;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Walks the route table, so that a route added later is held to the same rules. */
class RolesTest {
    /** All that can be called without signing in. */
    private static final List<String> OPEN = List.of(
            "GET /api/health/live",
            "GET /api/health/ready",
            "GET /sign-in",
            "POST /api/session",
            "POST /nifi-api/access/token");

    /** What a viewer may send, besides a GET: what concerns their own account. */
    private static final Pattern OWN_ACCOUNT = Pattern.compile("/api/(session|tokens).*|/nifi-api/access/.*");

    @TempDir
    static Path folder;

    static TestServer server;

    @BeforeAll
    static void start() throws IOException {
        server = TestServer.start(folder);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void onlyHealthChecksAndSigningInAreOpen() {
        assertThat(server.routes())
                .filteredOn(route -> route.role() == null)
                .map(Operation::toString)
                .isSubsetOf(OPEN);
    }

    @Test
    void everyOtherRouteRefusesACallerWithNoRole() {
        Client stranger = server.anonymous();
        assertThat(server.routes())
                .filteredOn(route -> route.role() != null)
                .isNotEmpty()
                .allSatisfy(route -> {
                    call(stranger, route).refusal(401);
                    call(stranger.withToken("millrace_made-up"), route).refusal(401);
                });
    }

    @Test
    void everyRouteRefusesTooLowARole() {
        for (Role role : List.of(Role.VIEWER, Role.OPERATOR)) {
            assertThat(server.routes())
                    .filteredOn(route -> route.role() != null && !role.includes(route.role()))
                    .isNotEmpty()
                    .allSatisfy(route -> assertThat(call(server.as(role), route).refusal(403))
                            .isEqualTo(
                                    "This needs the role " + route.role() + ", and you have the role " + role + "."));
        }
    }

    @Test
    void aViewerChangesNothingButTheirOwnAccount() {
        assertThat(server.routes())
                .filteredOn(route -> route.role() == Role.VIEWER && route.isChange())
                .allMatch(route -> OWN_ACCOUNT.matcher(route.path()).matches());
    }

    private static Answer call(Client client, Operation route) {
        return client.call(
                route.method(),
                route.path().replaceAll("\\{\\w+}", "some-id"),
                route.body() == Void.class ? null : "{}");
    }
}
