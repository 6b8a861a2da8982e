package dev.millrace.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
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
class SecurityTest {
    private static final String PASSWORD = "pa\"ss\\word; x=y";
    private static final String STORE_PASSWORD = "test-store";

    @TempDir
    static Path folder;

    private static Cluster cluster;

    @BeforeAll
    static void start() throws Exception {
        Path right = keyStore("127.0.0.1");
        Path wrong = keyStore("127.0.0.2");
        String login = "org.apache.kafka.common.security.";
        cluster = new Cluster(kafka -> kafka.listener("SASL", "SASL_SSL")
                .listener("MISNAMED", "SSL")
                .setting("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer")
                .setting("allow.everyone.if.no.acl.found", "true")
                .setting("super.users", "User:ANONYMOUS")
                .setting("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512,OAUTHBEARER")
                .setting(
                        "listener.name.sasl.oauthbearer.sasl.jaas.config",
                        login + "oauthbearer.OAuthBearerLoginModule required;")
                .setting(
                        "listener.name.sasl.oauthbearer.sasl.server.callback.handler.class",
                        TokenServer.Check.class.getName())
                .listener("MUTUAL", "SSL")
                .setting("listener.name.mutual.ssl.client.auth", "required")
                .setting("listener.name.mutual.ssl.keystore.location", right.toString())
                .setting("listener.name.mutual.ssl.keystore.password", STORE_PASSWORD)
                .setting("listener.name.mutual.ssl.truststore.location", wrong.toString())
                .setting("listener.name.mutual.ssl.truststore.password", STORE_PASSWORD)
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

    /** A TLS context that trusts the certificate of one store. */
    private static ServiceSpec trusting(String address) {
        return withStore(ServiceSpec.of("TLS", "StandardSSLContextService"), "Truststore", address);
    }

    private static ServiceSpec withStore(ServiceSpec tls, String kind, String address) {
        return tls.with(kind + " Filename", folder.resolve(address + ".p12").toString())
                .with(kind + " Password", STORE_PASSWORD)
                .with(kind + " Type", "PKCS12");
    }

    private static TestFlow copy(ServiceSpec connection, String to, ServiceSpec... services) {
        Group group = Flows.copy(
                        connection.with("SSL Context Service", "TLS"),
                        Flows.consume(cluster.topicWith("secret")),
                        Flows.publish("Publish", to))
                .with(trusting("127.0.0.1"))
                .with(services);
        return TestFlow.of(group.stateless())
                .withComponents(TokenServer.Fixed.class)
                .start();
    }

    private static void assertCopies(ServiceSpec connection, ServiceSpec... services) {
        String to = cluster.newTopic(1);
        try (TestFlow flow = copy(connection, to, services)) {
            flow.finish();
        }
        assertThat(cluster.values(to)).containsExactly("secret");
    }

    private static String complaint(ServiceSpec connection, ServiceSpec... services) {
        try (TestFlow flow = copy(connection, "out", services)) {
            flow.await("it complains", () -> !flow.bulletins().isEmpty());
            return flow.bulletins().getFirst();
        }
    }

    private static String causeOfStop(ServiceSpec connection, String to) {
        try (TestFlow flow = copy(connection, to)) {
            flow.await(
                    "it stops", () -> flow.bulletins().stream().anyMatch(line -> line.contains("It has been stopped")));
            return String.join("\n", flow.bulletins());
        }
    }

    private static ServiceSpec overTls(String listener) {
        return Flows.connection(cluster.kafka.bootstrapServers(listener)).with("Security Protocol", "SSL");
    }

    private static ServiceSpec withTokens() {
        return signedIn("OAUTHBEARER", "unused").with("oauth2-access-token-provider-service", "Tokens");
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
        assertCopies(signedIn(mechanism, PASSWORD));
    }

    @Test
    void stopsWithNothingCommittedWhenATopicIsDenied() {
        String to = cluster.newTopic(1);
        var forAnother = new AclBinding(
                new ResourcePattern(ResourceType.TOPIC, to, PatternType.LITERAL),
                new AccessControlEntry("User:bob", "*", AclOperation.ALL, AclPermissionType.ALLOW));
        Cluster.answer(cluster.admin.createAcls(List.of(forAnother)).all());
        assertThat(causeOfStop(signedIn("PLAIN", PASSWORD), to)).contains("denies access", to, "Grant it in Kafka");
        assertThat(cluster.values(to)).isEmpty();
    }

    @Test
    void stopsAtAWrongPasswordWithoutShowingIt() {
        assertThat(causeOfStop(signedIn("PLAIN", "not-this-one"), "out"))
                .contains("Cannot sign in to Kafka at 127.0.0.1:", "Invalid username or password")
                .doesNotContain("not-this-one");
    }

    @Test
    void refusesATrustedCertificateForAnotherHost() {
        assertThat(complaint(overTls("MISNAMED"), trusting("127.0.0.2")))
                .contains("No subject alternative names matching IP address 127.0.0.1");
    }

    @Test
    void showsItsOwnCertificateToABrokerThatAsks() {
        assertCopies(overTls("MUTUAL"), withStore(trusting("127.0.0.1"), "Keystore", "127.0.0.2"));
        assertThat(complaint(overTls("MUTUAL"))).contains("Kafka at 127.0.0.1:");
    }

    @Test
    void eachFlowSignsInWithTheTokensOfItsOwnService() {
        ServiceSpec tokens = ServiceSpec.of("Tokens", TokenServer.Fixed.class.getName());
        String to = cluster.newTopic(1);
        try (TestFlow good = copy(withTokens(), to, tokens.with("Token", TokenServer.token()))) {
            good.await("it has signed in", () -> !cluster.values(to).isEmpty());
            assertThat(complaint(withTokens(), tokens.with("Token", "not-from-the-server")))
                    .contains("Cannot sign in", "invalid_token")
                    .doesNotContain("not-from-the-server");
        }
        assertThat(complaint(withTokens(), tokens)).contains("Cannot sign in", "the token server is away");
        assertThat(complaint(
                        withTokens().with("sasl_extension_tenant", "b"), tokens.with("Token", TokenServer.token())))
                .contains("no such tenant");
    }

    @Test
    void signsInWithKafkasOwnClientCredentials() throws IOException {
        // Kafka's client fetches tokens only from addresses that the operator lists here.
        String allowed = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
        try (var server = new TokenServer()) {
            ServiceSpec connection = signedIn("OAUTHBEARER", "unused")
                    .with("sasl.oauthbearer.token.endpoint.url", server.url())
                    .with("sasl.oauthbearer.client.credentials.client.id", TokenServer.CLIENT)
                    .with("sasl.oauthbearer.client.credentials.client.secret", TokenServer.SECRET);
            assertThat(complaint(connection)).contains("with these settings", allowed);
            System.setProperty(allowed, server.url());
            assertCopies(connection);
        } finally {
            System.clearProperty(allowed);
        }
    }
}
