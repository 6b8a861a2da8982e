package dev.millrace.http.client;

import static java.util.Objects.requireNonNull;

import com.burgstaller.okhttp.AuthenticationCacheInterceptor;
import com.burgstaller.okhttp.CachingAuthenticatorDecorator;
import com.burgstaller.okhttp.digest.CachingAuthenticator;
import com.burgstaller.okhttp.digest.Credentials;
import com.burgstaller.okhttp.digest.DigestAuthenticator;
import dev.millrace.api.AccessTokenProvider;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.SettingException;
import java.io.Closeable;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLContext;
import okhttp3.Authenticator;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** The client of every component that calls out: TLS, the proxy and signing in. Any thread may use it. */
final class WebClient implements Closeable {
    static final String SSL = "SSL Context Service";
    static final String PROXY = "Proxy Configuration Service";
    static final String PROXY_23 = "proxy-configuration-service";
    private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";
    private static final Duration LONGEST_TIMEOUT = Duration.ofMillis(Integer.MAX_VALUE);

    private final @Nullable SslContextService tls;
    private final @Nullable String basic;
    private OkHttpClient client;
    private @Nullable SSLContext context;

    WebClient(
            OkHttpClient.Builder builder,
            @Nullable SslContextService tls,
            @Nullable ProxyService proxy,
            @Nullable Login login) {
        this.tls = tls;
        this.basic = login == null || login.digest() ? null : Login.basic(login.user(), login.password());
        builder.addNetworkInterceptor(new RedirectGuard());
        if (proxy != null) useProxy(builder, proxy);
        if (login != null && login.digest()) useDigest(builder, login);
        this.client = builder.build();
    }

    static OkHttpClient.Builder builder(
            Duration connectTimeout, Duration readTimeout, Duration writeTimeout, boolean http2) {
        return new OkHttpClient.Builder()
                .socketFactory(new BufferedSockets())
                .connectTimeout(bounded(connectTimeout))
                .readTimeout(bounded(readTimeout))
                .writeTimeout(bounded(writeTimeout))
                .protocols(http2 ? List.of(Protocol.HTTP_2, Protocol.HTTP_1_1) : List.of(Protocol.HTTP_1_1));
    }

    static void checkProxy(@Nullable ProxyService proxy) {
        if (proxy != null
                && proxy.proxy().type() == Proxy.Type.SOCKS
                && proxy.login().isPresent()) {
            throw new SettingException(
                    PROXY, "a SOCKS proxy cannot be given a user name. Use an HTTP proxy, or remove the name.");
        }
    }

    /** The request as it was before any redirect. */
    static Request firstRequest(Response response) {
        Response prior = response.priorResponse();
        return prior == null ? response.request() : firstRequest(prior);
    }

    Response call(Request request, AccessTokenProvider.@Nullable Token token) throws IOException {
        String credential = token == null ? basic : "Bearer " + token.value();
        Request signed = credential == null
                ? request
                : request.newBuilder().header("Authorization", credential).build();
        return current().newCall(signed).execute();
    }

    @Override
    public synchronized void close() {
        client.connectionPool().evictAll();
    }

    /** Follows the service when its certificates are renewed. */
    private synchronized OkHttpClient current() {
        if (tls == null) return client;
        SSLContext newest = tls.sslContext();
        if (!newest.equals(context)) {
            // The context does the verifying. OkHttp uses the trust manager only to tidy the chain that it reports.
            var trust = tls.trustManager().orElseGet(() -> requireNonNull(client.x509TrustManager()));
            client = client.newBuilder()
                    .sslSocketFactory(newest.getSocketFactory(), trust)
                    .build();
            context = newest;
        }
        return client;
    }

    /** The proxy's login goes on a tunnel's CONNECT and on plain requests, and so never through a tunnel. */
    private static void useProxy(OkHttpClient.Builder builder, ProxyService service) {
        Proxy proxy = service.proxy();
        builder.proxy(proxy);
        if (proxy.type() != Proxy.Type.HTTP) return;
        service.login().ifPresent(login -> {
            String credential = Login.basic(login.user(), login.password());
            UnaryOperator<Request> sign = request ->
                    request.newBuilder().header(PROXY_AUTHORIZATION, credential).build();
            builder.proxyAuthenticator((route, response) -> {
                Request request = response.request();
                return request.method().equals("CONNECT") && request.header(PROXY_AUTHORIZATION) == null
                        ? sign.apply(request)
                        : null;
            });
            builder.addNetworkInterceptor(
                    chain -> chain.proceed(chain.request().isHttps() ? chain.request() : sign.apply(chain.request())));
        });
    }

    private static void useDigest(OkHttpClient.Builder builder, Login login) {
        Map<String, CachingAuthenticator> challenges = new ConcurrentHashMap<>();
        Authenticator digest = new CachingAuthenticatorDecorator(
                new DigestAuthenticator(
                        new Credentials(login.user(), login.password().reveal())),
                challenges);
        builder.addInterceptor(new AuthenticationCacheInterceptor(challenges));
        builder.authenticator((route, response) -> {
            boolean asked = response.challenges().stream()
                    .anyMatch(each -> each.scheme().equalsIgnoreCase("Digest"));
            boolean stayed = RedirectGuard.isSameServer(
                    firstRequest(response).url(), response.request().url());
            return asked && stayed ? digest.authenticate(route, response) : null;
        });
    }

    private static Duration bounded(Duration timeout) {
        return timeout.compareTo(LONGEST_TIMEOUT) < 0 ? timeout : LONGEST_TIMEOUT;
    }
}
