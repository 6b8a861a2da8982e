package dev.millrace.broker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class LocalKafkaTest {
    @TempDir
    Path folder;

    @Test
    void namesAPortThatIsTaken() throws IOException {
        try (var other = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            int port = other.getLocalPort();
            assertThatThrownBy(() -> LocalKafka.in(folder).port(port).start())
                    .hasMessage("Port " + port + " of 127.0.0.1 is in use. Choose another for Kafka.");
        }
    }

    @Test
    void pointsToTheLogOfABrokerThatCannotStart() {
        Path log = folder.resolve("node-0/broker.log");
        assertThatThrownBy(() ->
                        LocalKafka.in(folder).setting("num.partitions", "many").start())
                .hasMessage("A Kafka broker ended with status 1. See " + log + ".");
        assertThat(log).content().contains("num.partitions");
    }

    @Test
    @Tag("slow")
    void keepsItsDataFromOneStartToTheNext() throws Exception {
        for (int start = 1; start <= 2; start++) {
            try (var kafka = LocalKafka.in(folder).start()) {
                kafka.createTopic("notes", 1);
                assertThat(append(kafka)).isEqualTo(start);
            }
        }
    }

    @Test
    @Tag("slow")
    void threeNodesOutliveTheLossOfOne() throws Exception {
        try (var kafka = LocalKafka.in(folder).nodes(3).start()) {
            kafka.createTopic("notes", 1);
            assertThat(append(kafka)).isEqualTo(1);
            kafka.kill(0);
            assertThat(append(kafka)).isEqualTo(2);
            kafka.restart(0);
            kafka.stop(1);
            assertThat(append(kafka)).isEqualTo(3);
        }
    }

    @Test
    @Tag("slow")
    void brokersDieWithTheirParent() throws Exception {
        String java = ProcessHandle.current().info().command().orElseThrow();
        Process parent = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Parent.class.getName(), folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(parent.inputReader(UTF_8).readLine()).startsWith("127.0.0.1:");
        ProcessHandle broker = parent.children().findFirst().orElseThrow();
        parent.destroyForcibly();
        assertThat(broker.onExit()).succeedsWithin(Duration.ofSeconds(30));
    }

    static final class Parent {
        public static void main(String[] args) throws Exception {
            System.out.println(LocalKafka.in(Path.of(args[0])).start().bootstrapServers());
            Thread.currentThread().join();
        }
    }

    /** Adds a message, and gives the number that the topic then has. */
    private static long append(LocalKafka kafka) throws Exception {
        Map<String, Object> config = Map.of("bootstrap.servers", kafka.bootstrapServers());
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
                Admin admin = kafka.admin()) {
            producer.send(new ProducerRecord<>("notes", "a note")).get();
            var partition = new TopicPartition("notes", 0);
            return admin.listOffsets(Map.of(partition, OffsetSpec.latest()))
                    .partitionResult(partition)
                    .get()
                    .offset();
        }
    }
}
