package dev.millrace.api;

import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.X509TrustManager;

/** A service that holds the keys and trusted certificates for TLS. Any thread may use it. */
public interface SslContextService extends Service {
    /** The context for new connections. It may change when certificates are renewed, so ask for each connection. */
    SSLContext sslContext();

    /** What the context trusts, if the service has a truststore; otherwise it trusts what Java does. */
    default Optional<X509TrustManager> trustManager() {
        return Optional.empty();
    }
}
