package dev.millrace.bench;

import dev.millrace.api.Bytes;
import dev.millrace.api.setting.Secret;
import dev.millrace.broker.KafkaProxy;
import dev.millrace.broker.LocalKafka;
import dev.millrace.cluster.ClusterOptions;
import dev.millrace.cluster.KafkaCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Counts what passes between Kafka and members that have no engine: while idle, and while one of them is watched. */
final class ControlTraffic {
    static final String NAME = "cluster-traffic";

    private static final List<Integer> SIZES = List.of(10, 50);
    private static final int STEPS = 100;
    private static final int SECONDS = 15;
    private static final Duration SETTLING = Duration.ofSeconds(8);

    private ControlTraffic() {}

    static void run(Path folder) throws IOException, InterruptedException {
        var members = new ArrayList<KafkaCluster>();
        try (LocalKafka kafka = LocalKafka.in(folder).proxy("COUNTED").start()) {
            KafkaProxy network = kafka.proxy("COUNTED");
            var options = new ClusterOptions(
                    network.bootstrapServers(),
                    "traffic",
                    new Secret(UUID.randomUUID().toString()),
                    Map.of());
            System.out.println("| Members | State | Requests/s | KB/s, both ways |\n| --- | --- | --- | --- |");
            try {
                for (int size : SIZES) {
                    while (members.size() < size) members.add(join(options, members.size()));
                    KafkaCluster watcher = members.getFirst();
                    while (watcher.members().size() < size) Thread.sleep(500);
                    Thread.sleep(SETTLING);
                    measure(size, "Idle", network, () -> {});
                    watch(watcher);
                    measure(size, "Watched", network, () -> watch(watcher));
                }
            } finally {
                members.stream()
                        .map(member -> CompletableFuture.runAsync(member::close, Thread::startVirtualThread))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
        }
    }

    private static KafkaCluster join(ClusterOptions options, int number) {
        var member = new KafkaCluster(options, System.err::println);
        Bytes figures = figures(new Random(number));
        member.calls().handle("statistics", question -> figures);
        member.connect().join();
        member.join(UUID.randomUUID().toString(), term -> {});
        return member;
    }

    /** What a node does each second for its canvases. */
    private static void watch(KafkaCluster watcher) {
        int others = watcher.members().size() - 1;
        int answers = watcher.calls()
                .ask(null, "statistics", Bytes.EMPTY, heard -> heard.size() == others, Duration.ofSeconds(30))
                .size();
        if (answers < others)
            throw new IllegalStateException("Only " + answers + " of " + others + " members answered.");
    }

    private static void measure(int size, String state, KafkaProxy network, Runnable eachSecond) {
        KafkaProxy.Traffic before = network.traffic();
        long start = System.nanoTime();
        for (int second = 1; second <= SECONDS; second++) {
            eachSecond.run();
            LockSupport.parkNanos(start + TimeUnit.SECONDS.toNanos(second) - System.nanoTime());
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        KafkaProxy.Traffic after = network.traffic();
        System.out.printf(
                Locale.ROOT,
                "| %d | %s | %,.0f | %,.1f |%n",
                size,
                state,
                (after.requests() - before.requests()) / seconds,
                (after.bytes() - before.bytes()) / seconds / 1024);
    }

    /** As many figures as the statistics of a flow whose steps and queues are all busy. */
    private static Bytes figures(Random random) {
        var steps = new LinkedHashMap<String, Map<String, Integer>>();
        for (int step = 0; step < STEPS; step++) {
            steps.put(
                    "Step " + step,
                    Stream.of(
                                    "in",
                                    "out",
                                    "bytesIn",
                                    "bytesOut",
                                    "busyMillis",
                                    "inRate",
                                    "outRate",
                                    "bytesOutRate",
                                    "load",
                                    "sent",
                                    "count",
                                    "bytes",
                                    "passed",
                                    "rate")
                            .collect(Collectors.toMap(name -> name, name -> random.nextInt(1_000_000))));
        }
        return Bytes.of(JsonMapper.shared().writeValueAsBytes(steps));
    }
}
