package dev.millrace.cluster.link;

import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;

/** Puts the failures of Kafka's clients into words, and tells those that waiting cannot mend. */
public final class Failures {
    private Failures() {}

    /** @param kafka what to call it */
    static String describe(String kafka, Throwable failure) {
        String words = words(failure);
        if (isCausedBy(failure, AuthenticationException.class))
            return kafka + " and this node do not accept each other: " + words
                    + ". Check the login and the certificates in --cluster-config";
        if (isCausedBy(failure, AuthorizationException.class))
            return kafka + " denies access: " + words + ". Grant the ACLs that a cluster needs";
        if (isCausedBy(failure, InvalidConfigurationException.class))
            return kafka + " cannot be used with these settings: " + words + ". Correct --cluster or --cluster-config";
        return kafka + " cannot be used: " + words;
    }

    /** Whether Kafka has turned this node away, or its settings cannot work. Kafka has one class for all of these. */
    public static boolean needsAPerson(Throwable failure) {
        // The number of brokers changes as they come up.
        return isCausedBy(failure, InvalidConfigurationException.class)
                && !isCausedBy(failure, InvalidReplicationFactorException.class);
    }

    /** Of all that making a client does, only fetching a token and looking up names depend on a server. */
    static <T> T making(Supplier<T> client) {
        try {
            return client.get();
        } catch (KafkaException e) {
            if (isCausedBy(e, LoginException.class) || words(e).startsWith("No resolvable bootstrap")) throw e;
            throw new InvalidConfigurationException(e.getMessage(), e);
        }
    }

    private static String words(Throwable failure) {
        Throwable root = causes(failure).toList().getLast();
        if (root instanceof NoSuchFileException missing) return missing.getFile() + " does not exist";
        String message = Objects.requireNonNullElse(root.getMessage(), "it does not answer in time");
        // Kafka quotes the word that it stumbled over, which may be part of a password.
        if (root instanceof IllegalArgumentException && message.contains("JAAS config"))
            return "sasl.jaas.config is malformed or missing";
        return message.replaceFirst("\\.$", "");
    }

    private static boolean isCausedBy(Throwable failure, Class<?> kind) {
        return causes(failure).anyMatch(kind::isInstance);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
