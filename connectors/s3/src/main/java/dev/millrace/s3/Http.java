package dev.millrace.s3;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.ProxyService;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.SettingException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;

/** Sets up the HTTP client that both S3 and its token service are called with. */
final class Http {
    /** Concurrent Tasks is what bounds them. */
    private static final int CONNECTIONS = 1000;

    private static final Duration LONGEST_TIMEOUT = Duration.ofMillis(Integer.MAX_VALUE);

    private Http() {}

    /** A proxy that a component's own properties name, as in NiFi 1. */
    record NamedProxy(Proxy proxy, Optional<Login> login) implements ProxyService {}

    /** The service if there is one, or else the proxy at the host, if any. */
    static @Nullable ProxyService proxy(
            @Nullable ProxyService service,
            @Nullable String host,
            @Nullable Integer port,
            ProxyService.@Nullable Login login) {
        if (service != null || host == null || port == null) return service;
        var proxy = new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(host, port));
        return new NamedProxy(proxy, Optional.ofNullable(login));
    }

    static void checkProxy(String property, @Nullable ProxyService service) {
        if (service != null && service.proxy().type() == Proxy.Type.SOCKS)
            throw new SettingException(property, "AWS's client cannot go through a SOCKS proxy. Use an HTTP proxy.");
    }

    static SdkHttpClient client(Duration timeout, @Nullable SslContextService tls, @Nullable ProxyService proxy) {
        Duration bounded = Collections.min(List.of(timeout, LONGEST_TIMEOUT));
        var builder = Apache5HttpClient.builder()
                .connectionTimeout(bounded)
                .socketTimeout(bounded)
                .maxConnections(CONNECTIONS)
                .tcpKeepAlive(true);
        if (proxy != null) builder.proxyConfiguration(configuration(proxy));
        if (tls != null) {
            builder.tlsSocketStrategy((socket, host, port, attachment, context) ->
                    new DefaultClientTlsStrategy(tls.sslContext()).upgrade(socket, host, port, attachment, context));
        }
        return builder.build();
    }

    /** The SDK finds its own parts through the context class loader. */
    static <T> T withSdk(Supplier<T> work) {
        return ClassLoaders.using(Http.class.getClassLoader(), work::get);
    }

    private static ProxyConfiguration configuration(ProxyService service) {
        var builder =
                ProxyConfiguration.builder().useSystemPropertyValues(false).useEnvironmentVariableValues(false);
        if (service.proxy().address() instanceof InetSocketAddress address) {
            builder.endpoint(URI.create("http://" + address.getHostString() + ":" + address.getPort()));
            service.login()
                    .ifPresent(login -> builder.username(login.user())
                            .password(login.password().reveal())
                            .preemptiveBasicAuthenticationEnabled(true));
        }
        return builder.build();
    }
}
