package dev.millrace.kafka;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The outlet of a step that shares no transaction: each batch is acknowledged, and committed, before it returns. */
final class OwnProducer implements Outlet, AutoCloseable {
    private final boolean transactional;
    private Publisher publisher;

    OwnProducer(ProducerSettings settings, Context context) {
        this.transactional = settings.transactions();
        this.publisher = new Publisher(settings.cluster(), settings.config(context));
    }

    @Override
    public void publish(List<Delivery> batch) throws IOException {
        try {
            for (Delivery delivery : batch) delivery.check(publisher, null);
            deliver(batch.stream()
                    .filter(delivery -> delivery.problem() == null)
                    .toList());
        } catch (BadDataException rolledBack) {
            // For an outage the engine keeps the whole batch in order, which is what Rollback is for.
            throw new OutageException(
                    rolledBack.getMessage() + " As \"Failure Strategy\" is Rollback, it waits in its queue.",
                    rolledBack);
        } catch (IOException | RuntimeException e) {
            publisher = publisher.abort();
            throw e;
        }
    }

    private void deliver(List<Delivery> batch) throws IOException {
        if (batch.isEmpty()) return;
        try {
            for (Delivery delivery : batch) delivery.send(publisher, (message, refusal) -> {});
            publisher.commit(null);
        } catch (BadDataException refusal) {
            publisher = publisher.abort();
            if (batch.size() == 1) {
                batch.getFirst().giveUp(refusal);
                return;
            }
            // In a transaction a refusal takes the others with it, and the producer blames them too. Halving finds the
            // one.
            List<Delivery> again = transactional ? batch : undecided(batch);
            deliver(again.subList(0, again.size() / 2));
            deliver(again.subList(again.size() / 2, again.size()));
        }
    }

    /** Gives up those that were refused, and returns those that only shared a request with one. */
    private static List<Delivery> undecided(List<Delivery> batch) {
        var again = new ArrayList<Delivery>();
        for (Delivery delivery : batch) {
            Exception refusal = delivery.refusal();
            if (refusal != null) delivery.giveUp(Failures.refusal(refusal));
            else if (!delivery.isAcknowledged()) again.add(delivery);
        }
        return again;
    }

    @Override
    public void close() {
        publisher.close();
    }
}
