package dev.millrace.http;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.FlowFile;
import dev.millrace.http.client.InvokeHTTP;
import dev.millrace.http.client.StandardOauth2AccessTokenProvider;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Oauth2Test {
    @AutoClose
    final Site issuer = new Site();

    @AutoClose
    final Site api = new Site().on("/ok", 200, "").on("/revoked", 401, "");

    private ProcessorAssert invoke(String path, String... provider) {
        String[] common = {
            "Authorization Server URL",
            issuer.url("/token"),
            "Grant Type",
            "client_credentials",
            "Client ID",
            "app",
            "Client Secret",
            "hush&"
        };
        return assertThatProcessor(InvokeHTTP.class)
                .with("HTTP URL", api.url(path))
                .withService(
                        "Request OAuth2 Access Token Provider",
                        StandardOauth2AccessTokenProvider.class,
                        Stream.of(common, provider).flatMap(Stream::of).toArray(String[]::new))
                .given(textFile("1"), textFile("2"));
    }

    private void issueNumberedTokens() {
        issuer.on(
                "/token",
                exchange -> Site.answer(
                        exchange,
                        200,
                        "{\"access_token\":\"a%1$d\",\"refresh_token\":\"r%1$d\",\"expires_in\":\"3600\"}"
                                .formatted(issuer.seen.size())));
    }

    private Stream<String> tokensSent() {
        return api.seen.stream().map(seen -> seen.header("Authorization"));
    }

    @Test
    void oneTokenServesUntilItExpires() {
        issueNumberedTokens();
        Outcome outcome = invoke("/ok", "Scope", "a b", "FORM.tenant", "7").run();
        assertThat(tokensSent()).containsExactly("Bearer a1", "Bearer a1");
        assertThat(issuer.last().text())
                .isEqualTo("grant_type=client_credentials&client_id=app&client_secret=hush%26&scope=a+b&tenant=7");
        assertThat(outcome.at("Response").getFirst().attributes().values()).doesNotContain("a1", "Bearer a1");
    }

    @Test
    void aTokenInsideItsWindowIsRefreshed() {
        issueNumberedTokens();
        invoke(
                        "/ok",
                        "Grant Type",
                        "password",
                        "Username",
                        "ann",
                        "Password",
                        "pw",
                        "Refresh Window",
                        "2 hours",
                        "Client Authentication Strategy",
                        "BASIC_AUTHENTICATION")
                .run();
        assertThat(tokensSent()).containsExactly("Bearer a1", "Bearer a2");
        assertThat(issuer.seen)
                .extracting(Site.Seen::text)
                .containsExactly(
                        "grant_type=password&username=ann&password=pw", "grant_type=refresh_token&refresh_token=r1");
        assertThat(issuer.last().header("Authorization")).isEqualTo("Basic YXBwOmh1c2gm");
    }

    @Test
    void aRefusedTokenIsReplacedIfAskedFor() {
        issueNumberedTokens();
        invoke("/revoked")
                .with("OAuth2 Access Token Refresh Strategy", "ON_UNAUTHORIZED_RESPONSE")
                .run();
        assertThat(tokensSent()).containsExactly("Bearer a1", "Bearer a2");
    }

    @Test
    void aRefusalShowsItsCodeAndNoSecret() {
        issuer.on("/token", 401, "{\"error\":\"invalid_client\",\"error_description\":\"hush& is wrong\"}");
        FlowFile failed = invoke("/ok").run().at("Failure").getFirst();
        assertThat(failed.attribute("failure.reason"))
                .contains("POST " + issuer.url("/token")
                        + " failed. The server gave no token, but the status 401 (invalid_client).");
        assertThat(failed.attributes().toString()).doesNotContain("hush");
    }

    @Test
    void theSecretFollowsNoRedirect() {
        issuer.on("/token", 307, "", "Location", api.url("/ok"));
        assertThat(invoke("/ok").run().at("Failure")).hasSize(2);
        assertThat(api.seen).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>", "[]", "{\"access_token\":{}}", "{\"access_token\":\"a\\r\\nb\"}"})
    void anAnswerWithoutATokenSaysSo(String answer) {
        issuer.on("/token", 200, answer);
        assertThat(invoke("/ok").run().at("Failure").getFirst().attribute("failure.reason"))
                .contains("The answer is not JSON with an access_token.");
    }
}
