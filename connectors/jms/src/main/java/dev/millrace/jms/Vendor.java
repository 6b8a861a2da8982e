package dev.millrace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.SslContextService;
import dev.millrace.api.SslContextService.StoreFile;
import dev.millrace.api.setting.SettingException;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How each client is told where its broker is, and what to use for TLS. JMS leaves both to the vendor. */
enum Vendor {
    ARTEMIS("org.apache.activemq.artemis."),
    ACTIVE_MQ("org.apache.activemq."),
    QPID("org.apache.qpid.jms."),
    TIBCO("com.tibco.tibjms."),
    IBM_MQ("com.ibm.mq."),
    OTHER("");

    private static final Pattern HOST_AND_PORT = Pattern.compile("([^:,\\s]+):(\\d+)");

    private final String prefix;

    Vendor(String prefix) {
        this.prefix = prefix;
    }

    static Vendor of(String factoryClass) {
        return Stream.of(values())
                .filter(vendor -> factoryClass.startsWith(vendor.prefix))
                .findFirst()
                .orElseThrow();
    }

    /** Refuses what could not be passed on to the client. */
    void check(@Nullable String broker, @Nullable SslContextService tls) {
        if (this == ARTEMIS && tls != null && broker == null) {
            throw new SettingException(
                    FactoryClass.BROKER, "Artemis takes its TLS settings as part of it. Give it a value.");
        }
        if (this == OTHER && broker != null && !HOST_AND_PORT.matcher(broker).lookingAt()) {
            throw new SettingException(
                    FactoryClass.BROKER,
                    "for this client it must be host:port. To give another form, add a property named after the factory's setter.");
        }
    }

    void configure(Bean factory, @Nullable String broker, @Nullable SslContextService tls) {
        if (broker != null) locate(factory, this == ARTEMIS && tls != null ? withTls(broker, tls) : broker);
        if (tls == null || this == ARTEMIS) return;
        if (this == ACTIVE_MQ) {
            storeProperties(tls, "").forEach(factory::set);
            tls.keystore()
                    .map(StoreFile::keyPassword)
                    .ifPresent(key -> factory.set("keyStoreKeyPassword", key.reveal()));
        } else if (this == QPID) {
            factory.set("sslContext", tls.sslContext());
        } else {
            factory.set("SSLSocketFactory", tls.sslContext().getSocketFactory());
        }
    }

    private void locate(Bean factory, String broker) {
        switch (this) {
            case ARTEMIS, ACTIVE_MQ -> factory.set("brokerURL", broker);
            case QPID -> factory.set("remoteURI", broker);
            case TIBCO -> factory.set("serverUrl", broker);
            case IBM_MQ ->
                factory.set("connectionNameList", HOST_AND_PORT.matcher(broker).replaceAll("$1($2)"));
            case OTHER -> {
                var first = HOST_AND_PORT.matcher(broker).results().findFirst().orElseThrow();
                factory.set(factory.has("hostName") ? "hostName" : "host", first.group(1));
                factory.set("port", first.group(2));
            }
        }
    }

    private static String withTls(String url, SslContextService tls) {
        var options = new LinkedHashMap<>(storeProperties(tls, "Path"));
        if (!url.contains("sslEnabled=")) options.put("sslEnabled", "true");
        boolean hasQuery = url.indexOf('?', Math.max(0, url.lastIndexOf(')'))) >= 0;
        return options.entrySet().stream()
                .map(option -> option.getKey() + "=" + URLEncoder.encode(option.getValue(), UTF_8))
                .collect(Collectors.joining("&", url + (hasQuery ? "&" : "?"), ""));
    }

    /** The two ActiveMQs name these alike, but for the ending of the file's own property. */
    private static Map<String, String> storeProperties(SslContextService tls, String fileEnding) {
        var properties = new LinkedHashMap<String, String>();
        Map.of("keyStore", tls.keystore(), "trustStore", tls.truststore())
                .forEach((name, file) -> file.ifPresent(store -> {
                    properties.put(
                            name + fileEnding, store.path().toAbsolutePath().toString());
                    properties.put(name + "Type", store.type());
                    if (store.password() != null)
                        properties.put(name + "Password", store.password().reveal());
                }));
        return properties;
    }
}
