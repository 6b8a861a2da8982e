package dev.millrace.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerExtensionsValidatorCallback;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallback;
import org.jspecify.annotations.Nullable;

/** A loopback OAuth server with one client, and both other ends of its tokens: a flow's service and a broker's check. */
public final class TokenServer implements AutoCloseable {
    static final String CLIENT = "flows";
    static final String SECRET = "test-secret";

    private static final String SIGNATURE = "c2lnbmVk";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    /** Gives the token that it is configured with, or none. */
    public record Fixed(Settings settings) implements AccessTokenProvider {
        public record Settings(@Property("Token") @Nullable String token) {}

        @Override
        public Token token() throws IOException {
            if (settings.token() == null) throw new IOException("the token server is away");
            return new Token(settings.token(), null);
        }
    }

    /** In the broker: takes this server's tokens, and the extension tenant=a only. */
    public static final class Check implements AuthenticateCallbackHandler {
        private record Accepted(
                String value, Set<String> scope, long lifetimeMs, String principalName, Long startTimeMs)
                implements OAuthBearerToken {}

        @Override
        public void configure(Map<String, ?> config, String mechanism, List<AppConfigurationEntry> logins) {}

        @Override
        public void handle(Callback[] callbacks) {
            for (Callback callback : callbacks) {
                if (callback instanceof OAuthBearerValidatorCallback asked) {
                    if (asked.tokenValue().endsWith("." + SIGNATURE))
                        asked.token(new Accepted(
                                asked.tokenValue(), Set.of(), System.currentTimeMillis() + 3_600_000, CLIENT, 0L));
                    else asked.error("invalid_token", null, null);
                } else if (callback instanceof OAuthBearerExtensionsValidatorCallback asked
                        && !asked.inputExtensions()
                                .map()
                                .getOrDefault("tenant", "a")
                                .equals("a")) {
                    asked.error("tenant", "no such tenant");
                }
            }
        }

        @Override
        public void close() {}
    }

    TokenServer() throws IOException {
        String expected = "Basic " + Base64.getEncoder().encodeToString((CLIENT + ":" + SECRET).getBytes(UTF_8));
        server.createContext("/token", exchange -> {
            try (exchange) {
                boolean known = expected.equals(exchange.getRequestHeaders().getFirst("Authorization"));
                byte[] body = (known ? "{\"access_token\":\"" + token() + "\"}" : "{\"error\":\"invalid_client\"}")
                        .getBytes(UTF_8);
                exchange.sendResponseHeaders(known ? 200 : 401, body.length);
                exchange.getResponseBody().write(body);
            }
        });
        server.start();
    }

    static String token() {
        String claims =
                "{\"sub\":\"%s\",\"exp\":%d}".formatted(CLIENT, Instant.now().getEpochSecond() + 3_600);
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        return base64.encodeToString("{\"alg\":\"RS256\"}".getBytes(UTF_8)) + "."
                + base64.encodeToString(claims.getBytes(UTF_8)) + "." + SIGNATURE;
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/token";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
