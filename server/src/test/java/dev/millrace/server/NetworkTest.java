package dev.millrace.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.access.AuditEntry;
import dev.millrace.server.access.Certificates;
import dev.millrace.server.access.Fingerprint;
import dev.millrace.server.access.SelfSigned;
import dev.millrace.server.http.Role;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final Map<String, String> ADMIN = Map.of("user", "admin", "password", "the admin's password");

    @TempDir
    Path folder;

    @Test
    void anAddressThatOthersCanReachNeedsTlsOrAProxy() throws IOException {
        InetAddress any = InetAddress.getByAddress(new byte[4]);
        assertThatThrownBy(() -> new Network(any, "0.0.0.0", 0, null, null))
                .hasMessageContaining("Add --tls, or --behind-proxy");
        assertThatThrownBy(() -> new Network(any, "0.0.0.0", 0, null, URI.create("http://example.com")))
                .hasMessageStartingWith("The proxy must end TLS");
        assertThatThrownBy(() -> new Network(any, "0.0.0.0", 0, null, URI.create("https://example.com/a;b")))
                .hasMessageStartingWith("The proxy's address must be like");
        assertThat(new Network(any, "0.0.0.0", 0, null, URI.create("https://example.com:443/flows/")).proxy())
                .hasToString("https://example.com/flows");
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (var first = TestServer.start(folder)) {
            int port = first.url().getPort();
            assertThatThrownBy(() -> TestServer.start(
                            folder.resolve("second"), options -> options.withNetwork(Network.loopback(port))))
                    .hasMessageStartingWith("Cannot listen on 127.0.0.1, port " + port);
        }
    }

    @Test
    void pagesOfOtherSitesAndOtherHostNamesAreRefused() throws IOException {
        try (var server = TestServer.start(folder)) {
            Client browser = server.as(Role.EDITOR);
            var user = Map.of("name", "guest", "role", "EDITOR");
            for (Client foreign : List.of(
                    browser.with("Origin", "https://example.com"),
                    browser.with("Origin", "null"),
                    browser.with("Origin", "http://127.0.0.1:1"),
                    browser.with("Sec-Fetch-Site", "same-site"),
                    browser.with("Sec-Fetch-Site", "cross-site"))) {
                assertThat(foreign.post("/api/users", user).refusal(403))
                        .isEqualTo("Pages of other sites may not call this server.");
                foreign.post("/api/session", ADMIN).refusal(403);
            }
            browser.with("Origin", server.url().toString())
                    .post("/api/users", user)
                    .succeeded();
            browser.with("Sec-Fetch-Site", "same-origin")
                    .delete("/api/users/guest")
                    .succeeded();

            assertThat(signInAt(server, "example.com"))
                    .startsWith("HTTP/1.1 421")
                    .contains("This server does not go by that host name.");
            assertThat(signInAt(server, "127.0.0.1.example.com")).startsWith("HTTP/1.1 421");
            assertThat(signInAt(server, "LOCALHOST:9")).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void behindAProxyItAnswersWithAndWithoutTheBasePath() throws IOException {
        var network = new Network(LOOPBACK, "127.0.0.1", 0, null, URI.create("https://example.com/flows"));
        try (var server = start(network)) {
            assertThat(server.server().signInLink()).startsWith("https://example.com/flows/sign-in?code=");
            Client proxy = server.anonymous()
                    .with("Origin", "https://example.com")
                    .with("X-Forwarded-For", "192.0.2.1, 192.0.2.7");
            String cookie = proxy.post("/flows/api/session", ADMIN).succeeded().header("Set-Cookie");
            assertThat(cookie).endsWith("; Path=/flows/; HttpOnly; SameSite=Strict; Secure");
            assertThat(proxy.with("Cookie", cookie.split(";")[0]).get("/api/audit", AuditEntry[].class))
                    .extracting(AuditEntry::address)
                    .containsExactly("192.0.2.7");
            assertThat(proxy.get("/flows").header("Location")).isEqualTo("/flows/");
            assertThat(proxy.get("/flows/assets/sample-1a2b.js").status()).isEqualTo(200);
            assertThat(signInAt(server, "example.com")).startsWith("HTTP/1.1 400");
        }
    }

    @Test
    void guessesFromManyAddressesAreSlowedButDoNotLockTheUserOutAtHome() throws IOException {
        try (var server = start(new Network(LOOPBACK, "127.0.0.1", 0, null, URI.create("https://example.com")))) {
            IntFunction<Client> from = last -> server.anonymous().with("X-Forwarded-For", "192.0.2." + last);
            from.apply(1).post("/api/session", ADMIN).succeeded();
            for (int i = 0; i < 20; i++)
                from.apply(100 + i)
                        .post("/api/session", Map.of("user", "admin", "password", "wrong"))
                        .refusal(401);
            from.apply(200).post("/api/session", ADMIN).refusal(429);
            from.apply(1).post("/api/session", ADMIN).succeeded();
        }
    }

    @Test
    void withoutAProxyNoCallerChoosesItsAddress() throws IOException {
        try (var server = start(Network.loopback(0))) {
            server.anonymous()
                    .with("X-Forwarded-For", "192.0.2.7")
                    .post("/api/session", ADMIN)
                    .succeeded();
            assertThat(server.admin().get("/api/audit", AuditEntry[].class))
                    .extracting(AuditEntry::address)
                    .containsExactly("127.0.0.1");
        }
    }

    @Test
    void aSelfSignedCertificateIsKeptAndSatisfiesAClientThatTrustsIt() throws Exception {
        String fingerprint;
        try (var server = start(tls(new Network.Tls.Own()))) {
            fingerprint = server.server().fingerprint().orElseThrow();
            assertThat(trusting(server, server.data().resolve("tls/certificate.pem"))
                            .post("/api/session", ADMIN)
                            .succeeded()
                            .header("Set-Cookie"))
                    .endsWith("Secure");
            assertThat(server.data().resolve("tls/certificate.pem")).content().doesNotContain("PRIVATE");
        }
        try (var server = start(tls(new Network.Tls.Own()))) {
            assertThat(server.server().fingerprint()).contains(fingerprint);
        }
        Certificates renewed = SelfSigned.in(
                folder.resolve("data/tls"), "127.0.0.1", Instant.now().plus(Duration.ofDays(800)));
        assertThat(Fingerprint.of(renewed.own())).isNotEqualTo(fingerprint);
    }

    @Test
    void aGivenCertificateIsServedIfItsKeyFits() throws Exception {
        SelfSigned.in(folder.resolve("a"), "127.0.0.1", Instant.now());
        SelfSigned.in(folder.resolve("b"), "127.0.0.1", Instant.now());
        Path certificate = folder.resolve("a/certificate.pem");
        try (var server = start(tls(new Network.Tls.Given(certificate, folder.resolve("a/server.pem"))))) {
            trusting(server, certificate).get("/api/health/ready").succeeded();
        }
        assertThatThrownBy(() -> start(tls(new Network.Tls.Given(certificate, folder.resolve("b/server.pem")))))
                .hasMessageContaining("is not that of the first certificate in " + certificate);
        assertThatThrownBy(() -> start(tls(new Network.Tls.Given(certificate, certificate))))
                .hasMessageContaining("holds no private key");
    }

    private TestServer start(Network network) throws IOException {
        return TestServer.start(
                folder, options -> options.withNetwork(network).withAdminPassword(ADMIN.get("password")));
    }

    private static Network tls(Network.Tls tls) {
        return new Network(LOOPBACK, "127.0.0.1", 0, tls, null);
    }

    private static Client trusting(TestServer server, Path certificate) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry(
                "server",
                CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(Files.readAllBytes(certificate))));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return new Client(HttpClient.newBuilder().sslContext(context).build(), server.url(), Map.of(), server.log());
    }

    /** An empty sign-in, sent by hand since the JDK's client lets nobody choose the Host header. */
    private static String signInAt(TestServer server, String host) throws IOException {
        try (var socket = new Socket(LOOPBACK, server.url().getPort())) {
            socket.getOutputStream()
                    .write(("POST /api/session HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
