package dev.millrace.kafka;

import java.util.Map;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients. Settings with which none can be made throw {@link InvalidConfigurationException}. */
final class Clients {
    private Clients() {}

    static KafkaConsumer<byte[], byte[]> consumer(KafkaConnectionService cluster, Map<String, Object> config) {
        return make(
                cluster, () -> new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer()));
    }

    static KafkaProducer<byte[], byte[]> producer(KafkaConnectionService cluster, Map<String, Object> config) {
        return make(cluster, () -> new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer()));
    }

    static Admin admin(KafkaConnectionService cluster, Map<String, Object> config) {
        return make(cluster, () -> Admin.create(config));
    }

    /** A client finds classes through the context class loader, which the threads that it starts inherit. */
    private static <T> T make(KafkaConnectionService cluster, Supplier<T> client) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(cluster.libraries());
        try {
            return client.get();
        } catch (KafkaException e) {
            // Of all that a constructor does, only signing in and looking up names depend on a server.
            boolean mayPass =
                    Failures.isCausedBy(e, LoginException.class) || Failures.says(e, "No resolvable bootstrap");
            throw mayPass ? e : new InvalidConfigurationException(e.getMessage(), e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
