package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.message;
import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.stream.IntStream;

/** Parts of Kafka flows. A consumer's group has its topic's name. */
final class Flows {
    private Flows() {}

    static ServiceSpec connection(String servers) {
        return ServiceSpec.of("Kafka", "Kafka3ConnectionService").with("Bootstrap Servers", servers);
    }

    static ProcessorSpec consume(String topic) {
        return ProcessorSpec.of("Consume", "ConsumeKafka")
                .with("Kafka Connection Service", "Kafka")
                .with("Topics", topic)
                .with("Group ID", topic)
                .with("Auto Offset Reset", "earliest")
                .with(ProcessorSpec.YIELD, "20 millis");
    }

    static ProcessorSpec publish(String name, String topic) {
        return ProcessorSpec.of(name, "PublishKafka")
                .with("Kafka Connection Service", "Kafka")
                .with("Topic Name", topic)
                .with(ProcessorSpec.YIELD, "20 millis")
                .terminating("success");
    }

    /** Consume, then Publish, with the publisher's failures at the port "failed". */
    static Group copy(ServiceSpec connection, ProcessorSpec consume, ProcessorSpec publish) {
        return Group.of(
                "Copy",
                connection,
                consume,
                publish,
                Port.output("failed"),
                Connection.of("Consume", publish.id(), "success"),
                Connection.of(publish.id(), "failed", "failure"));
    }

    /** An exactly-once copy by way of a step with the routes success and failure. Failures roll back. */
    static Group through(ServiceSpec connection, String from, ProcessorSpec step, String to) {
        return Group.of(
                        "Copy",
                        connection,
                        consume(from).with("Commit Offsets", "false"),
                        step,
                        publish("Publish", to),
                        Port.failure("failed"),
                        Connection.of("Consume", step.id(), "success"),
                        Connection.of(step.id(), "Publish", "success"),
                        Connection.of(step.id(), "failed", "failure"),
                        Connection.of("Publish", "failed", "failure"))
                .stateless();
    }

    /** Fills a topic with the numbers from 0, spread over its partitions and keyed by partition. */
    static void fill(Cluster cluster, String topic, int partitions, int from, int to) {
        cluster.send(IntStream.range(from, to)
                .mapToObj(n -> message(topic, n % partitions, "key " + n % partitions, String.valueOf(n)))
                .toList());
    }

    /** Checks that the topic has each number from {@link #fill} once, and those of each key in order. */
    static void assertEachOnceInOrder(Cluster cluster, String topic, int count) {
        var messages = cluster.read(topic);
        var byKey = new HashMap<String, List<Integer>>();
        messages.forEach(message -> byKey.computeIfAbsent(text(message.key()), key -> new ArrayList<>())
                .add(Integer.valueOf(text(message.value()))));
        assertThat(messages.size()).as("messages").isEqualTo(count);
        assertThat(byKey.values().stream().flatMap(List::stream).distinct().count())
                .as("different messages")
                .isEqualTo(count);
        byKey.values().forEach(numbers -> assertThat(numbers).isSorted());
    }
}
