package dev.millrace.processors.tls;

import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;

/** As StandardSSLContextService, but no version older than TLS 1.2 can be chosen. */
@Component(nifi = "org.apache.nifi.ssl.StandardRestrictedSSLContextService", bundle = "nifi-ssl-context-service-nar")
public final class StandardRestrictedSSLContextService extends RenewingContext {
    /** @param protocol The newest version that a client offers. */
    public record Settings(
            @Include Stores stores,

            @Property(value = PROTOCOL, nifi23 = PROTOCOL_23) @Default("TLS")
            Protocol protocol) {}

    public enum Protocol {
        /** The newest version that both ends have. */
        @Choice("TLS")
        TLS("TLS"),
        /** TLS 1.3. */
        @Choice("TLSv1.3")
        TLS_1_3("TLSv1.3"),
        /** TLS 1.2. */
        @Choice("TLSv1.2")
        TLS_1_2("TLSv1.2");

        private final String javaName;

        Protocol(String javaName) {
            this.javaName = javaName;
        }
    }

    public StandardRestrictedSSLContextService(Settings settings) {
        super(settings.stores(), settings.protocol().javaName);
    }
}
