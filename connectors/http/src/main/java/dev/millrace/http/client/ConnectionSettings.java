package dev.millrace.http.client;

import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How InvokeHTTP connects and signs in.
 *
 * @param http2Disabled Whether to keep to HTTP/1.1 even if the server offers HTTP/2.
 * @param tls The certificates to trust, and the key to show. Without it, those that Java trusts.
 * @param connectTimeout How long to wait for a connection.
 * @param readTimeout How long the server may be silent.
 * @param writeTimeout How long the server may take nothing.
 * @param idleTimeout How long to keep a connection that is not in use.
 * @param idleConnections How many such connections to keep.
 * @param proxyService The proxy to connect through.
 * @param proxyHost An HTTP proxy, as NiFi 1 named it without a service.
 * @param proxyPort That proxy's port.
 * @param proxyKind That proxy's protocol.
 * @param proxyUser The user name for that proxy.
 * @param proxyPassword The password for that proxy.
 * @param tokens Gives the bearer token to send.
 * @param renewal When to get a new token.
 * @param user The user name for Basic or Digest authentication.
 * @param password That user's password.
 * @param digest Whether to use Digest authentication in place of Basic.
 */
public record ConnectionSettings(
        @Property(value = "HTTP/2 Disabled", formerly = "disable-http2") @Default("False")
        boolean http2Disabled,

        @Property(WebClient.SSL) @Nullable SslContextService tls,
        @Property("Connection Timeout") @Default("5 secs") Duration connectTimeout,

        @Property(value = "Socket Read Timeout", formerly = "Read Timeout") @Default("15 secs")
        Duration readTimeout,

        @Property("Socket Write Timeout") @Default("15 secs")
        Duration writeTimeout,

        @Property(value = IDLE_TIMEOUT, formerly = "idle-timeout") @Default("5 mins")
        Duration idleTimeout,

        @Property(value = "Socket Idle Connections", formerly = "max-idle-connections", min = 0) @Default("5")
        int idleConnections,

        @Property(value = WebClient.PROXY, nifi23 = WebClient.PROXY_23) @Nullable
        ProxyService proxyService,

        @Property(value = PROXY_HOST, since = Since.MILLRACE, environment = true) @Nullable
        String proxyHost,

        @Property(value = "Proxy Port", since = Since.MILLRACE, environment = true, min = 1, max = 65535)
        @When(property = PROXY_HOST, required = true)
        @Nullable
        Integer proxyPort,

        @Property(value = "Proxy Type", since = Since.MILLRACE, environment = true)
        @When(property = PROXY_HOST)
        @Default("HTTP")
        ProxyKind proxyKind,

        @Property(
                value = "Proxy Username",
                formerly = "invokehttp-proxy-user",
                since = Since.MILLRACE,
                environment = true)
        @When(property = PROXY_HOST)
        @Nullable
        String proxyUser,

        @Property(
                value = "Proxy Password",
                formerly = "invokehttp-proxy-password",
                since = Since.MILLRACE,
                environment = true)
        @When(property = PROXY_HOST)
        @Nullable
        Secret proxyPassword,

        @Property(value = TOKENS, formerly = "oauth2-access-token-provider") @Nullable
        AccessTokenProvider tokens,

        @Property(value = "OAuth2 Access Token Refresh Strategy", since = Since.LATER_NIFI)
        @When(property = TOKENS)
        @Default("ON_EXPIRY")
        Renewal renewal,

        @Property(value = USER, formerly = "Basic Authentication Username") @Nullable
        String user,

        @Property(value = "Request Password", formerly = "Basic Authentication Password")
        @When(property = USER)
        @Nullable
        Secret password,

        @Property(value = "Request Digest Authentication Enabled", formerly = "Digest Authentication")
        @When(property = USER)
        @Default("false")
        boolean digest) {
    private static final String IDLE_TIMEOUT = "Socket Idle Timeout";
    static final String PROXY_HOST = "Proxy Host";
    private static final String TOKENS = "Request OAuth2 Access Token Provider";
    private static final String USER = "Request Username";

    public enum ProxyKind {
        /** An HTTP proxy, through which TLS is tunnelled. */
        @Choice(value = "http", formerly = "HTTP")
        HTTP
    }

    public enum Renewal {
        /** When the token expires. */
        @Choice("ON_TOKEN_EXPIRATION")
        ON_EXPIRY,
        /** Also after the server has answered 401. */
        @Choice("ON_UNAUTHORIZED_RESPONSE")
        ON_REFUSAL
    }

    public ConnectionSettings {
        if (tokens != null && user != null) {
            throw new SettingException(
                    TOKENS, "a request can carry a token or a password, not both. Remove this or \"" + USER + "\".");
        }
        if (user != null && user.contains(":"))
            throw new SettingException(USER, "HTTP allows no colon in a user name.");
        if (idleTimeout.isZero()) throw new SettingException(IDLE_TIMEOUT, "it must be more than 0.");
        WebClient.checkProxy(proxyService);
    }

    @Nullable
    ProxyService proxy() {
        if (proxyService != null || proxyHost == null) return proxyService;
        return new StandardProxyConfigurationService(new StandardProxyConfigurationService.Settings(
                StandardProxyConfigurationService.Kind.HTTP, proxyHost, proxyPort, proxyUser, proxyPassword));
    }
}
