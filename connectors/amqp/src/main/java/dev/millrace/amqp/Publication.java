package dev.millrace.amqp;

import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP.BasicProperties;
import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** One FlowFile on its way to the broker, and what has come of it. */
public final class Publication {
    enum State {
        /** Not sent, or sent with no answer. */
        OPEN,
        ACCEPTED,
        /** The broker could not take it just now, as when a queue is full. */
        DECLINED,
        REFUSED
    }

    /** A message but for its body, which is read only to be sent. */
    record Message(String exchange, String routingKey, BasicProperties properties) {}

    private final FlowFile file;
    private final @Nullable Message message;
    private State state = State.OPEN;
    private String reason = "";

    Publication(FlowFile file, Message message) {
        this.file = file;
        this.message = message;
    }

    /** One that cannot be sent. */
    Publication(FlowFile file, String reason) {
        this.file = file;
        this.message = null;
        refuse(reason);
    }

    /** The same, as if it had never been sent: the engine may offer a prepared FlowFile again. */
    Publication afresh() {
        return message == null ? this : new Publication(file, message);
    }

    FlowFile file() {
        return file;
    }

    Message message() {
        return requireNonNull(message);
    }

    byte[] body() {
        try {
            return file.content().bytes().toArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    State state() {
        return state;
    }

    boolean isOpen() {
        return state == State.OPEN;
    }

    String reason() {
        return reason;
    }

    void answered(boolean accepted) {
        state = accepted ? State.ACCEPTED : State.DECLINED;
    }

    void refuse(String why) {
        state = State.REFUSED;
        reason = why;
    }
}
