package dev.millrace.api;

import dev.millrace.api.setting.Secret;
import java.nio.file.Path;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** A service that holds the keys and trusted certificates for TLS. Any thread may use it. */
public interface SslContextService extends Service {
    /** The context for new connections. It may change when certificates are renewed, so ask for each connection. */
    SSLContext sslContext();

    /** What the context trusts, if the service has a truststore; otherwise it trusts what Java does. */
    default Optional<X509TrustManager> trustManager() {
        return Optional.empty();
    }

    /** The file that holds the key, if there is one: for a library that takes no context. */
    default Optional<StoreFile> keystore() {
        return Optional.empty();
    }

    /** As {@link #keystore}, for the certificates to trust. */
    default Optional<StoreFile> truststore() {
        return Optional.empty();
    }

    /** @param type as {@link java.security.KeyStore} names it */
    record StoreFile(
            Path path,
            String type,
            @Nullable Secret password,
            @Nullable Secret keyPassword) {}
}
