package dev.millrace.api;

import javax.net.ssl.SSLContext;

/** A service that holds the keys and trusted certificates for TLS. Any thread may use it. */
public interface SslContextService extends Service {
    /** The context for new connections. It may change when certificates are renewed, so ask for each connection. */
    SSLContext sslContext();
}
