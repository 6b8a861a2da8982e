package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.UnsupportedCallbackException;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.auth.SaslExtensions;
import org.apache.kafka.common.security.auth.SaslExtensionsCallback;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerToken;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerTokenCallback;
import org.jspecify.annotations.Nullable;

/** Lets Kafka's clients take their OAuth tokens from an {@link AccessTokenProvider}. They make it by reflection. */
public final class ProvidedTokens implements AuthenticateCallbackHandler {
    /** The client property that holds the service. Clients share a login if their {@code sasl.*} properties are equal. */
    static final String SERVICE = "sasl.millrace.token.provider";
    /** Starts the options of a login that are SASL extensions. */
    static final String EXTENSION = "extension_";

    /** Clients ask again shortly before a token's end, so one that names none is given this one. */
    private static final Duration ASSUMED_LIFE = Duration.ofMinutes(5);

    private final Map<String, String> extensions = new HashMap<>();
    private @Nullable AccessTokenProvider provider;

    /** To a client a token is opaque: only the broker reads its principal and scope. */
    private record Bearer(AccessTokenProvider.Token token, Long startTimeMs) implements OAuthBearerToken {
        @Override
        public String value() {
            return token.value();
        }

        @Override
        public long lifetimeMs() {
            Instant expiry = token.expiry();
            return expiry == null ? startTimeMs + ASSUMED_LIFE.toMillis() : expiry.toEpochMilli();
        }

        @Override
        public Set<String> scope() {
            return Set.of();
        }

        @Override
        public String principalName() {
            return "millrace";
        }
    }

    @Override
    public void configure(Map<String, ?> config, String mechanism, List<AppConfigurationEntry> logins) {
        provider = (AccessTokenProvider) config.get(SERVICE);
        logins.getFirst().getOptions().forEach((name, value) -> {
            if (name.startsWith(EXTENSION)) extensions.put(name.substring(EXTENSION.length()), String.valueOf(value));
        });
    }

    @Override
    public void handle(Callback[] callbacks) throws UnsupportedCallbackException {
        for (Callback callback : callbacks) {
            switch (callback) {
                case OAuthBearerTokenCallback asked -> answer(asked);
                case SaslExtensionsCallback asked -> asked.extensions(new SaslExtensions(extensions));
                default -> throw new UnsupportedCallbackException(callback);
            }
        }
    }

    /** The client would put a thrown exception's cause only in its log. */
    private void answer(OAuthBearerTokenCallback asked) {
        try {
            asked.token(new Bearer(requireNonNull(provider).token(), System.currentTimeMillis()));
        } catch (IOException | OutageException e) {
            asked.error("no_token", "there is no access token: " + e.getMessage(), null);
        }
    }

    @Override
    public void close() {}
}
