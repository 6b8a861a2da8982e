package dev.millrace.cli;

import dev.millrace.broker.KafkaProxy;
import dev.millrace.broker.LocalKafka;
import dev.millrace.rig.Launched;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.RetriableException;

/** One consumer group of Millrace processes under load, with the means to see how it stands. */
final class Drill implements AutoCloseable {
    interface Fault {
        void inflict() throws Exception;
    }

    /** Only a failing test waits this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    final Postings postings;
    private final LocalKafka kafka;
    private final Admin admin;
    private final Path folder;
    private final String name;
    private final List<String> arguments;
    private final List<Launched> launched = new ArrayList<>();

    Drill(LocalKafka kafka, Path folder, String database, String protocol, boolean transactions) throws Exception {
        this.kafka = kafka;
        this.folder = folder;
        this.name = protocol + (transactions ? "" : "-unsafe");
        for (String topic : List.of("-in", "-out", "-dead")) kafka.createTopic(name + topic, Postings.PARTITIONS);
        String flow = Files.readString(Path.of("src/test/resources/faults/flow.yaml"))
                .replace("Topic: dead", "Topic: " + name + "-dead");
        // The newer protocol takes this from the broker.
        if (protocol.equals("consumer")) flow = flow.replace("session.timeout.ms: 3000", "");
        arguments = List.of(
                "run",
                Files.writeString(folder.resolve("flow.yaml"), flow).toString(),
                "name=" + name,
                "protocol=" + protocol,
                "transactions=" + transactions,
                "db.url=" + database);
        admin = kafka.admin();
        postings = new Postings(kafka.bootstrapServers(), name);
    }

    /** Starts Millrace in a machine's folder, which holds its id, and so that of its transactions. */
    Launched start(String machine, KafkaProxy network) throws IOException {
        String[] all = Stream.concat(arguments.stream(), Stream.of("brokers=" + network.bootstrapServers()))
                .toArray(String[]::new);
        launched.add(Launched.start(Files.createDirectories(folder.resolve(machine)), List.of("-Xmx128m"), all));
        return launched.getLast();
    }

    /** A question that the brokers cannot answer just now counts as a no. */
    void await(String what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() < deadline; Thread.sleep(50)) {
            try {
                if (condition.call()) return;
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof RetriableException || e.getCause() instanceof GroupIdNotFoundException))
                    throw e;
            }
        }
        throw new AssertionError("Never saw " + what + ". " + outputs());
    }

    /** Waits until something posted after this moment has come out for every account, and checks all up to it. */
    Ledger.Findings audit() throws Exception {
        int each = postings.posted() + 2;
        await("every account move on", () -> postings.hasArrived(each));
        return postings.findings(each);
    }

    /** Waits until the group has so many members, each with a share of the partitions. */
    void awaitMembers(int count) throws Exception {
        await(count + " members with partitions", () -> {
            ConsumerGroupDescription group = group();
            return group.groupState() == GroupState.STABLE
                    && group.members().size() == count
                    && group.members().stream()
                            .noneMatch(member ->
                                    member.assignment().topicPartitions().isEmpty());
        });
    }

    /** Does something, and waits for the process to say these words after it. */
    void awaitSaying(Launched process, String words, Fault cause) throws Exception {
        int before = process.output().length();
        cause.inflict();
        await("\"" + words + "\"", () -> process.output().indexOf(words, before) >= 0);
    }

    ConsumerGroupDescription group() throws Exception {
        return admin.describeConsumerGroups(List.of(name)).all().get().get(name);
    }

    /** How the brokers see the transactions of a machine. */
    TransactionDescription transaction(String machine) throws Exception {
        var node = new Properties();
        node.load(new StringReader(Files.readString(folder.resolve(machine).resolve(".millrace/node.properties"))));
        String id = admin.listTransactions().all().get().stream()
                .map(TransactionListing::transactionalId)
                .filter(each -> each.contains(node.getProperty("node")))
                .findAny()
                .orElseThrow();
        return admin.describeTransactions(List.of(id)).description(id).get();
    }

    /** The broker that leads the first partition of NAME-in or NAME-out. */
    int leader(String suffix) throws Exception {
        return partitions(List.of(name + suffix)).getFirst().leader().id();
    }

    /** Whether another broker can be spared. */
    boolean isFullyReplicated() throws Exception {
        var topics = List.of(name + "-in", name + "-out", name + "-dead", "__consumer_offsets", "__transaction_state");
        return partitions(topics).stream().allMatch(partition -> partition.isr().size() == kafka.replicas());
    }

    String outputs() throws IOException {
        var all = new StringBuilder("The processes said:");
        for (Launched process : launched) all.append("\n---\n").append(process.output());
        return all.toString();
    }

    @Override
    public void close() {
        launched.forEach(Launched::close);
        postings.close();
        admin.close(Duration.ZERO);
    }

    private List<TopicPartitionInfo> partitions(List<String> topics) throws Exception {
        return admin.describeTopics(topics).allTopicNames().get().values().stream()
                .flatMap(topic -> topic.partitions().stream())
                .toList();
    }
}
