package dev.millrace.kafka;

import dev.millrace.api.AccessTokenProvider;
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
import java.util.StringJoiner;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;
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
 * @param tokens Gets the tokens to sign in with. Without it, Kafka's sasl.oauthbearer.* client properties apply.
 * @param tls The keys and trusted certificates. Without it, ssl.* client properties apply, and then the JVM's own.
 */
@Unsupported(
        value = {"Kerberos User Service", "kerberos-user-service"},
        advice = Security.KERBEROS_ADVICE)
@Unsupported(value = "AWS Role Source", unless = "DEFAULT_PROFILE", advice = Security.AWS_ADVICE)
@Unsupported(
        value = {"AWS Profile Name", "aws.profile.name"},
        advice = Security.AWS_ADVICE)
@Unsupported(value = "AWS Assume Role ARN", advice = Security.AWS_ADVICE)
@Unsupported(value = "AWS Assume Role Session Name", advice = Security.AWS_ADVICE)
@Unsupported(value = "AWS Web Identity Token Provider", advice = Security.AWS_ADVICE)
public record Security(
        @Property(value = "Security Protocol", nifi23 = "security.protocol") @Default("PLAINTEXT")
        Protocol protocol,

        @Property(value = "SASL Mechanism", nifi23 = "sasl.mechanism")
        @Default("GSSAPI")
        @When(
                property = "Security Protocol",
                is = {"SASL_PLAINTEXT", "SASL_SSL"})
        Mechanism mechanism,

        @Property(value = "SASL Username", nifi23 = "sasl.username", formerly = "Username", environment = true)
        @When(
                property = "SASL Mechanism",
                is = {"PLAIN", "SCRAM_SHA_256", "SCRAM_SHA_512"})
        @Nullable
        String username,

        @Property(value = "SASL Password", nifi23 = "sasl.password", formerly = "Password", environment = true)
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

        @Property(value = "OAuth2 Access Token Provider Service", nifi23 = "oauth2-access-token-provider-service")
        @When(property = "SASL Mechanism", is = "OAUTHBEARER")
        @Nullable
        AccessTokenProvider tokens,

        @Property(value = "SSL Context Service", formerly = "ssl.context.service")
        @When(
                property = "Security Protocol",
                is = {"SSL", "SASL_SSL"})
        @Nullable
        SslContextService tls) {
    public static final String KERBEROS_ADVICE = "Give the Kerberos login in the client property \"sasl.jaas.config\".";

    static final String AWS_ADVICE =
            "Put AWS's library for MSK in plugins/lib, and give its login in the client property \"sasl.jaas.config\".";

    private static final String TOKEN_URL = SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL;
    private static final String EXTENSION = "sasl_extension_";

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
        /** An OAuth token. */
        @Choice("OAUTHBEARER")
        OAUTHBEARER,
        /** AWS's library for MSK, from plugins/lib, with its login and callback handler in client properties. */
        @Choice("AWS_MSK_IAM")
        AWS_MSK_IAM
    }

    /** The client properties for these settings. A login that the user gave as a client property is left to stand. */
    Map<String, Object> config(Map<String, String> given) {
        var config = new HashMap<String, Object>();
        config.put(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, protocol.name());
        if (tls != null) {
            config.put(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG, TlsEngines.class);
            config.put(TlsEngines.SERVICE, tls);
        }
        if (!protocol.signsIn()) return config;
        config.put(SaslConfigs.SASL_MECHANISM, mechanism.name().replace("_SHA_", "-SHA-"));
        if (kerberosService != null) config.put(SaslConfigs.SASL_KERBEROS_SERVICE_NAME, kerberosService);
        if (tokens != null) {
            config.put(SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS, ProvidedTokens.class);
            config.put(ProvidedTokens.SERVICE, tokens);
        } else if (mechanism == Mechanism.OAUTHBEARER && given.containsKey(TOKEN_URL)) {
            config.put(SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS, OAuthBearerLoginCallbackHandler.class);
        }
        if (!given.containsKey(SaslConfigs.SASL_JAAS_CONFIG)) config.put(SaslConfigs.SASL_JAAS_CONFIG, login(given));
        return config;
    }

    private String login(Map<String, String> given) {
        return switch (mechanism) {
            case PLAIN -> passwordLogin(PlainLoginModule.class);
            case SCRAM_SHA_256, SCRAM_SHA_512 -> passwordLogin(ScramLoginModule.class);
            case OAUTHBEARER -> tokenLogin(given);
            case GSSAPI, AWS_MSK_IAM ->
                throw new SettingException(
                        "SASL Mechanism",
                        mechanism
                                + " needs its login in the client property \"sasl.jaas.config\". Add that, or choose PLAIN or SCRAM.");
        };
    }

    private String tokenLogin(Map<String, String> given) {
        if (tokens == null
                && !given.containsKey(TOKEN_URL)
                && !given.containsKey(SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS)) {
            throw new SettingException(
                    "OAuth2 Access Token Provider Service",
                    "OAUTHBEARER needs tokens. Name a service here, or set the client property \"" + TOKEN_URL + "\".");
        }
        var login = new StringJoiner(" ", OAuthBearerLoginModule.class.getName() + " required ", ";");
        given.forEach((name, value) -> {
            if (name.startsWith(EXTENSION))
                login.add(quoted(ProvidedTokens.EXTENSION + name.substring(EXTENSION.length())) + "=" + quoted(value));
        });
        return login.toString();
    }

    private String passwordLogin(Class<?> module) {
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
