package dev.millrace.cluster.queue;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Content;
import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Topic;
import dev.millrace.engine.cluster.Cluster;
import dev.millrace.flow.plan.ConnectionPlan;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.function.ToIntFunction;
import java.util.zip.CRC32C;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;

/** The end of a balanced connection that FlowFiles go into. */
public final class BalancedSender implements Cluster.Sender {
    private final Kafka kafka;
    private final String address;
    private final Runnable requireAdmitted;
    private final Shipper shipper;
    private final Pressure pressure;

    public BalancedSender(Kafka kafka, ConnectionPlan connection, Runnable requireAdmitted, IntSupplier nodes) {
        ConnectionPlan.Balance balance = requireNonNull(connection.balance());
        Topic topic = Topic.balanced(connection.id());
        this.kafka = kafka;
        this.address = "kafka:" + kafka.name(topic);
        this.requireAdmitted = requireAdmitted;
        this.shipper = new Shipper(kafka, topic, balance.compression(), partitioner(balance, topic.partitions()));
        this.pressure = new Pressure(new BalancedQueue(kafka, topic), connection, nodes);
    }

    @Override
    public void start(Context context) {
        pressure.onRelief(context::wake);
    }

    @Override
    public Set<Route> routes() {
        return Set.of();
    }

    @Override
    public FlowFile prepare(FlowFile file) throws IOException {
        Content content = file.content();
        return content.inMemory() ? file.withContent(content.bytes()) : file;
    }

    @Override
    public void write(List<FlowFile> batch, Output out) throws IOException {
        requireAdmitted.run();
        try {
            ship(batch, kafka.producer());
        } catch (KafkaException e) {
            throw kafka.outage(e);
        }
        for (FlowFile file : batch) {
            out.delivered(file, address);
            out.drop(file);
        }
    }

    public void ship(List<FlowFile> files, KafkaProducer<byte[], byte[]> producer) throws IOException {
        shipper.ship("", files, producer);
        pressure.sent(files);
    }

    @Override
    public boolean isFull() {
        return pressure.isFull();
    }

    @Override
    public void close() {
        pressure.close();
    }

    private static ToIntFunction<FlowFile> partitioner(ConnectionPlan.Balance balance, int partitions) {
        var turn = new AtomicInteger(ThreadLocalRandom.current().nextInt(partitions));
        return switch (balance.strategy()) {
            case ROUND_ROBIN -> file -> turn.updateAndGet(last -> (last + 1) % partitions);
            case PARTITION_BY_ATTRIBUTE ->
                file -> {
                    var hash = new CRC32C();
                    hash.update(Objects.requireNonNullElse(file.attribute(balance.attribute()), "")
                            .getBytes(UTF_8));
                    return (int) (hash.getValue() % partitions);
                };
            case SINGLE_NODE, DO_NOT_LOAD_BALANCE -> file -> 0;
        };
    }
}
