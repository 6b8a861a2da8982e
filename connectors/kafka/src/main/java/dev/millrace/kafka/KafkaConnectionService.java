package dev.millrace.kafka;

import dev.millrace.api.Service;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Says where a Kafka cluster is and how to talk to it. Any thread may use it. */
public interface KafkaConnectionService extends Service {
    /** The bootstrap servers, each as {@code host:port}. */
    List<String> servers();

    /** The cluster's address for provenance, such as {@code kafka://broker:9092}. */
    String uri();

    /** A new map of the consumer properties that do not depend on the step. */
    Map<String, Object> consumerConfig();

    /** A new map of the producer properties that do not depend on the step. */
    Map<String, Object> producerConfig();

    /** Finds the classes that client properties name. */
    ClassLoader libraries();

    /** How long a publisher waits without any acknowledgement before it takes the cluster to be away. */
    Duration acknowledgementWait();
}
