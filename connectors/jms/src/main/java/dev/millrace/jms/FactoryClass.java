package dev.millrace.jms;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Property;
import org.jspecify.annotations.Nullable;

/**
 * A connection factory that is made from its class.
 *
 * @param className The vendor's connection factory, such as org.apache.activemq.ActiveMQConnectionFactory. It must be
 *     written for jakarta.jms.
 * @param libraries The client's jars: files, folders or URLs, with commas between. Jars in the plugins' folder lib need
 *     not be named.
 * @param broker Where the broker is, as its client writes that: tcp://host:61616 for ActiveMQ, or host(1414) for IBM MQ.
 * @param tls The key and the trusted certificates for TLS.
 */
public record FactoryClass(
        @Property(value = CLASS, nifi23 = "cf", environment = true) @Nullable
        String className,

        @Property(value = LIBRARIES, nifi23 = "cflib", environment = true) @Nullable
        String libraries,

        @Property(value = BROKER, nifi23 = "broker", environment = true) @Nullable
        String broker,

        @Property(value = "JMS SSL Context Service", nifi23 = "SSL Context Service") @Nullable
        SslContextService tls) {
    static final String CLASS = "JMS Connection Factory Implementation Class";
    static final String LIBRARIES = "JMS Client Libraries";
    static final String BROKER = "JMS Broker URI";

    boolean isUsed() {
        return className != null || libraries != null || broker != null || tls != null;
    }
}
