package dev.millrace.amqp;

import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Delivery;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.processors.tls.StandardSSLContextService;
import dev.millrace.rig.Launched;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RabbitTest {
    private static Rabbit rabbit;
    private String queue;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        rabbit = new Rabbit(folder);
    }

    @AfterAll
    static void stop() {
        if (rabbit != null) rabbit.close();
    }

    @BeforeEach
    void declareAQueue() throws IOException {
        queue = rabbit.queue();
    }

    private ProcessorAssert consumer() {
        return rabbit.step(ConsumeAMQP.class).with("Queue", queue);
    }

    private ProcessorAssert publisher() {
        return rabbit.step(PublishAMQP.class).with("Routing Key", queue);
    }

    @Test
    void propertiesAndHeadersSurviveARoundTrip() throws Exception {
        var properties = new BasicProperties.Builder()
                .appId("shop")
                .contentType("text/plain")
                .contentEncoding("identity")
                .type("order")
                .priority(3)
                .deliveryMode(2)
                .correlationId("c")
                .replyTo("r")
                .expiration("600000")
                .messageId("m")
                .userId(Rabbit.USER)
                .timestamp(Date.from(Instant.ofEpochSecond(1_700_000_000)))
                .headers(Map.of("a", "x=é"))
                .build();
        rabbit.send(queue, properties, List.of("body"));

        FlowFile file = consumer().run().only("success");
        assertThat(file.attributes())
                .containsEntry("amqp$contentType", "text/plain")
                .containsEntry("amqp$type", "order")
                .containsEntry("amqp$timestamp", "1700000000000")
                .containsEntry("amqp$headers", "{a=x=é}")
                .containsEntry("amqp$routingKey", queue)
                .doesNotContainKey("amqp$clusterId");

        publisher().given(file).run().only("success");
        List<Delivery> published = rabbit.drain(queue);
        assertThat(published).hasSize(1);
        assertThat(published.getFirst().getProperties()).hasToString(properties.toString());
    }

    @Test
    void headersHaveThreeForms() throws Exception {
        var properties = new BasicProperties.Builder()
                .headers(Map.of("a", List.of("x", 1), "b", new byte[] {1}))
                .build();
        rabbit.send(queue, properties, List.of("1", "2", "3"));
        Function<ProcessorAssert, FlowFile> next =
                step -> step.with("batch.size", "1").polledOnce().run().only("success");

        assertThat(next.apply(consumer().with("header.format", "JSON String")).attribute("amqp$headers"))
                .isEqualTo("{\"a\":[\"x\",1],\"b\":\"AQ==\"}");
        assertThat(next.apply(consumer().with("header.separator", "|").with("remove.curly.braces", "True"))
                        .attribute("amqp$headers"))
                .isEqualTo("a=[x, 1]|b=AQ==");
        assertThat(next.apply(consumer().with("header.format", "FlowFile Attributes"))
                        .attribute("consume.amqp.b"))
                .isEqualTo("AQ==");
    }

    @Test
    void takesAllInOrderWhateverThePrefetch() throws Exception {
        for (String prefetch : List.of("0", "1")) {
            rabbit.send(queue, Rabbit.numbers(200));
            assertThat(consumer().with("Prefetch Count", prefetch).run().texts("success"))
                    .isEqualTo(Rabbit.numbers(200));
            assertThat(rabbit.count(queue)).isZero();
        }
    }

    @Test
    void worksWithAQuorumQueue() throws Exception {
        queue = rabbit.queue(Map.of("x-queue-type", "quorum"));

        publisher().given(textFile("1"), textFile("2")).run();

        assertThat(consumer().run().texts("success")).containsExactly("1", "2");
    }

    @Test
    void takesMoreThanItHoldsAtOnce() throws Exception {
        rabbit.send(queue, Collections.nCopies(20, "x".repeat(4 << 20)));

        assertThat(consumer().polledOnce().run().at("success")).hasSize(2);
        assertThat(consumer().run().at("success")).hasSize(18);
    }

    /** Fails its first call, and so rolls a stateless group back. */
    public static final class FailsOnce implements Processor {
        private final AtomicBoolean failed = new AtomicBoolean();

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            if (!failed.getAndSet(true)) throw new OutageException("Away for once.");
            batch.forEach(file -> out.send(Route.SUCCESS, file));
        }
    }

    @Test
    void offersAgainWhatWasRolledBack() throws Exception {
        rabbit.send(queue, Rabbit.numbers(100));
        Group group = Group.of(
                "Test",
                rabbit.spec("Consume", "ConsumeAMQP").with("Queue", queue),
                ProcessorSpec.of("Fail", "FailsOnce"),
                Port.output("out"),
                Connection.of("Consume", "Fail", "success"),
                Connection.of("Fail", "out", "success"));
        try (var flow =
                TestFlow.of(group.stateless()).withComponents(FailsOnce.class).start()) {
            flow.await("all have come", () -> flow.at("out").size() >= 100);
            assertThat(flow.finish().texts("out")).isEqualTo(Rabbit.numbers(100));
        }
        assertThat(rabbit.count(queue)).isZero();
    }

    @Test
    void saysWhatKeepsItFromReading() throws Exception {
        assertThat(consumer().with("Queue", "missing").run().bulletins().getFirst())
                .contains("Cannot read the queue \"missing\"", "NOT_FOUND");
        assertThat(consumer().with("Password", "wrong-secret").run().bulletins().getFirst())
                .contains("ACCESS_REFUSED")
                .doesNotContain("wrong-secret");

        rabbit.send(queue, List.of("x".repeat(1024)));
        assertThat(consumer()
                        .with("Max Inbound Message Body Size", "1023 B")
                        .run()
                        .bulletins()
                        .getFirst())
                .contains("too large");
        assertThat(consumer()
                        .with("Max Inbound Message Body Size", "1 KB")
                        .run()
                        .at("success"))
                .hasSize(1);
    }

    @Test
    void onlyTheCulpritsOfABatchFail() throws Exception {
        Outcome outcome = publisher()
                .with("Exchange Name", "${exchange}")
                .with("Routing Key", "${key:replaceNull('" + queue + "')}")
                .with("Maximum Input FlowFile Size", "1 KB")
                .given(
                        textFile("same"),
                        textFile("same", "key", "nowhere"),
                        textFile("", "exchange", "missing"),
                        textFile("", "amqp$priority", "high"),
                        textFile("", "amqp$headers", "a=" + "x".repeat(200_000)),
                        textFile("", "amqp$userId", "someone else"),
                        textFile("x".repeat(2048)),
                        textFile("last"))
                .run();

        assertThat(outcome.texts("success")).containsExactly("same", "last");
        assertThat(rabbit.texts(queue)).containsExactly("same", "last");
        assertThat(outcome.at("failure").stream().map(file -> file.attribute("failure.reason")))
                .zipSatisfy(
                        List.of(
                                "no queue is bound to the exchange \"\" for the routing key \"nowhere\"",
                                "no exchange 'missing'",
                                "\"amqp$priority\" is \"high\", which is not a number from 0 to 255",
                                "AMQP cannot carry its properties or headers",
                                "PRECONDITION_FAILED",
                                "it has 2 KB, and \"Maximum Input FlowFile Size\" is 1 KB"),
                        (reason, part) -> assertThat(reason).contains(part));
    }

    @Test
    void tellsReturnedMessagesApartByTheirHeaders() throws Exception {
        rabbit.channel().queueBind(queue, "amq.headers", "", Map.of("region", "EU"));

        Outcome outcome = publisher()
                .with("Exchange Name", "amq.headers")
                .with("Headers Source", "FLOWFILE_ATTRIBUTES")
                .with("Headers Pattern", "region")
                .given(textFile("same", "region", "EU"), textFile("same", "region", "US"))
                .run();

        assertThat(outcome.only("failure").attribute("region")).isEqualTo("US");
        assertThat(rabbit.drain(queue).getFirst().getProperties().getDeliveryMode())
                .isEqualTo(2);
    }

    @Test
    void waitsForRoomInAFullQueueAndRepeatsNothing() throws Exception {
        String small = rabbit.queue(Map.of("x-max-length", 2, "x-overflow", "reject-publish"));
        Group group = Group.of(
                "Test",
                Port.input("in"),
                rabbit.spec("Publish", "PublishAMQP").with("Routing Key", small).terminating("failure"),
                Port.output("out"),
                Connection.of("in", "Publish"),
                Connection.of("Publish", "out", "success"));
        try (var flow = TestFlow.of(group)
                .feed("in", textFile("1"), textFile("2"), textFile("3"))
                .start()) {
            flow.await("two are in the queue", () -> flow.at("out").size() == 2);
            assertThat(flow.bulletins().getFirst()).contains("declined a message");
            assertThat(rabbit.channel().queuePurge(small).getMessageCount()).isEqualTo(2);
            flow.await("the third is", () -> flow.at("out").size() == 3);
        }
        assertThat(rabbit.texts(small)).containsExactly("3");
    }

    @Test
    void atMostOnceDoesNotNoticeALoss() {
        publisher()
                .with("Delivery Guarantee", "AT_MOST_ONCE")
                .with("Routing Key", "nowhere")
                .given(textFile("x"))
                .run()
                .only("success");
    }

    @Test
    void verifiesTheBrokersName() {
        Function<String, Outcome> through = host -> publisher()
                .with("Brokers", host + ":" + rabbit.tlsPort)
                .withService("SSL Context Service", StandardSSLContextService.class, rabbit.key.trust())
                .given(textFile("x"))
                .run();

        through.apply("127.0.0.1").only("success");
        assertThat(through.apply("localhost").bulletins().getFirst()).contains("Cannot connect");
        assertThat(rabbit.count(queue)).isOne();
    }

    @Test
    void theExampleAnswersARequest() throws Exception {
        String answers = rabbit.queue();
        rabbit.send(
                queue,
                new BasicProperties.Builder()
                        .replyTo(answers)
                        .correlationId("7")
                        .build(),
                List.of("{\"job\":\"orders\"}"));
        var example = FlowReader.read(Path.of("../../examples/rabbitmq-trigger/flow.yaml"))
                .withParameters(Map.of(
                        "brokers",
                        rabbit.address(),
                        "queue",
                        queue,
                        "rabbit.user",
                        Rabbit.USER,
                        "rabbit.password",
                        Rabbit.PASSWORD));

        try (var flow = TestFlow.of(example)) {
            flow.start().finish();
        }

        Delivery answer = rabbit.drain(answers).getFirst();
        assertThat(answer.getBody()).asString(UTF_8).isEqualTo("{\"started\":\"orders\"}");
        assertThat(answer.getProperties().getCorrelationId()).isEqualTo("7");
    }

    @Test
    void losesNothingWhenEitherSideIsKilled(@TempDir Path folder) throws Exception {
        int count = 20_000;
        String copies = rabbit.queue();
        rabbit.send(queue, Rabbit.numbers(count));
        String broker =
                "Brokers: \"%s\", Username: %s, Password: %s".formatted(rabbit.address(), Rabbit.USER, Rabbit.PASSWORD);
        Files.writeString(folder.resolve("flow.yaml"), """
                steps:
                  Consume:
                    ConsumeAMQP: {%s, Queue: %s, Prefetch Count: 500}
                    routes: {success: Publish}
                  Publish:
                    PublishAMQP: {%s, Routing Key: %s}
                    terminate: [success, failure]
                """.formatted(broker, queue, broker, copies));

        try (var run = Launched.packed(folder, Map.of(), "run", "flow.yaml")) {
            run.await("the first copies", () -> rabbit.count(copies) > 2_000);
        }
        try (var run = Launched.packed(folder, Map.of(), "run", "flow.yaml")) {
            run.await("more copies", () -> rabbit.count(copies) > 6_000);
            assertThat(rabbit.count(queue)).isPositive();
            rabbit.kill();
            rabbit.start();
            var copied = new HashSet<String>();
            run.await("a copy of every message", () -> {
                copied.addAll(rabbit.texts(copies));
                return copied.size() == count;
            });
        }
    }
}
