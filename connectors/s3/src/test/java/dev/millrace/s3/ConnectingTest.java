package dev.millrace.s3;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Property;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

public class ConnectingTest {
    private static final String SERVICE = "AWS Credentials Provider Service";
    private static final String ROLE = "arn:aws:iam::123456789012:role/reader";
    private static final String PASSWORD = "password";
    private static final String ASSUMED = """
            <%1$sResponse><%1$sResult><Credentials><AccessKeyId>role-key</AccessKeyId><SecretAccessKey>s</SecretAccessKey>
            <SessionToken>role-token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></%1$sResult></%1$sResponse>""";

    /** Always has the same token. */
    public static final class OneToken implements AccessTokenProvider {
        @Override
        public Token token() {
            return new Token("web-token", null);
        }
    }

    /** Shows and trusts the one certificate of a keystore. */
    public record OneCertificate(Settings settings) implements SslContextService {
        public record Settings(@Property("Keystore") Path keystore) {}

        @Override
        public SSLContext sslContext() {
            try {
                var keystore = KeyStore.getInstance(settings.keystore().toFile(), PASSWORD.toCharArray());
                var keys = KeyManagerFactory.getInstance("PKIX");
                keys.init(keystore, PASSWORD.toCharArray());
                var trust = TrustManagerFactory.getInstance("PKIX");
                trust.init(keystore);
                var context = SSLContext.getInstance("TLS");
                context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
                return context;
            } catch (IOException | GeneralSecurityException e) {
                throw new AssertionError(e);
            }
        }
    }

    @RegisterExtension
    final ScriptedStore store = new ScriptedStore();

    @TempDir
    Path folder;

    @Test
    void assumesARoleOnceForManyRequests() {
        store.answer(200, ASSUMED.formatted("AssumeRole"));

        assertThat(asRole("Access Key", "k", "Secret Key", "s", "Assume Role External ID", "x")
                        .given(flowFile())
                        .run()
                        .at("success"))
                .hasSize(2);

        assertThat(store.requests).hasSize(3);
        assertThat(store.requests.getFirst().body())
                .contains("Action=AssumeRole&", "ExternalId=x", "DurationSeconds=3600");
        assertThat(store.requests.getLast().header("Authorization")).contains("Credential=role-key/");
        assertThat(store.requests.getLast().header("X-Amz-Security-Token")).isEqualTo("role-token");
    }

    @Test
    void assumesARoleWithAWebIdentity() {
        store.answer(200, ASSUMED.formatted("AssumeRoleWithWebIdentity"));

        asRole("OAuth2 Access Token Provider", "Tokens")
                .withNamedService("Tokens", OneToken.class)
                .run()
                .only("success");

        assertThat(store.requests.getFirst().body()).contains("WebIdentityToken=web-token");
    }

    @Test
    void dataWaitsWhileTheRoleIsRefused() {
        store.answer(
                403,
                "<ErrorResponse><Error><Code>AccessDenied</Code><Message>Not you.</Message></Error></ErrorResponse>");

        assertWaits(asRole("Access Key", "k", "Secret Key", "s").run(), "Cannot get AWS credentials: Not you.");
    }

    @Test
    void readsACredentialsFileAsWindowsSavesIt() throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), "\uFEFFaccessKey = filed \r\nsecretKey=s\r\n");

        delete().with(SERVICE, null)
                .with("Credentials File", file.toString())
                .run()
                .only("success");

        assertThat(store.requests.getFirst().header("Authorization")).contains("Credential=filed/");
    }

    @Test
    void dataWaitsForACredentialsFileOfTheRightKind() throws IOException {
        Path file = Files.writeString(folder.resolve("keys"), "[default]\naws_access_key_id=k\n");

        assertWaits(
                delete().with(SERVICE, null)
                        .with("Credentials File", file.toString())
                        .run(),
                "needs the lines accessKey=");
    }

    @Test
    void withNoCredentialsItIsAnonymousAndSaysSo() {
        store.error(403, "AccessDenied");

        assertThat(Steps.reason(delete().with(SERVICE, null).run())).contains("The request was anonymous");
        assertThat(store.requests.getFirst().header("Authorization")).isEmpty();
    }

    @Test
    void signsForTheRegionOfEachFlowFile() {
        delete().with("Region", "use-custom-region")
                .with("Custom Region", "${where:replaceNull('auto')}")
                .given(flowFile("where", "eu-west-1"))
                .run();

        assertThat(store.requests.getFirst().header("Authorization")).contains("/auto/s3/");
        assertThat(store.requests.getLast().header("Authorization")).contains("/eu-west-1/s3/");
    }

    @Test
    void goesThroughAProxy() {
        delete().with("Endpoint Override URL", "http://127.0.0.1:1")
                .with("Proxy Host", "127.0.0.1")
                .with("Proxy Host Port", "" + store.port())
                .with("proxy-user-name", "me")
                .with("proxy-user-password", "word")
                .run()
                .only("success");

        assertThat(store.lines()).containsExactly("DELETE http://127.0.0.1:1/b/k");
        assertThat(store.requests.getFirst().header("Proxy-Authorization")).isEqualTo("Basic bWU6d29yZA==");
    }

    @Test
    @Tag("slow")
    void verifiesTheCertificateAndTheHostName() throws Exception {
        Path keystore = folder.resolve("keystore.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        PASSWORD,
                        "-keystore",
                        keystore.toString())
                .start()
                .waitFor();
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(
                new HttpsConfigurator(new OneCertificate(new OneCertificate.Settings(keystore)).sslContext()));
        store.serveOn(server);
        ProcessorAssert step = delete().with("Endpoint Override URL", "127.0.0.1:" + store.port());

        assertWaits(step.run(), "certification path");
        step.withService("SSL Context Service", OneCertificate.class, "Keystore", keystore.toString())
                .run()
                .only("success");
        assertWaits(
                step.with("Endpoint Override URL", "https://localhost:" + store.port())
                        .run(),
                "localhost");
        assertThat(store.requests).hasSize(1);
    }

    private static void assertWaits(Outcome outcome, String message) {
        assertThat(outcome.sent().values()).allMatch(List::isEmpty);
        assertThat(outcome.bulletins().getFirst()).contains(message, "The data waits");
    }

    private ProcessorAssert delete() {
        return store.step(DeleteS3Object.class).given(flowFile("filename", "k"));
    }

    private ProcessorAssert asRole(String... more) {
        Stream<String> role = Stream.of(
                "Assume Role ARN",
                ROLE,
                "Assume Role Session Name",
                "test",
                "Assume Role STS Endpoint Override",
                store.endpoint());
        return delete().withService(
                        SERVICE,
                        AWSCredentialsProviderControllerService.class,
                        Stream.concat(role, Stream.of(more)).toArray(String[]::new));
    }
}
