package dev.millrace.jms;

import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection factory that is looked up by name.
 *
 * @param contextFactory The class that opens the JNDI directory.
 * @param url Where the directory is.
 * @param name What the directory calls the connection factory.
 * @param libraries The client's jars: files, folders or URLs, with commas between. Jars in the plugins' folder lib need
 *     not be named.
 * @param principal Who signs in to the directory.
 * @param credentials The principal's password.
 */
public record JndiLookup(
        @Property(value = CONTEXT_FACTORY, nifi23 = "java.naming.factory.initial", environment = true) @Nullable
        String contextFactory,

        @Property(value = URL, nifi23 = "java.naming.provider.url", environment = true) @Nullable
        String url,

        @Property(value = NAME, nifi23 = "connection.factory.name", environment = true) @Nullable
        String name,

        @Property(value = LIBRARIES, nifi23 = "naming.factory.libraries", environment = true) @Nullable
        String libraries,

        @Property(value = "JNDI Principal", nifi23 = "java.naming.security.principal", environment = true) @Nullable
        String principal,

        @Property(value = "JNDI Credentials", nifi23 = "java.naming.security.credentials") @Nullable
        Secret credentials) {
    static final String CONTEXT_FACTORY = "JNDI Initial Context Factory Class";
    static final String URL = "JNDI Provider URL";
    static final String NAME = "JNDI Name of the Connection Factory";
    static final String LIBRARIES = "JNDI / JMS Client Libraries";

    boolean isUsed() {
        return Stream.of(contextFactory, url, name, libraries, principal, credentials)
                .anyMatch(Objects::nonNull);
    }
}
