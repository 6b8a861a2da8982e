package dev.millrace.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.ShutdownSignalException;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One consumer on a connection of its own. Its delivery tags mean nothing to any other. */
final class Subscription implements AutoCloseable {
    /** Stands for "no limit", so that a long queue of small messages never fills the inbox. */
    private static final int USUAL_PREFETCH = 10_000;
    /** How long to expect messages that the queue held, which another consumer may have taken. */
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final ConsumeAMQP.Settings settings;
    private final Context context;
    private final Inbox inbox = new Inbox();
    private final Connection connection;
    private final Channel channel;
    private final String address;
    private volatile @Nullable Exception failure;
    private long expected;
    private volatile long activeAt = System.nanoTime();

    Subscription(ConsumeAMQP.Settings settings, Context context) {
        this.settings = settings;
        this.context = context;
        ConnectionFactory factory = settings.broker().factory();
        // The client refuses a body of just the size that it is given.
        factory.setMaxInboundMessageBodySize(Math.clamp(settings.maxBodySize().bytes() + 1, 1, Integer.MAX_VALUE));
        // A full inbox then stops the reading of the socket. Otherwise the client would hold 1,000 messages of any
        // size.
        factory.setSharedExecutor(new CallingThread());
        connection = settings.broker().connect(factory, context);
        address = settings.broker().address(connection) + settings.queue();
        try {
            channel = connection.createChannel();
            consume();
        } catch (IOException | ShutdownSignalException e) {
            close();
            throw outage(e);
        }
    }

    private void consume() throws IOException {
        int prefetch = settings.prefetch() == 0 ? USUAL_PREFETCH : settings.prefetch();
        expected = channel.messageCount(settings.queue());
        channel.basicQos(prefetch);
        channel.basicConsume(
                settings.queue(),
                settings.autoAcknowledges(),
                (tag, message) -> arrived(message),
                tag -> failed(new IOException("it cancelled the consumer, as it does when the queue is deleted")),
                (tag, signal) -> failed(signal));
        try {
            // A scheduled source has one poll for each firing, which would otherwise find nothing.
            inbox.await(Math.min(expected, Math.min(prefetch, settings.batchSize())), PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void arrived(Delivery message) {
        try {
            if (inbox.add(message)) context.wake();
        } catch (InterruptedException e) {
            // A later acknowledgement would cover the message that was not kept.
            inbox.close();
            failed(e);
            Thread.currentThread().interrupt();
        }
    }

    private void failed(Exception cause) {
        failure = cause;
        context.wake();
    }

    /** @throws OutageException if it has ended. The broker then gives what was not acknowledged to the next consumer. */
    List<Delivery> take() {
        Exception cause = failure;
        if (cause != null && (!settings.autoAcknowledges() || inbox.isEmpty())) throw outage(cause);
        List<Delivery> taken = inbox.take(settings.batchSize());
        expected -= taken.size();
        if (!taken.isEmpty()) activeAt = System.nanoTime();
        return taken;
    }

    void restore(List<Delivery> messages) {
        inbox.restore(messages);
        expected += messages.size();
    }

    /** Acknowledges this message and all before it. */
    void acknowledgeThrough(Delivery message) {
        activeAt = System.nanoTime();
        try {
            if (!settings.autoAcknowledges())
                channel.basicAck(message.getEnvelope().getDeliveryTag(), true);
        } catch (IOException | ShutdownSignalException e) {
            throw outage(e);
        }
    }

    boolean isDry() {
        return inbox.isEmpty() && (expected <= 0 || System.nanoTime() - activeAt > PATIENCE.toNanos());
    }

    String address() {
        return address;
    }

    private OutageException outage(Exception cause) {
        return settings.broker().outage("Cannot read the queue \"" + settings.queue() + "\" of", cause);
    }

    @Override
    public void close() {
        inbox.close();
        Broker.disconnect(connection);
    }
}
