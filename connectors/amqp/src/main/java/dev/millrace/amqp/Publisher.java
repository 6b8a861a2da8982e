package dev.millrace.amqp;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ShutdownSignalException;
import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Publishes batches on a connection of its own. For one thread at a time. */
final class Publisher implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** A channel, and what the broker has said on it. */
    private record Line(Channel channel, Answers answers, Set<String> exchangesFound) {}

    private final Broker broker;
    private final boolean confirms;
    private final Context context;
    private final Connection connection;
    private final String address;
    private volatile boolean blocked;
    private @Nullable Line line;

    Publisher(Broker broker, boolean confirms, Context context) {
        this.broker = broker;
        this.confirms = confirms;
        this.context = context;
        connection = broker.connect(broker.factory(), context);
        address = broker.address(connection);
        connection.addBlockedListener(this::block, () -> blocked = false);
    }

    private void block(String reason) {
        blocked = true;
        context.report(Severity.WARN, "The AMQP broker takes no messages for now (" + reason + "). The data waits.");
    }

    /** Leaves none of the batch open. */
    void publish(List<Publication> batch) {
        try {
            refuseMissingExchanges(open(batch));
            for (List<Publication> open = open(batch); !open.isEmpty(); open = open(open)) {
                // The broker does not say over which message it closed the channel, so the rest go one by one.
                if (!attempt(open)) for (Publication one : open(open)) attempt(List.of(one));
            }
        } catch (IOException | TimeoutException | ShutdownSignalException e) {
            throw broker.outage("Cannot publish to", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw broker.outage("Stopped waiting for", e);
        }
    }

    private static List<Publication> open(List<Publication> some) {
        return some.stream().filter(Publication::isOpen).toList();
    }

    /** Publishing to one would close the channel, and leave the messages before it unconfirmed. */
    private void refuseMissingExchanges(List<Publication> batch) throws IOException {
        var missing = new HashMap<String, String>();
        for (Publication one : batch) {
            String exchange = one.message().exchange();
            if (exchange.isEmpty()) continue;
            if (!missing.containsKey(exchange)) {
                lookFor(exchange).ifPresent(reason -> missing.put(exchange, reason));
            }
            if (missing.containsKey(exchange)) one.refuse(missing.get(exchange));
        }
    }

    /** Why the exchange cannot be used. */
    private Optional<String> lookFor(String exchange) throws IOException {
        Line current = line();
        if (current.exchangesFound().contains(exchange)) return Optional.empty();
        try {
            current.channel().exchangeDeclarePassive(exchange);
            current.exchangesFound().add(exchange);
            return Optional.empty();
        } catch (IOException e) {
            if (!isRefusal(e.getCause())) throw e;
            return Optional.of(refusal(e));
        }
    }

    /** @return false if the broker refused one of several messages */
    private boolean attempt(List<Publication> some) throws IOException, TimeoutException, InterruptedException {
        Line current = line();
        try {
            boolean inStep = true;
            for (int i = 0; inStep && i < some.size(); i++) inStep = send(current, some.get(i));
            // To send them again to a broker that is short of room would only repeat them.
            while (!current.answers().await(PATIENCE)) {
                if (!blocked)
                    throw new TimeoutException("no confirmation came in " + PATIENCE.toSeconds() + " seconds");
            }
            if (!inStep) current.channel().abort();
            return true;
        } catch (ShutdownSignalException e) {
            if (!isRefusal(e)) throw e;
            if (some.size() == 1) some.getFirst().refuse(refusal(e));
            return some.size() == 1;
        } finally {
            current.answers().refuseReturned(some);
        }
    }

    /** @return false if the client has counted a message that it did not send, so that the channel is of no more use */
    private boolean send(Line current, Publication one) throws IOException {
        Publication.Message message = one.message();
        byte[] body = one.body();
        long number = current.channel().getNextPublishSeqNo();
        if (confirms) current.answers().expect(number, one);
        try {
            current.channel().basicPublish(message.exchange(), message.routingKey(), true, message.properties(), body);
            if (!confirms) one.answered(true);
            return true;
        } catch (IllegalArgumentException e) {
            current.answers().forget(number);
            one.refuse("AMQP cannot carry its properties or headers (" + Broker.explain(e) + "). Shorten them.");
            return false;
        }
    }

    /** An error of the channel alone is about what was sent. One of the connection is about the broker. */
    private static boolean isRefusal(@Nullable Throwable failure) {
        return failure instanceof ShutdownSignalException signal && !signal.isHardError();
    }

    private static String refusal(Exception failure) {
        return "the broker refused it: " + Broker.explain(failure) + ".";
    }

    private Line line() throws IOException {
        if (line != null && line.channel().isOpen()) return line;
        Channel channel = connection.createChannel();
        var answers = new Answers();
        channel.addShutdownListener(answers::ended);
        if (confirms) {
            channel.addConfirmListener(answers);
            channel.addReturnListener(answers::returned);
            channel.confirmSelect();
        } else {
            channel.addReturnListener(
                    back -> context.report(Severity.WARN, "A message was lost: " + Answers.unroutable(back)));
        }
        line = new Line(channel, answers, new HashSet<>());
        return line;
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    String address() {
        return address;
    }

    @Override
    public void close() {
        Broker.disconnect(connection);
    }
}
