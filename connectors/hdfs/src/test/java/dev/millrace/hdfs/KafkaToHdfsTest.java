package dev.millrace.hdfs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.FileTrials;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Runs the example, with kills. */
class KafkaToHdfsTest extends WithCluster {
    private static final Path FLOW =
            Path.of("../../examples/kafka-to-hdfs/flow.yaml").toAbsolutePath();
    private static final TopicPartition ORDERS = new TopicPartition("orders", 0);
    private static final int FILE_RECORDS = 2000;

    /** The last hundred are too few for a file, so they stay in their bin until it is old. */
    private static final int ALL = 20 * FILE_RECORDS + 100;

    @Test
    void offsetsFollowClosedFilesAndNoOrderIsLost() throws Exception {
        try (LocalKafka kafka = LocalKafka.in(folder.resolve("kafka"))
                        .setting("group.consumer.min.session.timeout.ms", "3000")
                        .setting("group.consumer.session.timeout.ms", "3000")
                        .setting("group.consumer.min.heartbeat.interval.ms", "500")
                        .setting("group.consumer.heartbeat.interval.ms", "500")
                        .start();
                Admin admin = kafka.admin()) {
            kafka.createTopic(ORDERS.topic(), 1);
            publish(kafka, 0, FILE_RECORDS);
            try (Launched first = launch(kafka, "10 min")) {
                first.await("the first offset", () -> committed(admin) == FILE_RECORDS);
                publish(kafka, FILE_RECORDS, ALL);
                first.await("a later file", () -> stored().size() > 2);
            }
            long committed = committed(admin);
            assertThat(committed).isLessThan(ALL);
            assertThat(rowsInHdfs("at the kill").containsAll(rows(committed))).isTrue();

            try (Launched second = launch(kafka, "1 sec")) {
                second.await("the last offset", () -> committed(admin) == ALL);
            }
            assertThat(stored()).allMatch(path -> path.endsWith(".parquet"));
            assertThat(rowsInHdfs("at the end").equals(rows(ALL))).isTrue();
        }
    }

    private Launched launch(LocalKafka kafka, String age) throws IOException {
        return Launched.packed(
                folder,
                Map.of(),
                "run",
                FLOW.toString(),
                "brokers=" + kafka.bootstrapServers(),
                "hadoop.files=" + hdfs.siteFile,
                "folder=" + hdfs.root,
                "file.records=" + FILE_RECORDS,
                "file.age=" + age);
    }

    private static void publish(LocalKafka kafka, int from, int to) {
        Map<String, Object> settings = Map.of("bootstrap.servers", kafka.bootstrapServers());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            for (int id = from; id < to; id++) {
                String order = "{\"id\": %d, \"customer\": \"Ann\", \"amount\": 12.50}".formatted(id);
                Future<?> unused = producer.send(new ProducerRecord<>(ORDERS.topic(), order));
            }
        }
    }

    private static long committed(Admin admin) throws Exception {
        Thread.sleep(50);
        OffsetAndMetadata offset = admin.listConsumerGroupOffsets("orders-to-hdfs")
                .partitionsToOffsetAndMetadata()
                .get()
                .get(ORDERS);
        return offset == null ? 0 : offset.offset();
    }

    private List<String> stored() throws IOException {
        var paths = new ArrayList<String>();
        for (String day : hdfs.names("")) hdfs.names(day).forEach(name -> paths.add(day + "/" + name));
        return paths;
    }

    private static Set<String> rows(long count) {
        return IntStream.range(0, (int) count).mapToObj(id -> id + ",Ann,12.50").collect(Collectors.toSet());
    }

    /** Reads the Parquet files back through another flow. */
    private Set<String> rowsInHdfs(String name) throws Exception {
        Path reading = Files.createDirectory(folder.resolve(name));
        return new HashSet<>(new FileTrials(hdfs, reading, hdfs.flow("""
                chain: [List, Fetch, Convert, Write]
                steps:
                  List: {ListHDFS: {CLUSTER, Directory: ROOT}}
                  Fetch: {FetchHDFS: {CLUSTER}, terminate: [failure, comms.failure]}
                  Convert:
                    ConvertRecord: {Record Reader: {ParquetReader: }, Record Writer: {CSVRecordSetWriter: {Include Header Line: false}}}
                    terminate: [failure]
                  Write: {PutFile: {Directory: lines}, terminate: [success, failure]}
                """)).lines());
    }
}
