package dev.millrace.broker.registry;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;

/** A registry of Avro schemas with Confluent's REST API, for development: on loopback, and stored in a local cluster. */
public final class LocalRegistry implements AutoCloseable {
    public static final String TOPIC = "_millrace_schemas";

    private final TopicLog log;
    private final HttpFront front;

    /**
     * Returns once it serves all that the topic holds.
     *
     * @param port 0 for any that is free
     * @throws java.net.BindException if the port is in use
     */
    public LocalRegistry(LocalKafka kafka, int port) throws IOException {
        kafka.createTopic(new NewTopic(TOPIC, 1, kafka.replicas())
                .configs(Map.of("retention.ms", "-1", "max.message.bytes", String.valueOf(TopicLog.MAX_ENTRY_BYTES))));
        log = new TopicLog(kafka.bootstrapServers(), TOPIC);
        try {
            front = new HttpFront(new Api(log), port);
        } catch (IOException | RuntimeException e) {
            log.close();
            throw e;
        }
    }

    public String url() {
        return front.url();
    }

    @Override
    public void close() {
        front.close();
        log.close();
    }
}
