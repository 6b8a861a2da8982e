package dev.millrace.jms;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.processors.tls.StandardSSLContextService;
import dev.millrace.records.json.JsonRecordSetWriter;
import dev.millrace.records.json.JsonTreeReader;
import dev.millrace.rig.FreePorts;
import dev.millrace.rig.Launched;
import dev.millrace.rig.SelfSigned;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestFlow;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import jakarta.jms.StreamMessage;
import java.io.File;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ArtemisTest {
    private static Artemis artemis;
    private static SelfSigned key;
    private static int tlsPort;

    private final String queue = "q" + UUID.randomUUID();
    private final JMSContext client = artemis.client();

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        key = SelfSigned.in(folder);
        tlsPort = FreePorts.next();
        artemis = new Artemis(
                folder,
                "tcp://127.0.0.1:%d?sslEnabled=true&keyStorePath=%s&keyStorePassword=%s"
                        .formatted(tlsPort, key.store(), SelfSigned.PASSWORD));
    }

    @AfterAll
    static void stop() throws Exception {
        artemis.close();
    }

    private ProcessorAssert consumer() {
        return artemis.step(ConsumeJMS.class, queue).with("Timeout", "200 ms");
    }

    private ProcessorAssert publisher() {
        return artemis.step(PublishJMS.class, queue).with("message-body-type", "text");
    }

    private static ProcessorAssert withJson(ProcessorAssert step) {
        return step.withService("Record Reader", JsonTreeReader.class)
                .withService("Record Writer", JsonRecordSetWriter.class);
    }

    @Test
    void readsEveryKindOfBody() throws JMSException {
        BytesMessage bytes = client.createBytesMessage();
        bytes.writeBytes("bytes".getBytes(UTF_8));
        MapMessage map = client.createMapMessage();
        map.setBytes("a", new byte[] {1, -1});
        StreamMessage stream = client.createStreamMessage();
        stream.writeByte((byte) 'A');
        stream.writeString("b");
        String large = "x".repeat(300_000);
        artemis.send(
                queue,
                client.createTextMessage("é"),
                bytes,
                map,
                stream,
                client.createMessage(),
                client.createTextMessage(large));

        Outcome outcome = consumer().run();

        assertThat(outcome.texts("success")).containsExactly("é", "bytes", "{\"a\":[1,-1]}", "A\0\1b", "", large);
        assertThat(outcome.at("success").stream().map(file -> file.attribute("jms.messagetype")))
                .startsWith("TextMessage", "BytesMessage", "MapMessage", "StreamMessage", "Message");
        assertThat(artemis.count(queue)).isZero();
    }

    @Test
    void headersAndPropertiesSurviveARoundTrip() {
        FlowFile file = textFile(
                "x",
                "jms_priority",
                "7",
                "jms_correlationId",
                "c",
                "jms_type",
                "order",
                "jms_replyTo",
                "answers",
                "jms_expiration",
                "99999999999999",
                "total",
                "900",
                "total.type",
                "integer",
                "mime.type",
                "text/plain");
        publisher()
                .given(file, textFile("other", "total", "5", "total.type", "integer"))
                .run();

        FlowFile received =
                consumer().with("Message Selector", "total > 500").run().only("success");

        assertThat(received.attributes())
                .containsEntry("jms_priority", "7")
                .containsEntry("jms_deliveryMode", "2")
                .containsEntry("jms_correlationId", "c")
                .containsEntry("jms_type", "order")
                .containsEntry("jms_replyTo", "answers")
                .containsEntry("jms_destination", queue)
                .containsEntry("jms.source.destination", queue)
                .containsEntry("total", "900")
                .doesNotContainKey("mime.type");
        assertThat(received.attribute("jms_expiration")).isNotEqualTo("0");
        publisher().given(received).run().only("success");
    }

    private static final class Trap implements Serializable {
        private static final long serialVersionUID = 1;

        private void readObject(ObjectInputStream unused) {
            throw new AssertionError("It was deserialized");
        }
    }

    @Test
    void anObjectMessageIsNeitherReadNorLost() {
        artemis.send(queue, client.createObjectMessage(new Trap()), client.createTextMessage("after"));

        Outcome stopped = consumer().run();
        assertThat(stopped.bulletins().getFirst()).contains("it is an ObjectMessage", "Set \"Error Queue Name\"");
        assertThat(artemis.count(queue)).isEqualTo(2);

        assertThat(consumer().with("Error Queue Name", queue + "-errors").run().texts("success"))
                .containsExactly("after");
        assertThat(artemis.drain(queue + "-errors")).singleElement().isInstanceOf(ObjectMessage.class);
        assertThat(artemis.count(queue)).isZero();
    }

    @Test
    void textIsNotChangedToFitTheCharacterSet() {
        artemis.send(queue, List.of("5 €"));

        assertThat(consumer()
                        .with("Character Set", "ISO-8859-1")
                        .run()
                        .bulletins()
                        .getFirst())
                .contains("characters that the Character Set ISO-8859-1 lacks", "It was not acknowledged");
        assertThat(consumer().run().texts("success")).containsExactly("5 €");
    }

    @Test
    void readsRecordsInThreeShapes() {
        List<String> messages = List.of("{\"a\":1}", "{not JSON", "[{\"a\":2},{\"a\":3}]");
        artemis.send(queue, messages);
        Outcome outcome = withJson(consumer()).run();
        assertThat(outcome.texts("success")).containsExactly("[{\"a\":1},{\"a\":2},{\"a\":3}]");
        assertThat(outcome.texts("parse.failure")).containsExactly("{not JSON");

        artemis.send(queue, messages.subList(0, 1));
        assertThat(withJson(consumer())
                        .with("output-strategy", "USE_WRAPPER")
                        .run()
                        .texts("success")
                        .getFirst())
                .startsWith("[{\"value\":{\"a\":1},\"_\":{\"jms_deliveryMode\":\"2\"");

        artemis.send(queue, messages.subList(0, 1));
        assertThat(withJson(consumer())
                        .with("output-strategy", "USE_APPENDER")
                        .run()
                        .texts("success")
                        .getFirst())
                .startsWith("[{\"a\":1,\"_jms_deliveryMode\":\"2\"");
    }

    @Test
    void aFlowFilesRecordsAreSentAllOrNone() throws JMSException {
        String schema = "{\"type\":\"record\",\"name\":\"r\",\"fields\":[{\"name\":\"a\",\"type\":\"int\"}]}";
        Outcome outcome = withJson(publisher())
                .withService(
                        "Record Reader",
                        JsonTreeReader.class,
                        "Schema Access Strategy",
                        "schema-text-property",
                        "Schema Text",
                        schema)
                .given(textFile("{\"a\":1}{\"a\":2}"), textFile("{\"a\":3}{\"a\":\"x\"}"))
                .run();

        outcome.only("failure");
        assertThat(artemis.texts(queue)).containsExactly("{\"a\":1}", "{\"a\":2}");
    }

    @Test
    void onlyTheCulpritsOfABatchFail() throws JMSException {
        Outcome outcome = publisher()
                .with("Destination Name", "${to:replaceNull('" + queue + "')}")
                .given(
                        textFile("first"),
                        textFile("", "jms_priority", "high"),
                        textFile("", "to", "fixed.missing"),
                        textFile("", "a b", "c"),
                        textFile("").withContent(Content.of(new byte[] {-1})),
                        textFile("last"))
                .run();

        assertThat(artemis.texts(queue)).containsExactly("first", "last");
        assertThat(outcome.at("failure").stream().map(file -> file.attribute("failure.reason")))
                .zipSatisfy(
                        List.of(
                                "\"jms_priority\" is \"high\"",
                                "the broker refused it: There is no queue with name fixed.missing",
                                "\"a b\" cannot be a property",
                                "not text in UTF-8"),
                        (reason, part) -> assertThat(reason).contains(part));
    }

    @Test
    void aDurableSubscriptionKeepsWhatComesMeanwhile() {
        for (String shared : List.of("false", "true")) {
            ProcessorAssert subscriber = consumer()
                    .with("Destination Type", "TOPIC")
                    .with("Durable subscription", "true")
                    .with("Shared subscription", shared)
                    .with("Subscription Name", "audit" + shared)
                    .with("Connection Client ID", "millrace");
            assertThat(subscriber.run().at("success")).isEmpty();
            publisher()
                    .with("Destination Type", "TOPIC")
                    .given(textFile("news"))
                    .run();
            assertThat(subscriber.run().texts("success")).containsExactly("news");
        }
    }

    /** Lets nothing through from the message "30" on, until it is opened. */
    public static final class Barrier implements Processor {
        static final AtomicBoolean OPEN = new AtomicBoolean();

        @Override
        public Set<Route> routes() {
            return Set.of(Route.SUCCESS);
        }

        @Override
        public void process(List<FlowFile> batch, Output out) {
            for (FlowFile file : batch) {
                if (!OPEN.get() && Samples.text(file).equals("30")) throw new OutageException("Closed.");
                out.send(Route.SUCCESS, file);
            }
        }
    }

    @Test
    void acknowledgesNothingThatHasNotCommitted() {
        artemis.send(queue, Artemis.numbers(100));
        Group group = Group.of(
                "Test",
                artemis.spec("Consume", "ConsumeJMS", queue)
                        .with("Timeout", "200 ms")
                        .with(ProcessorSpec.YIELD, "10 ms"),
                ProcessorSpec.of("Barrier", "Barrier").with(ProcessorSpec.YIELD, "10 ms"),
                Port.output("out"),
                Connection.of("Consume", "Barrier", "success"),
                Connection.of("Barrier", "out", "success"));
        try (var flow =
                TestFlow.of(group.stateless()).withComponents(Barrier.class).start()) {
            flow.await(
                    "a rollback",
                    () -> !flow.bulletins().isEmpty() && flow.at("out").size() == 30);
            assertThat(artemis.count(queue)).isGreaterThanOrEqualTo(70);

            Barrier.OPEN.set(true);
            flow.await("all are acknowledged", () -> artemis.count(queue) == 0);
            assertThat(flow.finish().texts("out")).isEqualTo(Artemis.numbers(100));
        }
    }

    @Test
    void findsItsFactoryInJndi() throws JMSException {
        assertThatProcessor(PublishJMS.class)
                .withService(
                        "Connection Factory Service",
                        JndiJmsConnectionFactoryProvider.class,
                        "java.naming.factory.initial",
                        "org.apache.activemq.artemis.jndi.ActiveMQInitialContextFactory",
                        "java.naming.provider.url",
                        artemis.url,
                        "connection.factory.name",
                        "ConnectionFactory")
                .with("Destination Name", queue)
                .given(textFile("x"))
                .run();

        Message message = artemis.drain(queue).getFirst();
        assertThat(message.getBody(byte[].class)).asString(UTF_8).isEqualTo("x");
    }

    @Test
    void verifiesTheBrokersName() {
        Function<String, Outcome> through = host -> assertThatProcessor(PublishJMS.class)
                .with("cf", Artemis.FACTORY)
                .with("broker", "tcp://" + host + ":" + tlsPort)
                .withService("JMS SSL Context Service", StandardSSLContextService.class, key.trust())
                .with("Destination Name", queue)
                .given(textFile("x"))
                .run();

        through.apply("127.0.0.1").only("success");
        assertThat(through.apply("localhost").bulletins().getFirst())
                .contains("Cannot send")
                .doesNotContain(SelfSigned.PASSWORD);
        assertThat(artemis.count(queue)).isOne();
    }

    /** The consumer has its client from a setting, and the publisher from the plugins' folder. */
    @Test
    void losesNothingWhenKilledOrTheBrokerRestarts(@TempDir Path folder) throws Exception {
        int count = 10_000;
        String copies = queue + "-copies";
        artemis.send(queue, Artemis.numbers(count));
        Path libraries = Files.createDirectories(folder.resolve("plugins/lib"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (jar.getFileName().toString().matches("(artemis|netty|commons|jakarta|jctools).*\\.jar")) {
                Files.copy(jar, libraries.resolve(jar.getFileName()));
            }
        }
        String broker = "cf: %s, broker: \"%s\"".formatted(Artemis.FACTORY, artemis.url);
        Files.writeString(folder.resolve("flow.yaml"), """
                steps:
                  Consume:
                    ConsumeJMS: {%s, cflib: plugins/lib, Destination Name: %s, Maximum Batch Size: 10}
                    routes: {success: Publish}
                  Publish:
                    PublishJMS: {%s, Destination Name: %s, Message Body Type: text}
                    terminate: [success, failure]
                """.formatted(broker, queue, broker, copies));

        try (var run = Launched.packed(folder, Map.of(), "run", "flow.yaml", "--plugins", "plugins")) {
            run.await("the first copies", () -> artemis.count(copies) > 1_000);
        }
        try (var run = Launched.packed(folder, Map.of(), "run", "flow.yaml", "--plugins", "plugins")) {
            run.await("more copies", () -> artemis.count(copies) > 3_000);
            assertThat(artemis.count(queue)).isPositive();
            artemis.stop();
            artemis.start();
            var copied = new HashSet<String>();
            run.await("a copy of every message", () -> {
                copied.addAll(artemis.texts(copies));
                return copied.size() == count;
            });
            run.await("all being acknowledged", () -> artemis.count(queue) == 0);
        }
    }
}
