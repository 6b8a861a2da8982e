package dev.millrace.http.client;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.Context;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import dev.millrace.http.HttpProtocols;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.locks.ReentrantLock;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Gets OAuth 2 access tokens from an authorization server, and keeps each until it nearly expires. */
@Component(nifi = "org.apache.nifi.oauth2.StandardOauth2AccessTokenProvider", bundle = "nifi-oauth2-provider-nar")
public final class StandardOauth2AccessTokenProvider implements AccessTokenProvider {
    private static final String URL = "Authorization Server URL";
    private static final String GRANT = "Grant Type";
    private static final String CLIENT_ID = "Client ID";
    private static final String FIELD_PREFIX = "FORM.";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /**
     * @param url The server's token endpoint.
     * @param clientProof Where the client's id and secret go.
     * @param grant What is traded for a token.
     * @param user The user on whose behalf to act.
     * @param password That user's password.
     * @param refreshToken A refresh token that was got beforehand.
     * @param clientId The id under which this client is registered.
     * @param clientSecret The client's secret. A public client has none.
     * @param scope The scopes to ask for, with spaces between them.
     * @param resource The URI of the resource to ask for (RFC 8707).
     * @param audience The service that the token is for (RFC 8693).
     * @param window How long before it expires a token is replaced.
     * @param defaultLifetime How long to keep a token if the server does not say.
     * @param tls The certificates to trust, and the key to show.
     * @param protocols The versions of HTTP to offer.
     * @param proxy The proxy to connect through.
     * @param fields Each, named {@code FORM.NAME}, is a further field of the request.
     */
    public record Settings(
            @Property(value = URL, nifi23 = "authorization-server-url", environment = true)
            String url,

            @Property(value = "Client Authentication Strategy", nifi23 = "client-authentication-strategy")
            @Default("REQUEST_BODY")
            ClientProof clientProof,

            @Property(value = GRANT, nifi23 = "grant-type") @Default("PASSWORD")
            Grant grant,

            @Property(value = "Username", nifi23 = "service-user-name", environment = true)
            @When(property = GRANT, is = "PASSWORD", required = true)
            @Nullable
            String user,

            @Property(value = "Password", nifi23 = "service-password")
            @When(property = GRANT, is = "PASSWORD", required = true)
            @Nullable
            Secret password,

            @Property(value = "Refresh Token", nifi23 = "refresh-token", environment = true)
            @When(property = GRANT, is = "REFRESH_TOKEN", required = true)
            @Nullable
            Secret refreshToken,

            @Property(value = CLIENT_ID, nifi23 = "client-id", environment = true) @Nullable
            String clientId,

            @Property(value = "Client Secret", nifi23 = "client-secret", formerly = "Client secret")
            @When(property = CLIENT_ID)
            @Nullable
            Secret clientSecret,

            @Property(value = "Scope", nifi23 = "scope") @Nullable
            String scope,

            @Property(value = "Resource", nifi23 = "resource") @Nullable
            String resource,

            @Property(value = "Audience", nifi23 = "audience") @Nullable
            String audience,

            @Property(value = "Refresh Window", nifi23 = "refresh-window") @Default("0 s")
            Duration window,

            @Property(value = "Default Expiration Time", since = Since.LATER_NIFI) @Default("1 hour")
            Duration defaultLifetime,

            @Property(value = WebClient.SSL, nifi23 = "ssl-context-service") @Nullable
            SslContextService tls,

            @Property("HTTP Protocols") @When(property = WebClient.SSL) @Default("H2_HTTP_1_1")
            HttpProtocols protocols,

            @Property(value = WebClient.PROXY, nifi23 = WebClient.PROXY_23) @Nullable
            ProxyService proxy,

            @Dynamic(environment = true) SequencedMap<String, String> fields) {}

    public enum ClientProof {
        /** In the form. */
        @Choice("REQUEST_BODY")
        REQUEST_BODY,
        /** In a Basic Authorization header. */
        @Choice("BASIC_AUTHENTICATION")
        BASIC
    }

    public enum Grant {
        /** A user's name and password. */
        @Choice(value = "password", label = "User Password")
        PASSWORD,
        /** The client's own id and secret. */
        @Choice(value = "client_credentials", label = "Client Credentials")
        CLIENT_CREDENTIALS,
        /** A refresh token. */
        @Choice(value = "refresh_token", label = "Refresh Token")
        REFRESH_TOKEN
    }

    private record Started(Clock clock, WebClient client) {}

    private final Settings settings;
    private final HttpUrl url;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable Started started;
    private @Nullable Token current;
    private Instant renewAt = Instant.MIN;
    private @Nullable Secret refreshToken;

    public StandardOauth2AccessTokenProvider(Settings settings) {
        this.settings = settings;
        this.url = Urls.ofSetting(URL, settings.url());
        WebClient.checkProxy(settings.proxy());
        if (settings.grant() == Grant.CLIENT_CREDENTIALS && settings.clientId() == null) {
            throw new SettingException(
                    CLIENT_ID, "it is required when \"" + GRANT + "\" is Client Credentials. Give it a value.");
        }
        for (String name : settings.fields().keySet()) {
            if (!name.startsWith(FIELD_PREFIX) || name.equals(FIELD_PREFIX)) {
                throw new SettingException(
                        name,
                        "there is no such setting. To add a field to the request, name it " + FIELD_PREFIX + "NAME.");
            }
        }
    }

    @Override
    public void start(Context context) {
        // A redirect would take the form, and the secrets in it, wherever it points.
        var builder = WebClient.builder(TIMEOUT, TIMEOUT, TIMEOUT, settings.protocols() != HttpProtocols.HTTP_1_1)
                .followRedirects(false);
        Login login = settings.clientProof() == ClientProof.BASIC
                ? Login.of(settings.clientId(), settings.clientSecret(), false)
                : null;
        started = new Started(context.clock(), new WebClient(builder, settings.tls(), settings.proxy(), login));
    }

    @Override
    public void close() {
        if (started != null) started.client().close();
    }

    @Override
    public Token token() throws IOException {
        lock.lock();
        try {
            Instant now = requireNonNull(started).clock().instant();
            if (current != null && now.isBefore(renewAt)) return current;
            IssuedToken issued = renew();
            if (issued.refreshToken() != null) refreshToken = issued.refreshToken();
            Duration lifetime = Objects.requireNonNullElse(issued.lifetime(), settings.defaultLifetime());
            renewAt = now.plus(lifetime).minus(margin(lifetime));
            current = new Token(issued.accessToken().reveal(), now.plus(lifetime));
            return current;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void discard(Token refused) {
        lock.lock();
        try {
            if (refused.equals(current)) current = null;
        } finally {
            lock.unlock();
        }
    }

    /** Never nothing, or a token could expire on its way to the server. */
    private Duration margin(Duration lifetime) {
        Duration least = Collections.min(List.of(TIMEOUT, lifetime.dividedBy(10)));
        return Collections.max(List.of(least, settings.window()));
    }

    private IssuedToken renew() throws IOException {
        if (refreshToken == null) return ask(grant());
        try {
            return ask(refresh(refreshToken));
        } catch (IOException stale) {
            // The configured refresh token is older still, and sending a replaced one makes some servers revoke them
            // all.
            if (settings.grant() == Grant.REFRESH_TOKEN) throw stale;
            refreshToken = null;
            return ask(grant());
        }
    }

    private FormBody.Builder grant() {
        return switch (settings.grant()) {
            case PASSWORD ->
                form("password")
                        .add("username", requireNonNull(settings.user()))
                        .add("password", requireNonNull(settings.password()).reveal());
            case CLIENT_CREDENTIALS -> form("client_credentials");
            case REFRESH_TOKEN -> refresh(requireNonNull(settings.refreshToken()));
        };
    }

    private static FormBody.Builder refresh(Secret token) {
        return form("refresh_token").add("refresh_token", token.reveal());
    }

    private static FormBody.Builder form(String grant) {
        return new FormBody.Builder().add("grant_type", grant);
    }

    private IssuedToken ask(FormBody.Builder form) throws IOException {
        if (settings.clientProof() == ClientProof.REQUEST_BODY && settings.clientId() != null) {
            form.add("client_id", settings.clientId());
            if (settings.clientSecret() != null)
                form.add("client_secret", settings.clientSecret().reveal());
        }
        if (settings.scope() != null) form.add("scope", settings.scope());
        if (settings.resource() != null) form.add("resource", settings.resource());
        if (settings.audience() != null) form.add("audience", settings.audience());
        settings.fields().forEach((name, value) -> form.add(name.substring(FIELD_PREFIX.length()), value));
        Request request = new Request.Builder()
                .url(url)
                .header("Accept", "application/json")
                .post(form.build())
                .build();
        try (Response response = requireNonNull(started).client().call(request, null)) {
            return IssuedToken.read(response);
        } catch (IOException e) {
            throw new CallException(request, e);
        }
    }
}
