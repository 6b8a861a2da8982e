package dev.millrace.cluster;

import dev.millrace.api.Bytes;
import dev.millrace.api.OutageException;
import dev.millrace.cluster.link.Kafka;
import dev.millrace.cluster.link.Loop;
import dev.millrace.cluster.link.Packing;
import dev.millrace.cluster.link.Topic;
import dev.millrace.engine.run.Causes;
import dev.millrace.engine.store.Decoder;
import dev.millrace.engine.store.Encoder;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Lets nodes ask each other things through Kafka, so that none needs a route to another. Nothing is sent unless someone
 * asks. Every node reads all questions, and one partition of the answers.
 */
public final class Calls {
    private static final int ANSWERED = 0;
    private static final int FAILED = 1;

    private final Kafka kafka;
    private final Consumer<String> warnings;
    private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
    private final Map<Long, BlockingQueue<Answer>> open = new ConcurrentHashMap<>();
    private final String process = UUID.randomUUID().toString();

    /** By process, the last question that was taken up, so that a copy of one is not acted on again. */
    private final Map<String, Long> lastHeard = new HashMap<>();

    private volatile String nodeId = "";
    private volatile long position = -1;
    private long start = -1;
    private long asked;

    /** Answers one kind of question, on a thread of its own. What it throws goes to the asker. */
    public interface Handler {
        /** Null to leave the answer to other nodes. */
        @Nullable
        Bytes answer(Bytes question) throws IOException;
    }

    /** @param failure why the node could not answer, if it could not */
    public record Answer(
            String nodeId, Bytes body, @Nullable String failure) {}

    Calls(Kafka kafka, Consumer<String> warnings) {
        this.kafka = kafka;
        this.warnings = warnings;
    }

    public void handle(String kind, Handler handler) {
        handlers.put(kind, handler);
    }

    /**
     * Asks other nodes, and returns when enough have answered or the time is up. An answer may have 8 MB, compressed.
     *
     * @param addressee a node's id; null for every node but this one
     * @param enough is given the ids of those that have answered
     * @throws OutageException if the question cannot be sent
     */
    public List<Answer> ask(
            @Nullable String addressee, String kind, Bytes question, Predicate<Set<String>> enough, Duration patience) {
        var answers = new ArrayList<Answer>();
        var heard = new HashSet<String>();
        if (enough.test(heard)) return answers;
        if (position < 0) throw new OutageException("This node has not reached its cluster's Kafka yet.");
        var arriving = new LinkedBlockingQueue<Answer>();
        long deadline = System.nanoTime() + patience.toNanos();
        long number = send(addressee, kind, question, arriving);
        try {
            while (!enough.test(heard)) {
                Answer answer = arriving.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (answer == null) break;
                if (heard.add(answer.nodeId())) answers.add(answer);
            }
            return answers;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OutageException("The wait for other nodes was interrupted.");
        } finally {
            open.remove(number);
        }
    }

    Loop start(String ownNodeId) {
        nodeId = ownNodeId;
        return new Loop("calls", kafka::newReader, this::read, failure -> warnings.accept(kafka.explain(failure)));
    }

    /** Numbers and sends in one step, so that questions arrive in the order of their numbers. */
    private synchronized long send(
            @Nullable String addressee, String kind, Bytes question, BlockingQueue<Answer> arriving) {
        long number = ++asked;
        Encoder head = new Encoder(256)
                .text(process)
                .count(number)
                .count(position)
                .optionalText(addressee)
                .text(kind);
        open.put(number, arriving);
        try {
            write(Topic.CALLS, 0, Packing.write(head, question, true));
            return number;
        } catch (KafkaException e) {
            open.remove(number);
            throw kafka.outage(e);
        }
    }

    private void write(Topic topic, int partition, Encoder plain) {
        String name = kafka.name(topic);
        var unused = kafka.producer()
                .send(new ProducerRecord<>(name, partition, null, kafka.seal().close(name, plain.written())));
    }

    private void read(KafkaConsumer<byte[], byte[]> consumer) {
        var questions = new TopicPartition(kafka.ensure(Topic.CALLS), 0);
        var answers = new TopicPartition(kafka.ensure(Topic.ANSWERS), partitionOf(process));
        consumer.assign(List.of(questions, answers));
        consumer.seekToEnd(consumer.assignment());
        consumer.position(answers);
        start = consumer.position(questions);
        position = start;
        while (true) {
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMinutes(1))) {
                boolean isQuestion = record.topic().equals(questions.topic());
                if (isQuestion) position = record.offset() + 1;
                Bytes plain = kafka.seal().open(record.topic(), record.value());
                if (plain == null) warnings.accept(Kafka.forged(record));
                else if (isQuestion) hear(new Decoder(plain));
                else takeAnswer(new Decoder(plain));
            }
        }
    }

    private void hear(Decoder in) {
        String asker = in.text();
        long number = in.count();
        // One from before this node listened is a copy too, though its number says nothing.
        if (in.count() < start || number <= lastHeard.getOrDefault(asker, 0L) || asker.equals(process)) return;
        lastHeard.put(asker, number);
        String addressee = in.optionalText();
        Handler handler = handlers.get(in.text());
        if (handler == null || (addressee != null && !addressee.equals(nodeId))) return;
        Thread.ofVirtual().start(() -> answer(asker, number, handler, Packing.read(in)));
    }

    private void answer(String asker, long number, Handler handler, Bytes question) {
        Supplier<Encoder> head =
                () -> new Encoder(256).text(asker).count(number).text(nodeId);
        Encoder answer;
        try {
            Bytes body = handler.answer(question);
            if (body == null) return;
            answer = Packing.write(head.get().tag(ANSWERED), body, true);
            if (answer.size() > Kafka.MAX_RECORD - (1 << 10))
                throw new IOException("The answer is too large to pass between nodes");
        } catch (IOException | RuntimeException e) {
            answer = head.get().tag(FAILED).text(Causes.describe(e));
        }
        try {
            write(Topic.ANSWERS, partitionOf(asker), answer);
        } catch (KafkaException | OutageException theAskerTimesOut) {
            // And says which node has not answered.
        }
    }

    private void takeAnswer(Decoder in) {
        BlockingQueue<Answer> arriving = in.text().equals(process) ? open.get(in.count()) : null;
        if (arriving == null) return;
        String from = in.text();
        arriving.add(
                in.tag() == ANSWERED
                        ? new Answer(from, Packing.read(in), null)
                        : new Answer(from, Bytes.EMPTY, in.text()));
    }

    private static int partitionOf(String asker) {
        return Math.floorMod(asker.hashCode(), Topic.ANSWERS.partitions());
    }
}
