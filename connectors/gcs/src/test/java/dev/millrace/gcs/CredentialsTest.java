package dev.millrace.gcs;

import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.auth.oauth2.IdentityPoolCredentials;
import dev.millrace.api.AccessTokenProvider;
import dev.millrace.gcs.GCPCredentialsControllerService.Delegation;
import dev.millrace.gcs.GCPCredentialsControllerService.Strategy;
import dev.millrace.gcs.GCPCredentialsControllerService.TokenType;
import dev.millrace.gcs.standin.Trouble.Moment;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The default and the machine's credentials are never asked for: they would go to a metadata server. */
class CredentialsTest extends WithStandIn {
    public record FixedToken(Settings settings) implements AccessTokenProvider {
        public record Settings() {}

        @Override
        public Token token() {
            return new Token("pod-7", null);
        }
    }

    private ProcessorAssert signedInWith(String... properties) {
        return step(PutGCSObject.class)
                .withService(CREDENTIALS, GCPCredentialsControllerService.class, properties)
                .given(textFile("x", "filename", "a"));
    }

    @Test
    void readsAKeyFileUnderNiFisOlderNames() throws IOException {
        Path key = Files.writeString(folder.resolve("key.json"), gcs.key());
        signedInWith("service-account-json-file", key.toString(), "compute-engine-credentials", "false")
                .run()
                .only("success");
        assertThat(gcs.lastCaller()).isEqualTo("flow@example.iam.gserviceaccount.com");
    }

    @Test
    void actsForAUser() {
        signedInWith(
                        "Authentication Strategy", "Service Account Credentials (Json Value)",
                        "Service Account JSON", gcs.key(),
                        "Delegation Strategy", "Delegated Account",
                        "Delegation User", "ops@example.com")
                .run()
                .only("success");
        assertThat(gcs.lastCaller()).isEqualTo("ops@example.com");
    }

    /** Google's library exchanges tokens only over TLS, which the stand-in lacks. */
    @Test
    void offersAnotherProvidersTokenForExchange() throws IOException {
        var settings = new GCPCredentialsControllerService.Settings(
                Strategy.FEDERATION,
                null,
                null,
                "pool",
                "read, write",
                Endpoint.parse("https://127.0.0.1:1/token"),
                new FixedToken(new FixedToken.Settings()),
                TokenType.ID_TOKEN,
                null,
                Delegation.ITS_OWN,
                null,
                false,
                false);
        var credentials = (IdentityPoolCredentials) new GCPCredentialsControllerService(settings).credentials();
        assertThat(credentials.retrieveSubjectToken()).isEqualTo("pod-7");
        assertThat(credentials.getAudience()).isEqualTo("pool");
        assertThat(credentials.getScopes()).containsExactly("read", "write");
        assertThat(credentials.getSubjectTokenType()).isEqualTo("urn:ietf:params:oauth:token-type:id_token");
    }

    @Test
    void refusesToExchangeTokensWithoutTls() {
        signedInWith(
                        "Authentication Strategy", "Workload Identity Federation",
                        "Audience", "pool",
                        "STS Token Endpoint", gcs.url() + "/token",
                        "Subject Token Provider", "Pod")
                .withNamedService("Pod", FixedToken.class)
                .isRefused("STS Token Endpoint", "tokens are only exchanged over TLS");
    }

    @Test
    void keepsDataWhileTheKeyIsRefused() {
        gcs.revokeKey();
        Outcome outcome = signedInWith("Service Account JSON", gcs.key()).run();
        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.bulletins().toString())
                .contains("no access token was given (400", "invalid_grant", "Check the credentials.");
    }

    @Test
    void getsANewTokenWhenTheOldOneIsRefused() throws IOException {
        once(Moment.SMALL_UPLOAD, 0, (moment, offset, call) -> gcs.forgetTokens());
        try (TestFlow flow = flow(PUT)) {
            flow.start()
                    .feed("in", textFile("x", "filename", "a"), textFile("y", "filename", "b"))
                    .finish();
        }
        assertThat(logs.names()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "[\"hunter2\"]", "{\"type\": \"hunter2\"}"})
    void doesNotQuoteWhatIsNotAKey(String key) {
        assertThat(signedInWith("Service Account JSON", key).run().bulletins().toString())
                .contains("\"Service Account JSON\" is not a key.")
                .doesNotContain("hunter2");
    }

    @Test
    void namesAMissingKeyFile() {
        Path missing = folder.resolve("missing.json");
        assertThat(signedInWith("Service Account JSON File", missing.toString())
                        .run()
                        .bulletins()
                        .toString())
                .contains("The key file " + missing + " is missing or may not be read.");
    }

    @Test
    void refusesTwoKeys() {
        signedInWith("Service Account JSON", gcs.key(), "Service Account JSON File", "key.json")
                .isRefused("more than one kind of credentials is set");
    }
}
