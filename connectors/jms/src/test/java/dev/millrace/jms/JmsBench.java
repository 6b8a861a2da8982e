package dev.millrace.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.Race;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Persistent messages of 1 KB. A flow that ends at once has nothing to sync, so neither has the bare client. */
class JmsBench {
    private static final int COUNT = 20_000;
    private static final int BATCH = 1_000;
    private static final String BODY = "x".repeat(1024);
    private static final String QUEUE = "bench";

    @Test
    void race(@TempDir Path folder) throws Exception {
        try (var artemis = new Artemis(folder)) {
            Race.run(
                    "PublishJMS",
                    COUNT,
                    "messages",
                    watch -> publish(artemis, watch),
                    watch -> publishBare(artemis, watch));
            Race.run(
                    "ConsumeJMS",
                    COUNT,
                    "messages",
                    watch -> consume(artemis, watch),
                    watch -> consumeBare(artemis, watch));
        }
    }

    private static void publish(Artemis artemis, Race.Stopwatch watch) throws Exception {
        ProcessorSpec step = artemis.spec("Step", "PublishJMS", QUEUE).terminating("success", "failure");
        var batches = Stream.generate(() -> Stream.generate(() -> Samples.textFile(BODY))
                        .limit(BATCH)
                        .toList())
                .limit(COUNT / BATCH)
                .toList();
        try (var flow = TestFlow.of(Group.of("Bench", Port.input("in"), step, Connection.of("in", "Step")))
                .start()) {
            watch.time(() -> {
                batches.forEach(batch -> flow.feed("in", batch));
                flow.finish();
            });
        }
        assertThat(artemis.purge(QUEUE)).isEqualTo(COUNT);
    }

    private static void publishBare(Artemis artemis, Race.Stopwatch watch) throws Exception {
        byte[] body = BODY.getBytes(UTF_8);
        try (var factory = new ActiveMQConnectionFactory(artemis.url)) {
            watch.time(() -> {
                Session session = factory.createConnection().createSession(Session.SESSION_TRANSACTED);
                var producer = session.createProducer(session.createQueue(QUEUE));
                for (int i = 1; i <= COUNT; i++) {
                    BytesMessage message = session.createBytesMessage();
                    message.writeBytes(body);
                    String id = new UUID(i, i).toString();
                    message.setStringProperty("uuid", id);
                    message.setStringProperty("filename", id);
                    message.setStringProperty("path", "./");
                    producer.send(message);
                    if (i % BATCH == 0) session.commit();
                }
            });
        }
        assertThat(artemis.purge(QUEUE)).isEqualTo(COUNT);
    }

    private static void consume(Artemis artemis, Race.Stopwatch watch) throws Exception {
        artemis.send(QUEUE, Collections.nCopies(COUNT, BODY));
        ProcessorSpec step = artemis.spec("Step", "ConsumeJMS", QUEUE)
                .with("Maximum Batch Size", "" + BATCH)
                .terminating("success");
        try (var flow = TestFlow.of(Group.of("Bench", step)).start("Step")) {
            watch.time(() -> {
                flow.engine().startSteps(List.of("Step"));
                flow.await("the queue is empty", () -> artemis.count(QUEUE) == 0);
            });
        }
    }

    private static void consumeBare(Artemis artemis, Race.Stopwatch watch) throws Exception {
        artemis.send(QUEUE, Collections.nCopies(COUNT, BODY));
        try (var factory = new ActiveMQConnectionFactory(artemis.url)) {
            watch.time(() -> {
                JMSContext client = factory.createContext(JMSContext.CLIENT_ACKNOWLEDGE);
                var consumer = client.createConsumer(client.createQueue(QUEUE));
                for (int i = 1; i <= COUNT; i++) {
                    Message message = consumer.receive();
                    assertThat(message.getBody(String.class).getBytes(UTF_8).length)
                            .isEqualTo(BODY.length());
                    assertThat(headers(message)).isNotEmpty();
                    if (i % BATCH == 0) message.acknowledge();
                }
            });
        }
    }

    /** The flow reads these too, for its attributes. */
    private static List<Object> headers(Message message) throws JMSException {
        var values = new ArrayList<>(Arrays.<Object>asList(
                message.getJMSMessageID(),
                message.getJMSCorrelationID(),
                message.getJMSType(),
                message.getJMSReplyTo(),
                message.getJMSDestination()));
        for (var names = message.getPropertyNames(); names.hasMoreElements(); ) {
            values.add(message.getObjectProperty((String) names.nextElement()));
        }
        return values;
    }
}
