package dev.millrace.kafka;

import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.api.setting.When;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.jspecify.annotations.Nullable;

/**
 * @param protocol Whether connections are encrypted, and whether clients sign in with SASL.
 * @param mechanism How clients sign in.
 * @param username The name to sign in with.
 * @param password That name's password.
 * @param delegationToken Whether the name and password are the id and HMAC of a delegation token.
 * @param kerberosService The first part of the brokers' Kerberos principal.
 * @param tls The keys and trusted certificates. Without it, ssl.* client properties apply, and then the JVM's own.
 */
@Unsupported(
        value = {"Kerberos User Service", "kerberos-user-service"},
        advice = "Give the Kerberos login in the client property \"sasl.jaas.config\".")
@Unsupported(
        value = {"OAuth2 Access Token Provider Service", "oauth2-access-token-provider-service"},
        advice = "Use Kafka's own OAuth client properties, such as \"sasl.oauthbearer.token.endpoint.url\".")
public record Security(
        @Property(value = "Security Protocol", nifi23 = "security.protocol") @Default("PLAINTEXT")
        Protocol protocol,

        @Property(value = "SASL Mechanism", nifi23 = "sasl.mechanism")
        @Default("GSSAPI")
        @When(
                property = "Security Protocol",
                is = {"SASL_PLAINTEXT", "SASL_SSL"})
        Mechanism mechanism,

        @Property(value = "SASL Username", nifi23 = "sasl.username", environment = true)
        @When(
                property = "SASL Mechanism",
                is = {"PLAIN", "SCRAM_SHA_256", "SCRAM_SHA_512"})
        @Nullable
        String username,

        @Property(value = "SASL Password", nifi23 = "sasl.password", environment = true)
        @When(
                property = "SASL Mechanism",
                is = {"PLAIN", "SCRAM_SHA_256", "SCRAM_SHA_512"})
        @Nullable
        Secret password,

        @Property(value = "Token Authentication", formerly = "sasl.token.auth", since = Property.Since.LATER_NIFI)
        @Default("false")
        @When(
                property = "SASL Mechanism",
                is = {"SCRAM_SHA_256", "SCRAM_SHA_512"})
        boolean delegationToken,

        @Property(value = "Kerberos Service Name", nifi23 = "sasl.kerberos.service.name", environment = true)
        @When(property = "SASL Mechanism", is = "GSSAPI")
        @Nullable
        String kerberosService,

        @Property(value = "SSL Context Service", formerly = "ssl.context.service")
        @When(
                property = "Security Protocol",
                is = {"SSL", "SASL_SSL"})
        @Nullable
        SslContextService tls) {

    /** Kafka's security protocols. */
    public enum Protocol {
        /** No encryption and no sign-in. */
        @Choice("PLAINTEXT")
        PLAINTEXT,
        /** TLS, with a client certificate if there is one. */
        @Choice("SSL")
        SSL,
        /** Sign-in without encryption. */
        @Choice("SASL_PLAINTEXT")
        SASL_PLAINTEXT,
        /** Sign-in over TLS. */
        @Choice("SASL_SSL")
        SASL_SSL;

        boolean isEncrypted() {
            return this == SSL || this == SASL_SSL;
        }

        boolean signsIn() {
            return this == SASL_PLAINTEXT || this == SASL_SSL;
        }
    }

    /** SASL mechanisms. */
    public enum Mechanism {
        /** Kerberos, with the login in the client property sasl.jaas.config. */
        @Choice("GSSAPI")
        GSSAPI,
        /** A name and password, sent as they are. */
        @Choice("PLAIN")
        PLAIN,
        /** A name and a proof of the password, with SHA-256. */
        @Choice("SCRAM-SHA-256")
        SCRAM_SHA_256,
        /** A name and a proof of the password, with SHA-512. */
        @Choice("SCRAM-SHA-512")
        SCRAM_SHA_512,
        /** An OAuth token, with the login in the client property sasl.jaas.config. */
        @Choice("OAUTHBEARER")
        OAUTHBEARER
    }

    /** The client properties for these settings. A login that the user gave as a client property is left to stand. */
    Map<String, Object> config(Map<String, String> given) {
        var config = new HashMap<String, Object>();
        config.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, protocol.name());
        if (tls != null) {
            config.put(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG, TlsEngines.class);
            config.put(TlsEngines.SERVICE, tls);
        }
        if (protocol.signsIn()) {
            config.put(SaslConfigs.SASL_MECHANISM, mechanism.name().replace('_', '-'));
            if (kerberosService != null) config.put(SaslConfigs.SASL_KERBEROS_SERVICE_NAME, kerberosService);
            if (!given.containsKey(SaslConfigs.SASL_JAAS_CONFIG)) {
                config.put(SaslConfigs.SASL_JAAS_CONFIG, login());
            }
        }
        return config;
    }

    private String login() {
        Class<?> module = switch (mechanism) {
            case PLAIN -> PlainLoginModule.class;
            case SCRAM_SHA_256, SCRAM_SHA_512 -> ScramLoginModule.class;
            case GSSAPI, OAUTHBEARER ->
                throw new SettingException(
                        "SASL Mechanism",
                        mechanism
                                + " needs its login in the client property \"sasl.jaas.config\". Add that, or choose PLAIN or SCRAM.");
        };
        String needed = "it is required to sign in with SASL. Give it a value.";
        if (username == null) throw new SettingException("SASL Username", needed);
        if (password == null) throw new SettingException("SASL Password", needed);
        return "%s required username=%s password=%s%s;"
                .formatted(
                        module.getName(),
                        quoted(username),
                        quoted(password.reveal()),
                        delegationToken ? " tokenauth=true" : "");
    }

    /** Kafka reads the login with a StreamTokenizer. */
    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
