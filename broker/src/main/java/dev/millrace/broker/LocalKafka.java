package dev.millrace.broker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * A real Kafka cluster on loopback. Each node is a child process that is both broker and controller, and that ends when
 * this process does. Nodes are numbered from 0, which are also their ids in Kafka. Use it from one thread.
 */
public final class LocalKafka implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(2);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(25);

    private final Path folder;
    private final Layout layout;
    private final List<BrokerProcess> nodes = new ArrayList<>();
    private final Map<String, KafkaProxy> proxies = new HashMap<>();

    /** Describes a cluster that keeps its data and logs in the folder, and goes on with what it finds there. */
    public static Builder in(Path folder) {
        return new Builder(folder);
    }

    /** A cluster that has not started yet: by default one node on a free port. */
    public static final class Builder {
        private final Path folder;
        private final Map<String, String> listeners = new LinkedHashMap<>();
        private final Map<String, String> settings = new HashMap<>();
        private final List<String> proxied = new ArrayList<>();
        private int nodes = 1;
        private int port;

        private Builder(Path folder) {
            this.folder = folder;
        }

        /** With three, topics have three replicas and the cluster outlives the loss of one node. */
        public Builder nodes(int count) {
            if (count < 1)
                throw new IllegalArgumentException("A Kafka cluster needs at least one node, not " + count + ".");
            nodes = count;
            return this;
        }

        /** The first node's port. The others take the ports after it. */
        public Builder port(int first) {
            port = first;
            return this;
        }

        /** Adds a listener on free ports, with a protocol such as {@code SASL_PLAINTEXT}. */
        public Builder listener(String name, String securityProtocol) {
            listeners.put(name, securityProtocol);
            return this;
        }

        /** Adds a listener, named in capitals, that clients reach through a {@link KafkaProxy} of its own. */
        public Builder proxy(String name) {
            proxied.add(name);
            return listener(name, "PLAINTEXT");
        }

        /** Sets one of Kafka's broker properties on every node. */
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /** Returns once every node serves clients. */
        public LocalKafka start() throws IOException {
            var kafka = new LocalKafka(this);
            try {
                for (BrokerProcess node : kafka.nodes) node.start();
                kafka.awaitStartedNodes();
                return kafka;
            } catch (IOException | RuntimeException e) {
                kafka.close();
                throw e;
            }
        }
    }

    private LocalKafka(Builder plan) throws IOException {
        folder = plan.folder;
        layout = new Layout(plan.nodes, plan.port, plan.listeners);
        Path idFile = Files.createDirectories(folder).resolve("cluster-id");
        if (!Files.exists(idFile)) Files.writeString(idFile, Uuid.randomUuid().toString());
        refuseResizing(plan.nodes);
        for (String listener : plan.proxied) proxies.put(listener, new KafkaProxy(layout.addresses(listener)));
        for (int node = 0; node < plan.nodes; node++) {
            Map<String, String> config = layout.config(node, proxies);
            config.putAll(plan.settings);
            nodes.add(new BrokerProcess(folder.resolve("node-" + node), Files.readString(idFile), config));
        }
    }

    /** The nodes' votes and replicas are in their folders, so a cluster with more or fewer would not come up. */
    private void refuseResizing(int wanted) throws IOException {
        int found = 0;
        while (Files.isDirectory(folder.resolve("node-" + found))) found++;
        if (found == 0 || found == wanted) return;
        throw new IOException(folder + " holds a cluster of " + found + (found == 1 ? " broker" : " brokers") + ", not "
                + wanted + ". Ask for " + found + ", or use another folder.");
    }

    /** How many replicas the cluster's own topics have. */
    public short replicas() {
        return (short) layout.replicas();
    }

    public String bootstrapServers() {
        return bootstrapServers(Layout.CLIENTS);
    }

    public String bootstrapServers(String listener) {
        return String.join(",", layout.addresses(listener));
    }

    public KafkaProxy proxy(String name) {
        return requireNonNull(proxies.get(name), () -> "no proxy is named " + name);
    }

    /** A new admin client, for the caller to close. */
    public Admin admin() {
        return admin(bootstrapServers());
    }

    /** Makes a topic with as many replicas as the cluster's own topics have. */
    public void createTopic(String name, int partitions) throws IOException {
        createTopic(new NewTopic(name, partitions, replicas()));
    }

    /** Makes a topic unless it exists. Returns how many partitions it has, once those have leaders. */
    public int createTopic(NewTopic topic) throws IOException {
        try (Admin admin = admin()) {
            try {
                await(admin.createTopics(List.of(topic)).all());
            } catch (IOException e) {
                if (!(e.getCause() instanceof TopicExistsException)) throw e;
            }
            Instant deadline = Instant.now().plus(START_LIMIT);
            int count;
            while ((count = partitionCount(admin, topic.name())) == 0) pauseUntil(deadline);
            var partitions = IntStream.range(0, count)
                    .boxed()
                    .collect(Collectors.toMap(n -> new TopicPartition(topic.name(), n), n -> OffsetSpec.latest()));
            await(admin.listOffsets(partitions).all());
            return count;
        }
    }

    /** Zero while the broker that answers has not heard of the topic, which it does after the controller. */
    private static int partitionCount(Admin admin, String topic) throws IOException {
        try {
            var described = await(admin.describeTopics(List.of(topic)).allTopicNames());
            return requireNonNull(described.get(topic)).partitions().size();
        } catch (IOException e) {
            if (e.getCause() instanceof UnknownTopicOrPartitionException) return 0;
            throw e;
        }
    }

    /** A sentence for each node that has ended without being asked to. */
    public List<String> deaths() {
        return nodes.stream().flatMap(node -> node.death().stream()).toList();
    }

    /** Ends a node as {@code kill -9} does. */
    public void kill(int node) {
        nodes.get(node).kill();
    }

    /** Shuts a node down cleanly. */
    public void stop(int node) {
        nodes.get(node).stop();
    }

    /** Starts a killed or stopped node again, with its data and ports. Returns once it serves clients. */
    public void restart(int node) throws IOException {
        nodes.get(node).start();
        awaitStartedNodes();
    }

    /** Kills the nodes. What they had acknowledged is with the operating system, and the next start recovers it. */
    @Override
    public void close() {
        nodes.forEach(BrokerProcess::kill);
        proxies.values().forEach(KafkaProxy::close);
    }

    private void awaitStartedNodes() throws IOException {
        var started = IntStream.range(0, nodes.size())
                .filter(node -> nodes.get(node).isStarted())
                .boxed()
                .toList();
        Instant deadline = Instant.now().plus(START_LIMIT);
        for (int node : started) {
            String address = layout.addresses(Layout.CLIENTS).get(node);
            while (!accepts(address)) pauseUntil(deadline);
            try (Admin admin = admin(address)) {
                while (await(admin.describeCluster().nodes()).size() < started.size()) pauseUntil(deadline);
            }
        }
    }

    private void pauseUntil(Instant deadline) throws IOException {
        List<String> deaths = deaths();
        if (!deaths.isEmpty()) throw new IOException(deaths.getFirst());
        if (Instant.now().isAfter(deadline)) {
            throw new IOException(
                    "Kafka was not ready after " + START_LIMIT.toSeconds() + " s. See the logs in " + folder + ".");
        }
        LockSupport.parkNanos(RETRY_PAUSE.toNanos());
    }

    private static boolean accepts(String address) throws IOException {
        try (var socket = new Socket(Ports.ADDRESS, URI.create("//" + address).getPort())) {
            return socket.isConnected();
        } catch (ConnectException notYet) {
            return false;
        }
    }

    private static Admin admin(String servers) {
        return Admin.create(Map.of("bootstrap.servers", servers, "retry.backoff.ms", RETRY_PAUSE.toMillis()));
    }

    private static <T> T await(KafkaFuture<T> answer) throws IOException {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw new IOException("Kafka refused a request: " + e.getMessage(), e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for Kafka.");
        }
    }
}
