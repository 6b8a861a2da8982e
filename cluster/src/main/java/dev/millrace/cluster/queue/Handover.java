package dev.millrace.cluster.queue;

import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Loop;
import dev.millrace.cluster.link.Topic;
import dev.millrace.engine.Engine;
import dev.millrace.flow.model.Connection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Carries the queues of a node that retires to the same queues on the primary. */
public final class Handover implements Share.Owner {
    private static final int BATCH = 4096;

    private final Kafka kafka;
    private final Consumer<String> warnings;
    private @Nullable Loop receiving;
    private boolean retiring;

    public Handover(Kafka kafka, Consumer<String> warnings) {
        this.kafka = kafka;
        this.warnings = warnings;
    }

    /** Returns how many FlowFiles it has sent. */
    public long send(Engine engine) throws InterruptedException {
        synchronized (this) {
            // Or a primary would take back what it gives.
            retiring = true;
            receiveInto(null);
        }
        var shipper = new Shipper(kafka, Topic.HANDOVER, Connection.Compression.DO_NOT_COMPRESS, file -> 0);
        var count = new AtomicLong();
        engine.handOver((connectionId, files) -> {
            try {
                shipper.ship(connectionId, files, kafka.producer());
            } catch (IOException | KafkaException e) {
                throw kafka.outage(e);
            }
            count.addAndGet(files.size());
        });
        return count.get();
    }

    /** Takes what other nodes hand over, or with null no longer. */
    public synchronized void receiveInto(@Nullable Engine engine) {
        if (receiving != null) receiving.close();
        receiving = null;
        if (engine == null || retiring) return;
        receiving = new Loop(
                "handover",
                () -> kafka.newMember(Topic.HANDOVER, "millrace-handover", Share.SESSION),
                consumer -> receive(new Share(kafka, Topic.HANDOVER, consumer, this), engine),
                failure -> warn("What a retired node has handed over cannot be taken yet. " + kafka.explain(failure)));
    }

    /** Nothing is on its way during a poll. */
    @Override
    public void settle(boolean lost) {}

    @Override
    public void warn(String message) {
        warnings.accept(message);
    }

    private static void receive(Share share, Engine engine) {
        while (true) {
            var polls = new ArrayList<Share.Taken>();
            engine.admit(arrivals -> Optional.ofNullable(share.take(BATCH, arrivals, arrivals::add))
                    .ifPresent(polls::add));
            share.acknowledge(polls);
        }
    }
}
