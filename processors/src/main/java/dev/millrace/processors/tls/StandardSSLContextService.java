package dev.millrace.processors.tls;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;

/**
 * Holds the key and the trusted certificates for TLS connections. When a file is replaced, new connections use the new
 * one, so renewing a certificate needs no restart.
 */
@Component(nifi = "org.apache.nifi.ssl.StandardSSLContextService", bundle = "nifi-ssl-context-service-nar")
public final class StandardSSLContextService extends RenewingContext {
    /** @param protocol The newest version that a client offers. */
    public record Settings(
            @Include Stores stores,

            @Property(value = PROTOCOL, nifi23 = PROTOCOL_23) @Default("TLS")
            Protocol protocol) {}

    public enum Protocol {
        /** The newest version that both ends have. */
        @Choice(value = "TLS", formerly = "SSL")
        TLS("TLS"),
        /** TLS 1.3. */
        @Choice("TLSv1.3")
        TLS_1_3("TLSv1.3"),
        /** TLS 1.2. */
        @Choice("TLSv1.2")
        TLS_1_2("TLSv1.2"),
        /** TLS 1.1, which Java refuses unless its security settings are changed. */
        @Choice("TLSv1.1")
        TLS_1_1("TLSv1.1"),
        /** TLS 1.0, which Java refuses unless its security settings are changed. */
        @Choice("TLSv1")
        TLS_1_0("TLSv1");

        private final String javaName;

        Protocol(String javaName) {
            this.javaName = javaName;
        }
    }

    public StandardSSLContextService(Settings settings) {
        super(settings.stores(), settings.protocol().javaName);
    }
}
