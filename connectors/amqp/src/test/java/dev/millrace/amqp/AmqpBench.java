package dev.millrace.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.Race;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Persistent messages of 1 KB. A flow that ends at once has nothing to sync, so neither has the bare client. */
class AmqpBench {
    private static final int COUNT = 40_000;
    private static final int BATCH = 4_000;
    private static final String BODY = "x".repeat(1024);

    @Test
    void race(@TempDir Path folder) throws Exception {
        try (var rabbit = new Rabbit(folder)) {
            String queue = rabbit.queue();
            Race.run(
                    "PublishAMQP",
                    COUNT,
                    "messages",
                    watch -> publish(rabbit, queue, watch),
                    watch -> publishBare(rabbit, queue, watch));
            Race.run(
                    "ConsumeAMQP",
                    COUNT,
                    "messages",
                    watch -> consume(rabbit, queue, watch),
                    watch -> consumeBare(rabbit, queue, watch));
        }
    }

    private static void publish(Rabbit rabbit, String queue, Race.Stopwatch watch) throws Exception {
        ProcessorSpec step =
                rabbit.spec("Step", "PublishAMQP").with("Routing Key", queue).terminating("success", "failure");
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
        assertThat(rabbit.channel().queuePurge(queue).getMessageCount()).isEqualTo(COUNT);
    }

    private static void publishBare(Rabbit rabbit, String queue, Race.Stopwatch watch) throws Exception {
        var persistent = new BasicProperties.Builder().deliveryMode(2).build();
        byte[] body = BODY.getBytes(UTF_8);
        watch.time(() -> {
            for (int i = 1; i <= COUNT; i++) {
                rabbit.channel().basicPublish("", queue, true, persistent, body);
                if (i % BATCH == 0) rabbit.channel().waitForConfirmsOrDie();
            }
        });
        assertThat(rabbit.channel().queuePurge(queue).getMessageCount()).isEqualTo(COUNT);
    }

    private static void consume(Rabbit rabbit, String queue, Race.Stopwatch watch) throws Exception {
        rabbit.send(queue, Collections.nCopies(COUNT, BODY));
        ProcessorSpec step =
                rabbit.spec("Step", "ConsumeAMQP").with("Queue", queue).terminating("success");
        try (var flow = TestFlow.of(Group.of("Bench", step)).start("Step")) {
            watch.time(() -> {
                flow.engine().startSteps(List.of("Step"));
                flow.finish();
            });
        }
        assertThat(rabbit.count(queue)).isZero();
    }

    private static void consumeBare(Rabbit rabbit, String queue, Race.Stopwatch watch) throws Exception {
        rabbit.send(queue, Collections.nCopies(COUNT, BODY));
        watch.time(() -> {
            try (var connection = rabbit.newConnection()) {
                Channel channel = connection.createChannel();
                var arrived = new LinkedBlockingQueue<Delivery>();
                channel.basicQos(10_000);
                channel.basicConsume(queue, false, (tag, message) -> arrived.add(message), tag -> {});
                for (int i = 1; i <= COUNT; i++) {
                    Delivery message = arrived.take();
                    if (i % 10 == 0) channel.basicAck(message.getEnvelope().getDeliveryTag(), true);
                }
            }
        });
        assertThat(rabbit.count(queue)).isZero();
    }
}
