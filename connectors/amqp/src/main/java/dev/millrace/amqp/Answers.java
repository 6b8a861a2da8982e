package dev.millrace.amqp;

import com.rabbitmq.client.ConfirmListener;
import com.rabbitmq.client.Return;
import com.rabbitmq.client.ShutdownSignalException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Collects what the broker says of the messages published on one channel. */
final class Answers implements ConfirmListener {
    /** What tells a returned message from others, since a return bears no number. */
    private record Likeness(String exchange, String routingKey, int length, long checksum) {
        static Likeness of(String exchange, String routingKey, byte[] body) {
            var checksum = new CRC32C();
            checksum.update(body);
            return new Likeness(exchange, routingKey, body.length, checksum.getValue());
        }
    }

    private record Returned(Likeness likeness, Map<String, @Nullable Object> headers, String reason) {}

    private final NavigableMap<Long, Publication> awaited = new TreeMap<>();
    private final List<Returned> returned = new ArrayList<>();
    private @Nullable ShutdownSignalException ending;

    synchronized void expect(long number, Publication publication) {
        awaited.put(number, publication);
    }

    synchronized void forget(long number) {
        awaited.remove(number);
    }

    @Override
    public void handleAck(long number, boolean andEarlier) {
        answer(number, andEarlier, true);
    }

    @Override
    public void handleNack(long number, boolean andEarlier) {
        answer(number, andEarlier, false);
    }

    private synchronized void answer(long number, boolean andEarlier, boolean accepted) {
        var answered = awaited.subMap(andEarlier ? 0 : number, true, number, true);
        answered.values().forEach(publication -> publication.answered(accepted));
        answered.clear();
        if (awaited.isEmpty()) notifyAll();
    }

    /** The broker returns a message before it confirms it. */
    synchronized void returned(Return message) {
        returned.add(new Returned(
                Likeness.of(message.getExchange(), message.getRoutingKey(), message.getBody()),
                Headers.plain(message.getProperties().getHeaders()),
                unroutable(message)));
    }

    static String unroutable(Return message) {
        return "no queue is bound to the exchange \"%s\" for the routing key \"%s\" (%s). Correct the key, or bind a queue."
                .formatted(message.getExchange(), message.getRoutingKey(), message.getReplyText());
    }

    synchronized void ended(ShutdownSignalException signal) {
        ending = signal;
        notifyAll();
    }

    /**
     * @return whether all have been answered
     * @throws ShutdownSignalException if the channel ended first
     */
    synchronized boolean await(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (!awaited.isEmpty() && System.nanoTime() < deadline) {
            if (ending != null) throw ending;
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
        return awaited.isEmpty();
    }

    /** Refuses those of the sent messages that came back. Of several that are alike in every way, any will do. */
    synchronized void refuseReturned(List<Publication> sent) {
        if (returned.isEmpty()) return;
        var alike = new HashMap<Likeness, List<Publication>>();
        for (Publication one : sent) {
            var likeness = Likeness.of(one.message().exchange(), one.message().routingKey(), one.body());
            alike.computeIfAbsent(likeness, first -> new ArrayList<>()).add(one);
        }
        for (Returned back : returned) {
            List<Publication> candidates = alike.getOrDefault(back.likeness(), List.of());
            Optional<Publication> same = candidates.stream()
                    .filter(one -> one.state() != Publication.State.REFUSED)
                    .filter(one -> back.headers()
                            .equals(Headers.plain(one.message().properties().getHeaders())))
                    .findFirst();
            // A broker may change headers. Refusing too many can repeat a message, but never loses one.
            same.map(List::of).orElse(candidates).forEach(one -> one.refuse(back.reason()));
        }
        returned.clear();
    }
}
