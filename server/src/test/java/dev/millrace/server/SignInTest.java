package dev.millrace.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.access.AuditEntry;
import dev.millrace.server.http.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class SignInTest {
    private static final String PASSWORD = "correct horse battery";

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock();
    private TestServer server;

    @BeforeEach
    void start() throws IOException {
        server = TestServer.start(
                folder,
                options -> options.withEngine(options.engine().withClock(clock)).withAdminPassword(PASSWORD));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void theLinkSignsAdminInOnce() {
        String link = server.server().signInLink();
        Answer first = follow(link);
        assertThat(first.status()).isEqualTo(303);
        assertThat(first.header("Location")).isEqualTo("./");
        assertThat(first.header("Set-Cookie")).endsWith("; Path=/; HttpOnly; SameSite=Strict");
        Client browser =
                server.anonymous().with("Cookie", first.header("Set-Cookie").split(";")[0]);
        assertThat(browser.get("/api/session").text()).isEqualTo("{\"user\":\"admin\",\"role\":\"EDITOR\"}");
        assertThat(follow(link).refusal(401)).startsWith("This link has been used");
        assertThat(browser.get("/sign-in?code=spent").status()).isEqualTo(303);
    }

    @Test
    void linksAndSessionsExpire() {
        String link = server.server().signInLink();
        Client browser = server.signIn("admin", PASSWORD);
        clock.advance(Duration.ofHours(1));
        follow(link).refusal(401);
        browser.get("/api/session").succeeded();
        clock.advance(Duration.ofHours(11));
        assertThat(browser.get("/api/session").refusal(401)).startsWith("Sign in");
    }

    @Test
    void signingOutEndsTheSession() {
        Client browser = server.signIn("admin", PASSWORD);
        assertThat(browser.delete("/api/session").succeeded().header("Set-Cookie"))
                .endsWith("Max-Age=0");
        browser.get("/api/session").refusal(401);
    }

    @Test
    void thePasswordOutlastsItsVariable() throws IOException {
        server.close();
        server = TestServer.start(folder);
        server.signIn("admin", PASSWORD).get("/api/users").succeeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "nobody"})
    void wrongPasswordsAreAnsweredAlikeAndMakeTheGuesserWait(String user) {
        for (int i = 0; i < 5; i++)
            assertThat(attempt(user, "wrong").refusal(401)).isEqualTo("The user name or the password is wrong.");
        Answer held = attempt(user, PASSWORD);
        assertThat(held.refusal(429)).isEqualTo("There have been too many wrong passwords. Try again in 5 s.");
        assertThat(held.header("Retry-After")).isEqualTo("5");
        clock.advance(Duration.ofSeconds(5));
        attempt(user, "wrong").refusal(401);
        assertThat(attempt(user, "wrong").refusal(429)).endsWith("10 s.");
        clock.advance(Duration.ofSeconds(10));
        attempt("admin", PASSWORD).succeeded();
    }

    @Test
    void triesMadeAtOnceAreCountedToo() {
        List<CompletableFuture<Integer>> tries = IntStream.range(0, 12)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> attempt("admin", "wrong " + i).status(), Thread::startVirtualThread))
                .toList();
        assertThat(tries.stream().map(CompletableFuture::join))
                .filteredOn(status -> status == 401)
                .hasSize(5);
    }

    @Test
    void aTokenWorksUntilItIsRevokedOrExpires() throws IOException {
        JsonNode lasting = token(server.as(Role.OPERATOR), Map.of("name", "airflow", "role", "viewer"));
        JsonNode brief = token(
                server.as(Role.OPERATOR),
                Map.of(
                        "name",
                        "once",
                        "role",
                        "OPERATOR",
                        "expires",
                        clock.instant().plusSeconds(60)));
        server = server.restart();
        assertThat(bearer(lasting).get("/api/session").text()).isEqualTo("{\"user\":\"operator\",\"role\":\"VIEWER\"}");
        bearer(brief).get("/api/session").succeeded();
        clock.advance(Duration.ofSeconds(60));
        bearer(brief).get("/api/session").refusal(401);

        String path = "/api/tokens/" + lasting.at("/token/id").asString();
        server.as(Role.VIEWER).delete(path).refusal(404);
        assertThat(server.as(Role.VIEWER).get("/api/tokens").json()).isEmpty();
        server.as(Role.OPERATOR).delete(path).succeeded();
        assertThat(bearer(lasting).get("/api/session").refusal(401))
                .isEqualTo("This token is unknown, revoked or expired. Get a new one.");
    }

    @Test
    void aTokenCanDoNoMoreThanItsUser() {
        assertThat(server.as(Role.VIEWER)
                        .post("/api/tokens", Map.of("name", "more", "role", "EDITOR"))
                        .refusal(403))
                .isEqualTo("You have the role viewer, so your token cannot have the role editor.");
        Client program = bearer(token(server.as(Role.EDITOR), Map.of("name", "ci", "role", "EDITOR")));
        server.admin().put("/api/users/editor", Map.of("role", "VIEWER")).succeeded();
        program.get("/api/users").refusal(403);
        assertThat(program.post("/api/tokens", Map.of("name", "heir", "role", "VIEWER"))
                        .refusal(403))
                .startsWith("Only an editor's token");

        server.admin().delete("/api/users/editor").succeeded();
        server.admin()
                .post("/api/users", Map.of("name", "editor", "role", "EDITOR"))
                .succeeded();
        program.get("/api/session").refusal(401);
        server.as(Role.EDITOR).get("/api/session").refusal(401);
    }

    @Test
    void aNewPasswordSignsTheUserOutElsewhere() {
        Client here = server.signIn("admin", PASSWORD);
        Client there = server.signIn("admin", PASSWORD);
        String path = "/api/session/password";
        assertThat(here.put(path, Map.of("current", "wrong", "password", "a longer password"))
                        .refusal(403))
                .isEqualTo("The current password is wrong.");
        assertThat(here.put(path, Map.of("current", PASSWORD, "password", "short"))
                        .refusal(400))
                .isEqualTo("A password needs at least 12 characters.");
        here.put(path, Map.of("current", PASSWORD, "password", "pässwörd 密码 1234"))
                .succeeded();
        here.get("/api/session").succeeded();
        there.get("/api/session").refusal(401);
        attempt("admin", PASSWORD).refusal(401);
        attempt("admin", "pässwörd 密码 1234").succeeded();
    }

    @Test
    void aUserWithoutAPasswordGetsInOnlyByALink() {
        server.admin()
                .post("/api/users", Map.of("name", "zoë@example.com", "role", "OPERATOR"))
                .succeeded();
        attempt("zoë@example.com", "").refusal(401);
        String link = server.admin()
                .post("/api/users/" + TestServer.encode("zoë@example.com") + "/links")
                .json()
                .get("url")
                .asString();
        assertThat(follow(link).status()).isEqualTo(303);
    }

    @Test
    void adminStaysAndNamesDoNotClash() {
        assertThat(server.admin().delete("/api/users/admin").refusal(409)).contains("is always an editor");
        server.admin().put("/api/users/admin", Map.of("role", "VIEWER")).refusal(409);
        assertThat(server.admin()
                        .post("/api/users", Map.of("name", "Admin", "role", "VIEWER"))
                        .refusal(409))
                .isEqualTo("There is already a user \"Admin\".");
        assertThat(server.admin()
                        .post("/api/users", Map.of("name", "a\nb", "role", "VIEWER"))
                        .refusal(400))
                .startsWith("A name starts with");
    }

    @Test
    void theDataFolderHoldsOnlyHashesAndOnlyForItsOwner() throws IOException {
        String secret = token(server.signIn("admin", PASSWORD), Map.of("name", "ci", "role", "EDITOR"))
                .get("secret")
                .asString();
        attempt(PASSWORD, "admin").refusal(401);
        for (String name : List.of("users.json", "server.json", "audit/00000001.jsonl")) {
            Path file = server.data().resolve(name);
            assertThat(file).content().contains("\"format\"").doesNotContain(PASSWORD, secret);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void usersThatCannotBeReadKeepTheServerFromStarting() throws IOException {
        server.close();
        Path file = Files.writeString(server.data().resolve("users.json"), "{\"format\":2}");
        assertThatThrownBy(server::restart)
                .hasMessageStartingWith(file + " has a format that this Millrace cannot read.");
        Files.writeString(file, "{\"format\":1,\"users\":[");
        assertThatThrownBy(server::restart).hasMessageStartingWith(file + " is damaged.");
    }

    @Test
    void theAuditLogSaysWhoDidWhatEvenAfterATornLine() throws IOException {
        attempt("admin", "wrong");
        server.as(Role.VIEWER).delete("/api/users/admin");
        server.close();
        Files.writeString(server.data().resolve("audit/00000001.jsonl"), "{\"time\":\"20", StandardOpenOption.APPEND);
        server = server.restart();
        server.admin().put("/api/users/viewer", Map.of("role", "OPERATOR"));
        assertThat(server.admin().get("/api/audit", AuditEntry[].class))
                .extracting(
                        entry -> String.join(" | ", entry.user(), entry.action(), "" + entry.status(), entry.detail()))
                .containsExactly(
                        "admin | PUT /api/users/viewer | 200 | gave viewer the role operator",
                        "viewer | DELETE /api/users/admin | 403 | null",
                        "viewer | sign in | 200 | with a password",
                        "admin | POST /api/users | 201 | added the viewer viewer",
                        "admin | sign in | 401 | with a password");
        assertThat(server.admin().get("/api/audit?user=viewer&limit=1", AuditEntry[].class))
                .extracting(AuditEntry::status)
                .containsExactly(403);
    }

    private Answer attempt(String user, String password) {
        return server.anonymous().post("/api/session", Map.of("user", user, "password", password));
    }

    private Answer follow(String link) {
        return server.anonymous().get(link.substring(server.url().toString().length()));
    }

    private static JsonNode token(Client user, Map<String, ?> wanted) {
        return user.post("/api/tokens", wanted).json();
    }

    private Client bearer(JsonNode issued) {
        return server.anonymous().withToken(issued.get("secret").asString());
    }
}
