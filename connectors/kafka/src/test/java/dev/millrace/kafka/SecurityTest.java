package dev.millrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Property;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@Timeout(300)
public class SecurityTest {
    private static final String PASSWORD = "pa\"ss\\word; x=y";
    private static final String STORE_PASSWORD = "test-store";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    /** Trusts the certificates in one file. */
    public record Trust(Settings settings) implements SslContextService {
        public record Settings(@Property("File") Path file) {}

        @Override
        public SSLContext sslContext() {
            try {
                var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
                trust.init(KeyStore.getInstance(settings.file().toFile(), STORE_PASSWORD.toCharArray()));
                var context = SSLContext.getInstance("TLS");
                context.init(null, trust.getTrustManagers(), null);
                return context;
            } catch (IOException | GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @BeforeAll
    static void start() throws Exception {
        Path right = keyStore("127.0.0.1");
        Path wrong = keyStore("127.0.0.2");
        String login = "org.apache.kafka.common.security.";
        cluster = new Cluster(kafka -> kafka.listener("SASL", "SASL_SSL")
                .listener("MISNAMED", "SSL")
                .setting("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512")
                .setting(
                        "listener.name.sasl.plain.sasl.jaas.config",
                        login + "plain.PlainLoginModule required user_ann='pa\"ss\\\\word; x=y';")
                .setting(
                        "listener.name.sasl.scram-sha-512.sasl.jaas.config", login + "scram.ScramLoginModule required;")
                .setting("listener.name.sasl.ssl.keystore.location", right.toString())
                .setting("listener.name.sasl.ssl.keystore.password", STORE_PASSWORD)
                .setting("listener.name.misnamed.ssl.keystore.location", wrong.toString())
                .setting("listener.name.misnamed.ssl.keystore.password", STORE_PASSWORD));
        var user = new UserScramCredentialUpsertion(
                "ann", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), PASSWORD);
        Cluster.answer(cluster.admin.alterUserScramCredentials(List.of(user)).all());
    }

    @AfterAll
    static void stop() throws IOException {
        cluster.close();
    }

    private static Path keyStore(String address) throws Exception {
        Path file = folder.resolve(address + ".p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process made = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=broker",
                        "-ext",
                        "san=ip:" + address,
                        "-keystore",
                        file.toString(),
                        "-storepass",
                        STORE_PASSWORD)
                .start();
        assertThat(made.waitFor()).isZero();
        return file;
    }

    private static TestFlow copy(ServiceSpec connection, String trusted, String from, String to) {
        Group group = Flows.copy(
                        connection.with("SSL Context Service", "Trust"),
                        Flows.consume(from),
                        Flows.publish("Publish", to))
                .with(ServiceSpec.of("Trust", "Trust")
                        .with("File", folder.resolve(trusted + ".p12").toString()));
        return TestFlow.of(group.stateless()).withComponents(Trust.class).start();
    }

    private static ServiceSpec signedIn(String mechanism, String password) {
        return Flows.connection(cluster.kafka.bootstrapServers("SASL"))
                .with("Security Protocol", "SASL_SSL")
                .with("SASL Mechanism", mechanism)
                .with("SASL Username", "ann")
                .with("SASL Password", password);
    }

    @ParameterizedTest
    @ValueSource(strings = {"PLAIN", "SCRAM-SHA-512"})
    void signsInOverTls(String mechanism) {
        String to = cluster.newTopic(1);
        try (TestFlow flow = copy(signedIn(mechanism, PASSWORD), "127.0.0.1", cluster.topicWith("secret"), to)) {
            flow.finish();
        }
        assertThat(cluster.values(to)).containsExactly("secret");
    }

    @Test
    void reportsAWrongPasswordWithoutShowingIt() {
        try (TestFlow flow = copy(signedIn("PLAIN", "not-this-one"), "127.0.0.1", cluster.topicWith("secret"), "out")) {
            flow.await("it complains", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst())
                    .contains("Cannot sign in to Kafka at 127.0.0.1:", "Invalid username or password")
                    .doesNotContain("not-this-one");
        }
    }

    @Test
    void refusesATrustedCertificateForAnotherHost() {
        ServiceSpec connection =
                Flows.connection(cluster.kafka.bootstrapServers("MISNAMED")).with("Security Protocol", "SSL");
        try (TestFlow flow = copy(connection, "127.0.0.2", cluster.topicWith("secret"), "out")) {
            flow.await("it complains", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst())
                    .contains("No subject alternative names matching IP address 127.0.0.1");
        }
    }
}
