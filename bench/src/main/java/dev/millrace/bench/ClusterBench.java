package dev.millrace.bench;

import static java.util.Objects.requireNonNull;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** Times three nodes and one broker on this machine. */
final class ClusterBench implements AutoCloseable {
    static final String NAME = "cluster";

    private static final int LISTINGS = 30_000;
    private static final int EDITS = 21;
    private static final Duration WARM_UP = Duration.ofSeconds(15);
    private static final Duration FLOOD = Duration.ofSeconds(20);

    private final LocalKafka kafka;
    private final Path folder;
    private final SequencedMap<String, Served> nodes = new LinkedHashMap<>();

    ClusterBench(Path folder) throws IOException {
        this.folder = folder;
        this.kafka = LocalKafka.in(folder.resolve("kafka")).start();
    }

    void run(String millrace, Path flow) throws IOException, InterruptedException {
        Path input = Files.createDirectory(folder.resolve("input"));
        for (int number = 0; number < LISTINGS; number++) Files.writeString(input.resolve("file-" + number), "content");
        List<String> command = List.of("env", "MILLRACE_CLUSTER_SECRET=" + UUID.randomUUID(), millrace);
        for (String name : List.of("a", "b", "c")) {
            List<String> arguments = List.of(
                    "--cluster", kafka.bootstrapServers(), "--node-name", name, flow.toString(), "input=" + input);
            nodes.put(name, new Served(command, arguments, Files.createDirectory(folder.resolve(name))));
        }
        Thread.sleep(WARM_UP);
        System.out.println("| Three nodes | Measured | Goal |\n| --- | --- | --- |");
        row("An edit reaches all nodes (median)", "%,d ms", edits().toMillis(), "1 s");
        row("The share of 30,000 listings furthest from even", "%.1f%% off", unevenness() * 100, "10%");
        row("A balanced connection carries", "%,.0f FlowFiles/s", flood(), "50,000");
        row("A new primary works after kill -9", "%.1f s", failover().toMillis() / 1000.0, "15 s");
    }

    @Override
    public void close() {
        nodes.values().forEach(Served::close);
        kafka.close();
    }

    private Duration edits() throws IOException, InterruptedException {
        var times = new ArrayList<Duration>();
        for (int round = 0; round < EDITS; round++) {
            long revision = revision(any());
            var edit =
                    Map.of("type", "update", "id", "Drain", "set", Map.of("properties", Map.of("round", "" + round)));
            long start = System.nanoTime();
            any().post("/api/flow/edits", Map.of("revision", revision, "edits", List.of(edit)));
            for (Served node : nodes.values()) node.await(() -> revision(node) > revision);
            times.add(Duration.ofNanos(System.nanoTime() - start));
        }
        return Bench.median(times);
    }

    private double unevenness() throws IOException, InterruptedException {
        tell("List", "enable", "start");
        any().await(() -> shares("Fetch").stream().mapToLong(share -> share).sum() >= LISTINGS);
        tell("List", "stop");
        double even = (double) LISTINGS / nodes.size();
        return shares("Fetch").stream()
                .mapToDouble(share -> Math.abs(share - even) / even)
                .max()
                .orElseThrow();
    }

    private double flood() throws IOException, InterruptedException {
        tell("Flood", "enable", "start");
        Thread.sleep(WARM_UP);
        long before = shares("Drain").stream().mapToLong(share -> share).sum();
        long start = System.nanoTime();
        Thread.sleep(FLOOD);
        double rate =
                (shares("Drain").stream().mapToLong(share -> share).sum() - before) * 1e9 / (System.nanoTime() - start);
        tell("Flood", "stop");
        any().await(() -> any().get("/api/statistics")
                .get("queues")
                .valueStream()
                .allMatch(queue -> queue.get("count").asLong() == 0));
        return rate;
    }

    private Duration failover() throws IOException, InterruptedException {
        JsonNode primary = any().get("/api/cluster")
                .get("nodes")
                .valueStream()
                .filter(node -> node.get("primary").asBoolean())
                .findAny()
                .orElseThrow();
        Served dying = requireNonNull(nodes.remove(primary.get("name").asString()));
        List<Long> before = figures("Tick", "out");
        long start = System.nanoTime();
        dying.kill();
        any().await(() -> !figures("Tick", "out").equals(before));
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private List<Long> shares(String step) throws IOException, InterruptedException {
        return figures(step, "in");
    }

    /** Each node is asked for its own, so that the asking waits for no other. */
    private List<Long> figures(String step, String name) throws IOException, InterruptedException {
        var all = new ArrayList<Long>();
        for (var node : nodes.entrySet())
            all.add(node.getValue()
                    .get("/api/statistics?node=" + node.getKey())
                    .get("steps")
                    .get(step)
                    .get(name)
                    .asLong());
        return all;
    }

    private void tell(String step, String... verbs) throws IOException, InterruptedException {
        for (String verb : verbs) any().post("/api/flow/" + verb, Map.of("ids", List.of(step)));
    }

    private Served any() {
        return nodes.firstEntry().getValue();
    }

    private static long revision(Served node) throws IOException, InterruptedException {
        return node.get("/api/flow").get("revision").asLong();
    }

    private static void row(String what, String format, Object measured, String goal) {
        System.out.println("| " + what + " | " + String.format(Locale.ROOT, format, measured) + " | " + goal + " |");
    }
}
