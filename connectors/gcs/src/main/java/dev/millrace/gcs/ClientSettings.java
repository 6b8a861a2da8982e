package dev.millrace.gcs;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.ProxyService;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Property.Since;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.When;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a step reaches Cloud Storage.
 *
 * @param credentials Who the step is to Google Cloud.
 * @param project The Google Cloud project. Buckets are found without it.
 * @param attempts How often a request is made, in all, while Cloud Storage is away or busy. After that the data waits,
 *     and the step tries again later.
 * @param endpoint Where Cloud Storage is, if not at Google's public address: a Private Service Connect endpoint, say.
 * @param proxyService The proxy to connect through.
 * @param proxyHost NiFi 1's way to name an HTTP proxy.
 * @param proxyPort That proxy's port.
 * @param proxyUser The name with which to sign in to that proxy.
 * @param proxyPassword The password for that name.
 */
public record ClientSettings(
        @Property(value = "GCP Credentials Provider Service", formerly = "gcp-credentials-provider-service")
        GcpCredentials credentials,

        @Property(value = "Project ID", nifi23 = "gcp-project-id", environment = true) @Nullable
        String project,

        @Property(value = "Number of Retries", nifi23 = "gcp-retry-count", formerly = "Number of retries", min = 0)
        @Default("6")
        int attempts,

        @Property(value = "Storage API URL", nifi23 = "storage-api-url", environment = true) @Nullable
        Endpoint endpoint,

        @Property(value = Transport.PROXY, nifi23 = Transport.PROXY_23) @Nullable
        ProxyService proxyService,

        @Property(value = PROXY_HOST, formerly = "gcp-proxy-host", since = Since.MILLRACE, environment = true) @Nullable
        String proxyHost,

        @Property(
                value = "Proxy port",
                formerly = "gcp-proxy-port",
                since = Since.MILLRACE,
                environment = true,
                min = 1,
                max = 65535)
        @When(property = PROXY_HOST, required = true)
        @Nullable
        Integer proxyPort,

        @Property(value = PROXY_USER, formerly = "gcp-proxy-user-name", since = Since.MILLRACE, environment = true)
        @When(property = PROXY_HOST)
        @Nullable
        String proxyUser,

        @Property(
                value = "HTTP Proxy Password",
                formerly = "gcp-proxy-user-password",
                since = Since.MILLRACE,
                environment = true)
        @When(property = PROXY_USER, required = true)
        @Nullable
        Secret proxyPassword) {
    static final String PROXY_HOST = "Proxy host";
    static final String PROXY_USER = "HTTP Proxy Username";

    private record NamedProxy(Proxy proxy, Optional<Login> login) implements ProxyService {}

    @Nullable
    ProxyService proxy() {
        if (proxyService != null || proxyHost == null) return proxyService;
        return new NamedProxy(
                new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxyHost, requireNonNull(proxyPort))),
                Optional.ofNullable(proxyUser)
                        .map(user -> new ProxyService.Login(user, requireNonNull(proxyPassword))));
    }
}
