package dev.millrace.kafka.nifi1;

/** How NiFi 1 names its Kafka processors. A suffix for the version of Kafka's client follows. */
final class Names {
    static final String BUNDLE = "nifi-kafka-2-6-nar";
    static final String CONSUME = "org.apache.nifi.processors.kafka.pubsub.ConsumeKafka";
    static final String PUBLISH = "org.apache.nifi.processors.kafka.pubsub.PublishKafka";

    private Names() {}
}
