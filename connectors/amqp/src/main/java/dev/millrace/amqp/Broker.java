package dev.millrace.amqp;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Address;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import com.rabbitmq.client.ShutdownSignalException;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the broker is, and how to sign in.
 *
 * @param brokers The nodes of one cluster, as host:port with commas between. It replaces Host Name and Port.
 * @param host The broker's host.
 * @param port The broker's port, which for TLS is usually 5671.
 * @param virtualHost The virtual host; "/" if unset.
 * @param user Who signs in.
 * @param password The user's password.
 * @param version The protocol's version.
 * @param tls Turns TLS on. The broker's certificate and host name are verified.
 * @param signsInByCertificate Whether the certificate of the SSL Context Service takes the place of user and password.
 */
@NoEffect(value = "ssl-client-auth", because = "only a server asks for the other side's certificate")
public record Broker(
        @Property(value = "Brokers", environment = true) @Nullable
        String brokers,

        @Property(value = "Host Name", environment = true) @Default("localhost")
        String host,

        @Property(value = "Port", environment = true, min = 1, max = 65_535) @Default("5672")
        int port,

        @Property(value = "Virtual Host", environment = true) @Nullable
        String virtualHost,

        @Property(value = USER, nifi23 = "User Name", environment = true) @Nullable
        String user,

        @Property(PASSWORD) @Nullable Secret password,
        @Property("AMQP Version") @Default("V0_9_1") Version version,

        @Property(value = TLS, nifi23 = "ssl-context-service") @Nullable
        SslContextService tls,

        @Property(value = BY_CERTIFICATE, nifi23 = "cert-authentication") @Default("false")
        boolean signsInByCertificate) {
    private static final String USER = "Username";
    private static final String PASSWORD = "Password";
    private static final String TLS = "SSL Context Service";
    private static final String BY_CERTIFICATE = "Client Certificate Authentication Enabled";
    private static final int CONNECT_MILLIS = 10_000;
    private static final int ANSWER_MILLIS = 30_000;
    private static final int CLOSE_MILLIS = 3_000;

    public enum Version {
        /** The protocol of RabbitMQ. For AMQP 1.0, use the JMS steps with Qpid's client. */
        @Choice("0.9.1")
        V0_9_1
    }

    public Broker {
        if (signsInByCertificate && tls == null) {
            throw new SettingException(TLS, "signing in by certificate needs it. Name a service that has a keystore.");
        }
        if (signsInByCertificate && (user != null || password != null)) {
            throw new SettingException(
                    BY_CERTIFICATE, "a user or password is set too. Sign in by certificate or by password, not both.");
        }
        if (!signsInByCertificate && (user == null || password == null)) {
            throw new SettingException(
                    user == null ? USER : PASSWORD,
                    "the broker needs a user and a password. Set both, or turn on \"" + BY_CERTIFICATE + "\".");
        }
        if (brokers != null) parse(brokers);
    }

    /** A factory for one connection, since the TLS context may have been renewed since the last. */
    ConnectionFactory factory() {
        var factory = new ConnectionFactory();
        // Recovery would hide the loss of a channel, and with it of its delivery tags and confirmations.
        factory.setAutomaticRecoveryEnabled(false);
        factory.setConnectionTimeout(CONNECT_MILLIS);
        factory.setChannelRpcTimeout(ANSWER_MILLIS);
        factory.setThreadFactory(Thread.ofPlatform().daemon().factory());
        if (virtualHost != null && !virtualHost.isEmpty()) factory.setVirtualHost(virtualHost);
        if (user != null) factory.setUsername(user);
        if (password != null) factory.setPassword(password.reveal());
        if (signsInByCertificate) factory.setSaslConfig(DefaultSaslConfig.EXTERNAL);
        if (tls != null) {
            factory.useSslProtocol(tls.sslContext());
            factory.enableHostnameVerification();
        }
        return factory;
    }

    Connection connect(ConnectionFactory factory, Context context) {
        try {
            return factory.newConnection(addresses(), "Millrace: " + context.path());
        } catch (IOException | TimeoutException e) {
            throw outage("Cannot connect to", e);
        }
    }

    static void disconnect(Connection connection) {
        connection.abort(CLOSE_MILLIS);
    }

    /** For provenance: where a connection leads. */
    String address(Connection connection) {
        return "%s://%s:%d/%s"
                .formatted(
                        tls == null ? "amqp" : "amqps",
                        connection.getAddress().getHostAddress(),
                        connection.getPort(),
                        virtualHost == null || virtualHost.equals("/") ? "" : virtualHost + "/");
    }

    /** @param what a phrase that "the AMQP broker" completes */
    OutageException outage(String what, Exception cause) {
        String place = addresses().stream().map(Address::toString).collect(Collectors.joining(","));
        return new OutageException("%s the AMQP broker at %s: %s.".formatted(what, place, explain(cause)));
    }

    /** The broker's own words, if it gave any. */
    static String explain(Throwable failure) {
        if (failure instanceof ShutdownSignalException signal) {
            if (signal.getReason() instanceof AMQP.Channel.Close close) return close.getReplyText();
            if (signal.getReason() instanceof AMQP.Connection.Close close) return close.getReplyText();
        }
        if (failure.getCause() != null) return explain(failure.getCause());
        return Objects.requireNonNullElse(
                        failure.getMessage(), failure.getClass().getSimpleName())
                .replaceFirst("\\.$", "");
    }

    private List<Address> addresses() {
        return brokers == null || brokers.isBlank() ? List.of(new Address(host, port)) : parse(brokers);
    }

    private static List<Address> parse(String brokers) {
        if (!brokers.isBlank()
                && !Stream.of(brokers.split(",", -1)).allMatch(one -> one.matches("\\s*[^\\s/@]+:\\d{1,5}\\s*"))) {
            throw new SettingException("Brokers", "it is not a list of addresses. Write it as one:5672,two:5672.");
        }
        return List.of(Address.parseAddresses(brokers.strip()));
    }
}
