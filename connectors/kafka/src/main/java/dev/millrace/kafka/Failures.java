package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.OutageException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InconsistentGroupProtocolException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidSessionTimeoutException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnsupportedAssignorException;
import org.apache.kafka.common.protocol.Errors;
import org.jspecify.annotations.Nullable;

/** Sorts the exceptions of Kafka's clients by what happens next, and puts them in words. They often come wrapped. */
final class Failures {
    private Failures() {}

    /** Whether a broker refused a message for what it is, so that sending it again is of no use. */
    static boolean isRefusal(Throwable failure) {
        return isCausedBy(
                failure,
                RecordTooLargeException.class,
                RecordBatchTooLargeException.class,
                InvalidRecordException.class,
                InvalidTimestampException.class,
                InvalidTopicException.class);
    }

    /** The earlier failure, unless only the later is a refusal: messages that shared its request fail before it does. */
    static @Nullable Exception moreTelling(@Nullable Exception earlier, @Nullable Exception later) {
        return earlier == null || (later != null && isRefusal(later) && !isRefusal(earlier)) ? later : earlier;
    }

    static boolean isCausedBy(Throwable failure, Class<?>... kinds) {
        return causes(failure).anyMatch(cause -> Stream.of(kinds).anyMatch(kind -> kind.isInstance(cause)));
    }

    static BadDataException refusal(Throwable failure) {
        return new BadDataException("Kafka refused a message: " + words(failure), failure);
    }

    static boolean says(Throwable failure, String words) {
        return causes(failure)
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(words));
    }

    static String missingTopic(KafkaConnectionService cluster, String topic) {
        return "%s has no topic \"%s\". Create it, or correct the name.".formatted(name(cluster), topic);
    }

    /** For every failure that is not the data's fault. */
    static OutageException outage(KafkaConnectionService cluster, Throwable failure) {
        String message = describe(cluster, failure);
        if (needsOtherSettings(failure) || isTurnedAway(cluster, failure))
            return new MisconfiguredException(message, failure);
        boolean isAway = isCausedBy(failure, TimeoutException.class);
        return new OutageException(
                isAway ? message + " Nothing is lost, and work goes on when it is back." : message, failure);
    }

    static String describe(KafkaConnectionService cluster, Throwable failure) {
        return explain(failure).formatted(name(cluster), words(failure));
    }

    private static String name(KafkaConnectionService cluster) {
        return "Kafka at " + String.join(",", cluster.servers());
    }

    /**
     * Whether a broker has refused what would be the same at every try. A token or a ticket is not: it may have expired
     * only because the server that renews it is away.
     */
    private static boolean isTurnedAway(KafkaConnectionService cluster, Throwable failure) {
        if (isCausedBy(failure, AuthorizationException.class, SslAuthenticationException.class)) return true;
        String mechanism = String.valueOf(cluster.consumerConfig().get(SaslConfigs.SASL_MECHANISM));
        return isCausedBy(failure, AuthenticationException.class)
                && (mechanism.equals("PLAIN") || mechanism.startsWith("SCRAM-"));
    }

    /** Kafka counts a refused login or access among these, but they have words of their own. */
    private static boolean needsOtherSettings(Throwable failure) {
        if (isCausedBy(failure, AuthenticationException.class, AuthorizationException.class)) return false;
        return isCausedBy(
                        failure,
                        InvalidConfigurationException.class,
                        InvalidSessionTimeoutException.class,
                        UnsupportedAssignorException.class)
                // The producer passes this one on only as text.
                || says(failure, Errors.INVALID_TRANSACTION_TIMEOUT.message());
    }

    private static String explain(Throwable failure) {
        if (isCausedBy(failure, InconsistentGroupProtocolException.class)) {
            return "%s has members in this consumer group that divide partitions in another way: %s Set \"Partitions\" on all of them or on none, and give all the same assignor.";
        }
        if (needsOtherSettings(failure))
            return "Cannot use %s with these settings: %s Correct the connection's settings.";
        if (isCausedBy(failure, AuthenticationException.class, LoginException.class)) {
            return "Cannot sign in to %s: %s Check the connection's security settings.";
        }
        if (isCausedBy(failure, AuthorizationException.class)) {
            return "%s denies access: %s Grant it in Kafka, or sign in as someone who has it.";
        }
        if (isCausedBy(failure, InvalidOffsetException.class)) {
            return "%s has no place to start from: %s Reset the group's offsets, or change \"Auto Offset Reset\".";
        }
        if (isCausedBy(failure, CommitFailedException.class)) {
            return "%s refused the offsets, as the consumer group has changed: %s The owner of each partition reads its messages again.";
        }
        if (isCausedBy(failure, ApplicationRecoverableException.class, InvalidTxnStateException.class)) {
            return "%s ended the transaction: %s It is tried again. If it always takes too long, raise the client property \"transaction.timeout.ms\".";
        }
        if (isCausedBy(failure, TimeoutException.class)) {
            return "%s does not answer: %s Check that it is running, and the \"Bootstrap Servers\" and \"Security Protocol\".";
        }
        return "A call to %s failed: %s It is tried again.";
    }

    /** The innermost message, as a sentence. */
    private static String words(Throwable failure) {
        Throwable root = causes(failure).toList().getLast();
        // Kafka quotes the word that it stumbled over, which may be part of a password.
        if (root instanceof IllegalArgumentException && says(root, "JAAS config"))
            return "\"sasl.jaas.config\" is malformed. It takes a module, \"required\", name=\"value\" pairs and a semicolon.";
        // Such an exception gives only the file's name.
        if (root instanceof NoSuchFileException missing) return missing.getFile() + " does not exist.";
        String message =
                Objects.requireNonNullElseGet(root.getMessage(), root::toString).strip();
        return message.endsWith(".") ? message : message + ".";
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
