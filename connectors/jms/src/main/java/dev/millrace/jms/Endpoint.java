package dev.millrace.jms;

import dev.millrace.api.ClassLoaders;
import dev.millrace.api.OutageException;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.JMSRuntimeException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step's way to its broker. All use of the vendor's client goes through {@link #call}. */
public final class Endpoint implements AutoCloseable {
    private static final String SERVICE = "Connection Factory Service";

    /**
     * @param service Gives the connection factory. Without it, set the step's own JMS or JNDI properties.
     * @param user Who signs in to the broker.
     * @param password The user's password.
     * @param clientId Names the connection. A durable subscription that is not shared needs it; otherwise -1, -2 and so
     *     on is added to it.
     * @param properties Where there is no service: more properties of the connection factory, or of the JNDI environment.
     */
    @NoEffect(value = "Session Cache size", because = "each connection has one session")
    public record Settings(
            @Property(SERVICE) @Nullable JmsProvider service,

            @Property(value = "User Name", environment = true) @Nullable
            String user,

            @Property("Password") @Nullable Secret password,

            @Property(value = "Connection Client ID", environment = true) @Nullable
            String clientId,

            @Include JndiLookup jndi,
            @Include FactoryClass factory,
            @Dynamic(environment = true) SequencedMap<String, String> properties) {}

    private final Settings settings;
    private final JmsProvider provider;

    Endpoint(Settings settings) {
        this.settings = settings;
        this.provider = provider(settings);
    }

    private static JmsProvider provider(Settings settings) {
        long ways = Stream.of(
                        settings.service() != null,
                        settings.jndi().isUsed(),
                        settings.factory().isUsed())
                .filter(used -> used)
                .count();
        if (ways != 1) {
            throw new SettingException(
                    SERVICE,
                    (ways == 0 ? "nothing says how to connect" : "more than one way to connect is set")
                            + ". Set one of these: this service, the step's JMS properties, or its JNDI properties.");
        }
        if (settings.service() == null) {
            return settings.jndi().isUsed()
                    ? new JndiJmsConnectionFactoryProvider(
                            new JndiJmsConnectionFactoryProvider.Settings(settings.jndi(), settings.properties()))
                    : new JMSConnectionFactoryProvider(
                            new JMSConnectionFactoryProvider.Settings(settings.factory(), settings.properties()));
        }
        if (!settings.properties().isEmpty()) {
            throw new SettingException(
                    settings.properties().firstEntry().getKey(),
                    "the step has no such property. If it is one of the connection factory, set it on the service.");
        }
        return settings.service();
    }

    static String required(String property, @Nullable String value) {
        if (value == null || value.isBlank()) throw new SettingException(property, "it is required. Give it a value.");
        return value.strip();
    }

    /** @param suffix is added to the client id */
    Link connect(String suffix, int sessionMode) throws JMSException {
        ConnectionFactory factory = provider.factory();
        Secret password = settings.password();
        Connection connection = settings.user() == null
                ? factory.createConnection()
                : factory.createConnection(settings.user(), password == null ? "" : password.reveal());
        return new Link(connection, settings.clientId() == null ? null : settings.clientId() + suffix, sessionMode);
    }

    interface Work<T extends @Nullable Object> {
        T run() throws JMSException;
    }

    /** @param what begins the message of the {@link OutageException} that stands for any failure of the client */
    <T extends @Nullable Object> T call(String what, Work<T> work) {
        try {
            return ClassLoaders.using(provider.loader(), work::run);
        } catch (JMSException | JMSRuntimeException | LinkageError e) {
            // Without the cause, whose message may hold a password.
            throw new OutageException(what + ": " + explain(e) + ".");
        }
    }

    String explain(Throwable failure) {
        var secrets = new ArrayList<>(provider.secrets());
        if (settings.password() != null) secrets.add(settings.password().reveal());
        return Failures.explain(failure, secrets);
    }

    void disconnect(Link link) {
        ClassLoaders.using(provider.loader(), () -> {
            link.close();
            return link;
        });
    }

    @Override
    public void close() throws IOException {
        if (settings.service() == null) provider.close();
    }
}
