package dev.millrace.jms;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.Step;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.ProcessorAssert;
import jakarta.jms.JMSConsumer;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import jakarta.jms.JMSProducer;
import jakarta.jms.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** A persistent broker in this process, on loopback. It makes any queue on first use, but those named fixed.*. */
final class Artemis implements AutoCloseable {
    static final String FACTORY = ActiveMQConnectionFactory.class.getName();

    final String url = "tcp://127.0.0.1:" + FreePorts.next();
    private final Configuration configuration;
    private EmbeddedActiveMQ server;
    private JMSContext client;

    Artemis(Path folder, String... moreAcceptors) throws Exception {
        var fixed = new AddressSettings().setAutoCreateQueues(false).setAutoCreateAddresses(false);
        configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setMaxDiskUsage(-1)
                .addAddressSetting(
                        "#", new AddressSettings().setAutoDeleteQueues(false).setAutoDeleteAddresses(false))
                .addAddressSetting("fixed.#", fixed)
                // The client tries this older form of a name that it does not find.
                .addAddressSetting("jms.queue.fixed.#", fixed)
                .addAcceptorConfiguration("plain", url);
        for (String acceptor : moreAcceptors)
            configuration.addAcceptorConfiguration(UUID.randomUUID().toString(), acceptor);
        configuration.setBrokerInstance(folder.toFile());
        start();
    }

    void start() throws Exception {
        server = new EmbeddedActiveMQ().setConfiguration(configuration).start();
        client = new ActiveMQConnectionFactory(url).createContext(JMSContext.SESSION_TRANSACTED);
    }

    JMSContext client() {
        return client;
    }

    ProcessorAssert step(Class<? extends Step> type, String destination) {
        return ProcessorAssert.assertThatProcessor(type)
                .withService(
                        "Connection Factory Service", JMSConnectionFactoryProvider.class, "cf", FACTORY, "broker", url)
                .with("Destination Name", destination);
    }

    ProcessorSpec spec(String name, String type, String destination) {
        return ProcessorSpec.of(name, type)
                .with("cf", FACTORY)
                .with("broker", url)
                .with("Destination Name", destination);
    }

    void send(String queue, Message... messages) {
        for (Message message : messages) client.createProducer().send(client.createQueue(queue), message);
        client.commit();
    }

    void send(String queue, List<String> texts) {
        JMSProducer producer = client.createProducer();
        var destination = client.createQueue(queue);
        for (String text : texts) producer.send(destination, text);
        client.commit();
    }

    /** Messages that wait, or have been received and not acknowledged. */
    long count(String queue) {
        var found = server.getActiveMQServer().locateQueue(SimpleString.of(queue));
        return found == null ? 0 : found.getMessageCount();
    }

    int purge(String queue) throws Exception {
        return server.getActiveMQServer().locateQueue(SimpleString.of(queue)).deleteAllReferences();
    }

    List<Message> drain(String queue) {
        var messages = new ArrayList<Message>();
        long count = count(queue);
        try (JMSConsumer consumer = client.createConsumer(client.createQueue(queue))) {
            while (messages.size() < count) messages.add(requireNonNull(consumer.receive(30_000)));
        }
        client.commit();
        return messages;
    }

    List<String> texts(String queue) throws JMSException {
        var texts = new ArrayList<String>();
        for (Message message : drain(queue)) texts.add(message.getBody(String.class));
        return texts;
    }

    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    void stop() throws Exception {
        client.close();
        server.stop();
    }

    @Override
    public void close() throws Exception {
        stop();
    }
}
