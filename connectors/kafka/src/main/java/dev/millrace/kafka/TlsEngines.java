package dev.millrace.kafka;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.SslContextService;
import java.security.KeyStore;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.apache.kafka.common.security.auth.SslEngineFactory;
import org.jspecify.annotations.Nullable;

/** Lets Kafka's clients take their TLS from an {@link SslContextService}. They make it by reflection. */
public final class TlsEngines implements SslEngineFactory {
    /** The client property that holds the service. */
    static final String SERVICE = "millrace.ssl.context.service";

    private @Nullable SslContextService service;

    @Override
    public void configure(Map<String, ?> config) {
        service = (SslContextService) config.get(SERVICE);
    }

    @Override
    public SSLEngine createClientSslEngine(String host, int port, String endpointIdentification) {
        SSLEngine engine = requireNonNull(service).sslContext().createSSLEngine(host, port);
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm(endpointIdentification);
        engine.setSSLParameters(parameters);
        return engine;
    }

    @Override
    public SSLEngine createServerSslEngine(String host, int port) {
        throw new UnsupportedOperationException("only brokers accept connections");
    }

    @Override
    public boolean shouldBeRebuilt(Map<String, Object> nextConfig) {
        return false;
    }

    @Override
    public Set<String> reconfigurableConfigs() {
        return Set.of();
    }

    @Override
    public @Nullable KeyStore keystore() {
        return null;
    }

    @Override
    public @Nullable KeyStore truststore() {
        return null;
    }

    @Override
    public void close() {}
}
