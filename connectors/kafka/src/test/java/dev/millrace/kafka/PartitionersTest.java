package dev.millrace.kafka;

import static dev.millrace.kafka.Cluster.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.FlowFile;
import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.testkit.TestFlow;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
@ExtendWith(Cluster.Shared.class)
@Timeout(180)
class PartitionersTest {
    private final Cluster cluster;
    private final String to;

    PartitionersTest(Cluster cluster) {
        this.cluster = cluster;
        this.to = cluster.newTopic(10);
    }

    private TestFlow start(ProcessorSpec publish, String csv) {
        Group group = Group.of(
                "Publish",
                Flows.connection(cluster.servers()),
                ServiceSpec.of("Reader", "CSVReader"),
                ServiceSpec.of("Writer", "JsonRecordSetWriter"),
                Port.input("in"),
                publish.with("Record Reader", "Reader")
                        .with("Record Writer", "Writer")
                        .with("Message Key Field", "sensor")
                        .terminating("success", "failure"),
                Connection.of("in", "Publish"));
        return TestFlow.of(group).start().feed("in", FlowFile.create(Bytes.of(Cluster.bytes(csv)), 0));
    }

    private Map<String, Set<Integer>> partitionsByKey(ProcessorSpec publish, String csv) {
        try (TestFlow flow = start(publish, csv)) {
            assertThat(flow.finish().bulletins()).isEmpty();
        }
        var partitions = new TreeMap<String, Set<Integer>>();
        cluster.read(to)
                .forEach(message -> partitions
                        .computeIfAbsent(text(message.key()), key -> new TreeSet<>())
                        .add(message.partition()));
        return partitions;
    }

    @Test
    void aRecordPathHashesAsNifiDoes() {
        ProcessorSpec publish = Flows.publish("Publish", to).with("Partitioner Class", "RecordPath Partitioner");
        assertThat(partitionsByKey(publish.with("Partition", "/*"), "sensor,n\na,12\nb,1\n"))
                .isEqualTo(Map.of("a", Set.of(("a".hashCode() + 12) % 10), "b", Set.of(("b".hashCode() + 1) % 10)));
    }

    @Test
    void reservedKeysAndTheOthersNeverMeetAndEachKeyKeepsItsPartition() {
        String rows = IntStream.range(0, 400)
                .mapToObj(n -> (n % 2 == 0 ? "TSS-" : "SSP-") + n % 200)
                .collect(Collectors.joining("\n", "sensor\n", "\n"));
        var byKey = partitionsByKey(Flows.publish("Publish", to).with("Reserved Partitions", "0-2: TSS-.*"), rows);
        var byKind = new TreeMap<String, Set<Integer>>();
        byKey.forEach((key, partitions) -> byKind.computeIfAbsent(key.substring(0, 3), kind -> new TreeSet<>())
                .addAll(partitions));

        assertThat(byKey.values()).hasSize(200).allMatch(partitions -> partitions.size() == 1);
        assertThat(byKind).isEqualTo(Map.of("TSS", Set.of(0, 1, 2), "SSP", Set.of(3, 4, 5, 6, 7, 8, 9)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            8-10: a | has 10 partitions, so none is number 10
            0-9: a  | leaves none for other keys
            """)
    void dataWaitsForATopicThatFitsTheRules(String rule, String complaint) {
        try (TestFlow flow = start(Flows.publish("Publish", to).with("Reserved Partitions", rule), "sensor\na\n")) {
            flow.await("it complains", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().getFirst()).contains(complaint, "The data waits in its queue.");
        }
        assertThat(cluster.values(to)).isEmpty();
    }
}
