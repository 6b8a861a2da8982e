package dev.millrace.jms;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.Severity;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import jakarta.jms.Topic;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One consumer. To acknowledge a message is to acknowledge all that its session has received, so once a poll is safe
 * nothing more is received until all polls are.
 */
final class Subscription {
    private static final long MAX_BYTES_A_POLL = 8 << 20;
    private static final long WAIT_MILLIS = 100;
    private static final long MAX_FIRST_WAIT_MILLIS = 1_000;

    private final ConsumeJMS.Settings settings;
    private final Link link;
    private final Context context;
    private final MessageReader reader;
    private final MessageConsumer consumer;
    /** Polls that were rolled back, oldest first. */
    private final Deque<List<Received>> again = new ArrayDeque<>();

    private @Nullable Message unacknowledged;
    private int unsettledPolls;
    private boolean acknowledgementIsDue;
    private long waitMillis;
    private boolean waited;
    private long activeAt = System.nanoTime();

    Subscription(ConsumeJMS.Settings settings, Link link, Context context) throws JMSException {
        this.settings = settings;
        this.link = link;
        this.context = context;
        reader = new MessageReader(settings.charset());
        consumer = subscribe(link.session());
        // A scheduled source has one poll for each firing, which would otherwise find nothing.
        waitMillis = Math.clamp(settings.timeout().toMillis(), WAIT_MILLIS, MAX_FIRST_WAIT_MILLIS);
    }

    private MessageConsumer subscribe(Session session) throws JMSException {
        String selector = settings.selector();
        if (settings.type() == DestinationType.QUEUE)
            return session.createConsumer(session.createQueue(settings.destination()), selector);
        Topic topic = session.createTopic(settings.destination());
        String name = settings.subscriptionName();
        if (settings.shared()) {
            return settings.durable()
                    ? session.createSharedDurableConsumer(topic, name, selector)
                    : session.createSharedConsumer(topic, name, selector);
        }
        // NiFi subscribes with noLocal. To differ would make the broker drop a subscription that is taken over from it.
        return settings.durable()
                ? session.createDurableConsumer(topic, name, selector, true)
                : session.createConsumer(topic, selector, true);
    }

    /** The messages of the next poll, if there are any. */
    List<Received> take() throws JMSException {
        link.check();
        waited = false;
        List<Received> taken = again.poll();
        if (taken != null) return taken;
        if (acknowledgementIsDue) return List.of();
        taken = receive();
        if (!taken.isEmpty()) unsettledPolls++;
        else if (unsettledPolls == 0) acknowledge();
        return taken;
    }

    private List<Received> receive() throws JMSException {
        var taken = new ArrayList<Received>();
        // To wait while polls are on their way would hold up their acknowledgement.
        waited = unsettledPolls == 0;
        Message message = waited ? consumer.receive(waitMillis) : consumer.receiveNoWait();
        waitMillis = WAIT_MILLIS;
        long bytes = 0;
        for (int count = 1; message != null; count++) {
            unacknowledged = message;
            activeAt = System.nanoTime();
            try {
                taken.add(reader.read(message));
                bytes += taken.getLast().body().length();
            } catch (BadDataException e) {
                setAside(message, String.valueOf(e.getMessage()));
            }
            message = count < settings.batchLimit() && bytes < MAX_BYTES_A_POLL ? consumer.receiveNoWait() : null;
        }
        return taken;
    }

    private void setAside(Message message, String why) throws JMSException {
        String problem = "The message %s cannot be read: %s.".formatted(message.getJMSMessageID(), why);
        String queue = settings.errorQueue();
        if (queue == null) {
            String fate = settings.acknowledgement() == ConsumeJMS.Acknowledgement.CLIENT
                    ? "It was not acknowledged."
                    : "The broker may have forgotten it.";
            throw new MisconfiguredException(
                    "%s %s Set \"%s\" to move such messages aside.".formatted(problem, fate, ConsumeJMS.ERROR_QUEUE),
                    null);
        }
        try (MessageProducer producer =
                link.session().createProducer(link.session().createQueue(queue))) {
            producer.send(message);
        }
        context.report(Severity.ERROR, problem + " It was moved to the queue \"" + queue + "\".");
    }

    /**
     * One poll is safe.
     *
     * @return whether that let all be acknowledged
     */
    boolean settle() throws JMSException {
        acknowledgementIsDue = true;
        if (--unsettledPolls == 0) acknowledge();
        return unsettledPolls == 0;
    }

    private void acknowledge() throws JMSException {
        Message last = unacknowledged;
        if (last == null) return;
        // A session that acknowledges by itself ignores this.
        last.acknowledge();
        unacknowledged = null;
        acknowledgementIsDue = false;
        activeAt = System.nanoTime();
    }

    /** Puts a poll back at the front. It stays unsettled. */
    void restore(List<Received> poll) {
        again.addFirst(poll);
    }

    /** Whether the last {@link #take} waited for a message. */
    boolean hasWaited() {
        return waited;
    }

    boolean isDry() {
        return again.isEmpty()
                && System.nanoTime() - activeAt >= settings.timeout().toNanos();
    }

    Link link() {
        return link;
    }
}
