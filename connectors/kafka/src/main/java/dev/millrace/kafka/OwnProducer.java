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
            for (Delivery delivery : batch) delivery.check(publisher, message -> {});
            deliver(batch);
        } catch (BadDataException rolledBack) {
            // For an outage the engine keeps the whole batch in order, which is what Rollback is for.
            throw new OutageException(rolledBack.getMessage() + " As \"Failure Strategy\" is Rollback, it waits in its queue.", rolledBack);
        } catch (IOException | RuntimeException e) {
            publisher = publisher.abort();
            throw e;
        }
    }

    private void deliver(List<Delivery> batch) throws IOException {
        if (batch.isEmpty()) return;
        boolean allSent = false;
        try {
            for (Delivery delivery : batch) delivery.send(publisher, (message, failure) -> {});
            allSent = true;
            publisher.commit(null);
        } catch (BadDataException refusal) {
            publisher = publisher.abort();
            if (batch.size() == 1) {
                batch.getFirst().giveUp(refusal);
            } else if (transactional || !allSent) {
                // The refusal took the others with it, and the producer blames them too. Halving finds the right one.
                deliver(batch.subList(0, batch.size() / 2));
                deliver(batch.subList(batch.size() / 2, batch.size()));
            } else {
                deliver(unlucky(batch));
            }
        }
    }

    /** Gives up those that were refused, and returns those that only shared a request with one. */
    private static List<Delivery> unlucky(List<Delivery> batch) {
        var again = new ArrayList<Delivery>();
        for (Delivery delivery : batch) {
            Exception failure = delivery.failure();
            if (failure == null) continue;
            if (Failures.isRefusal(failure)) delivery.giveUp(Failures.refusal(failure));
            else again.add(delivery);
        }
        return again;
    }

    @Override
    public void close() {
        publisher.close();
    }
}
