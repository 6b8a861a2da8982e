package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.OutageException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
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

    /** For every failure that is not the data's fault. Those that need a change of settings pass when it is made. */
    static OutageException outage(KafkaConnectionService cluster, Throwable failure) {
        String kafka = "Kafka at " + String.join(",", cluster.servers());
        return new OutageException(explain(failure).formatted(kafka, words(failure)), failure);
    }

    private static String explain(Throwable failure) {
        if (isCausedBy(failure, AuthenticationException.class)) {
            return "Cannot sign in to %s: %s Check the security settings of the connection service.";
        }
        if (isCausedBy(failure, AuthorizationException.class)) {
            return "%s denies access: %s Grant it in Kafka, or sign in as someone who has it.";
        }
        if (isCausedBy(failure, InvalidOffsetException.class)) {
            return "%s has no place to start from: %s Reset the group's offsets, or change \"Auto Offset Reset\".";
        }
        if (isCausedBy(failure, InvalidConfigurationException.class, ConfigException.class)) {
            return "Cannot use %s with these settings: %s Correct the connection service.";
        }
        if (isCausedBy(failure, CommitFailedException.class)) {
            return "%s refused the offsets, as the consumer group has changed: %s The owner of each partition reads its messages again.";
        }
        if (isCausedBy(failure, ApplicationRecoverableException.class, InvalidTxnStateException.class)) {
            return "%s ended the transaction: %s It is tried again. If it always takes too long, raise the client property \"transaction.timeout.ms\".";
        }
        if (isCausedBy(failure, TimeoutException.class)) {
            return "%s does not answer: %s Check that it is running, and the \"Bootstrap Servers\" and \"Security Protocol\". Nothing is lost, and work goes on when it is back.";
        }
        return "A call to %s failed: %s It is tried again.";
    }

    /** The innermost message, as a sentence. */
    private static String words(Throwable failure) {
        Throwable root = causes(failure).toList().getLast();
        String message =
                Objects.requireNonNullElseGet(root.getMessage(), root::toString).strip();
        return message.endsWith(".") ? message : message + ".";
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }
}
