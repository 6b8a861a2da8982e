package dev.millrace.broker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Who listens where in a local cluster, and the configuration that follows from it. */
final class Layout {
    static final String CLIENTS = "PLAINTEXT";
    private static final String CONTROLLER = "CONTROLLER";

    private final int nodes;
    private final Map<String, String> protocols = new LinkedHashMap<>();
    private final Map<String, List<String>> addresses = new HashMap<>();

    /**
     * @param firstPort where the first node listens for clients, with the others after it; 0 for any free ports
     * @param moreListeners security protocols by listener name
     */
    Layout(int nodes, int firstPort, Map<String, String> moreListeners) throws IOException {
        this.nodes = nodes;
        protocols.put(CLIENTS, "PLAINTEXT");
        protocols.put(CONTROLLER, "PLAINTEXT");
        protocols.putAll(moreListeners);
        var ports = new Ports();
        for (String listener : protocols.keySet()) {
            boolean given = firstPort != 0 && listener.equals(CLIENTS);
            var all = new ArrayList<String>();
            for (int node = 0; node < nodes; node++) {
                all.add(Ports.HOST + ":" + (given ? ports.take(firstPort + node) : ports.takeAny()));
            }
            addresses.put(listener, all);
        }
    }

    List<String> addresses(String listener) {
        return requireNonNull(addresses.get(listener), () -> "no listener is named " + listener);
    }

    /** @param proxies by the listener that each stands in front of */
    Map<String, String> config(int node, Map<String, KafkaProxy> proxies) {
        var config = new HashMap<String, String>();
        config.put("node.id", String.valueOf(node));
        config.put("process.roles", "broker,controller");
        config.put("controller.listener.names", CONTROLLER);
        config.put("inter.broker.listener.name", CLIENTS);
        config.put(
                "controller.quorum.voters",
                join(
                        IntStream.range(0, nodes).boxed().toList(),
                        id -> id + "@" + addresses(CONTROLLER).get(id)));
        config.put(
                "listeners",
                join(protocols.keySet(), name -> name + "://" + addresses(name).get(node)));
        config.put("advertised.listeners", join(protocols.keySet(), name -> {
            KafkaProxy proxy = proxies.get(name);
            return name + "://" + (proxy == null ? addresses(name).get(node) : proxy.address(node));
        }));
        config.put(
                "listener.security.protocol.map", join(protocols.keySet(), name -> name + ":" + protocols.get(name)));

        String replicas = String.valueOf(replicas());
        String majority = String.valueOf(replicas() / 2 + 1);
        config.put("default.replication.factor", replicas);
        config.put("min.insync.replicas", majority);
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            config.put(topic + ".replication.factor", replicas);
            config.put(topic + ".num.partitions", replicas);
        }
        config.put("transaction.state.log.min.isr", majority);
        config.put("share.coordinator.state.topic.min.isr", majority);

        // Kafka's defaults suit large clusters. These start, fail over and form groups in less time and memory.
        config.put("group.initial.rebalance.delay.ms", "0");
        config.put("broker.heartbeat.interval.ms", "500");
        config.put("broker.session.timeout.ms", "6000");
        config.put("log.cleaner.dedupe.buffer.size", "8388608");
        config.put("socket.send.buffer.bytes", "-1");
        config.put("socket.receive.buffer.bytes", "-1");
        return config;
    }

    int replicas() {
        return Math.min(nodes, 3);
    }

    private static <T> String join(Collection<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(","));
    }
}
