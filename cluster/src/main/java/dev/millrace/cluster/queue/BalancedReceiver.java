package dev.millrace.cluster.queue;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Severity;
import dev.millrace.api.Source;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.engine.EngineOptions;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The end of a balanced connection that this node's share comes out of. */
public final class BalancedReceiver implements Source<Share.Taken>, Share.Owner {
    private final Kafka kafka;
    private final Topic topic;
    private final IntSupplier limit;
    private final BooleanSupplier admitted;
    private @Nullable Context context;
    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private @Nullable Share share;

    /** @param admitted whether this node is known to have the cluster's secret; with another it could read nothing */
    public BalancedReceiver(Kafka kafka, Topic topic, IntSupplier limit, BooleanSupplier admitted) {
        this.kafka = kafka;
        this.topic = topic;
        this.limit = limit;
        this.admitted = admitted;
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(EngineOptions.PORT);
    }

    @Override
    public Share.@Nullable Taken poll(Output out) throws IOException {
        if (!admitted.getAsBoolean()) return null;
        String address = "kafka:" + kafka.name(topic);
        try {
            if (consumer == null) consumer = kafka.newMember(topic, "millrace-queue", Share.SESSION);
            if (share == null) share = new Share(kafka, topic, consumer, this);
            return share.take(limit.getAsInt(), out, (connectionId, file) -> {
                out.received(file, address);
                out.send(EngineOptions.PORT, file);
            });
        } catch (KafkaException e) {
            throw kafka.outage(e);
        }
    }

    @Override
    public boolean waitsInPoll() {
        return share != null;
    }

    /** It cannot tell without asking Kafka; Run Once gives up by itself. */
    @Override
    public boolean isDry() {
        return false;
    }

    @Override
    public void acknowledge(List<Share.Taken> polls) {
        requireNonNull(share).acknowledge(polls);
    }

    @Override
    public void rewind(List<Share.Taken> polls, Throwable cause) {
        requireNonNull(share).rewind();
    }

    @Override
    public void pause() {
        if (share != null) share.hold();
    }

    @Override
    public void settle(boolean lost) {
        if (lost) requireNonNull(context).abandon("This node has lost its share of the balanced connection");
        else requireNonNull(context).settle();
    }

    @Override
    public void warn(String message) {
        requireNonNull(context).report(Severity.WARN, message);
    }

    @Override
    public void close() {
        if (share != null) share.leave();
        if (consumer != null) Kafka.close(consumer);
    }
}
