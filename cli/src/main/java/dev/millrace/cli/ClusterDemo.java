package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.setting.Secret;
import dev.millrace.broker.LocalKafka;
import dev.millrace.cluster.ClusterOptions;
import dev.millrace.engine.EngineOptions;
import dev.millrace.engine.Status;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.server.Network;
import dev.millrace.server.Server;
import dev.millrace.server.ServerOptions;
import dev.millrace.server.cluster.NodeOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Several servers in this process, which share out the files that one of them lists. */
final class ClusterDemo implements AutoCloseable {
    private static final Duration REFRESH = Duration.ofMillis(200);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);
    private static final int STEADY_FILES = 4;
    private static final int HURRIED_FILES = 500;

    private final Terminal terminal;
    private final Path folder;
    private final Path input;
    private final Path output;
    private final SequencedMap<String, Server> nodes = new LinkedHashMap<>();
    private int made;

    ClusterDemo(Terminal terminal, Path folder) throws IOException {
        this.terminal = terminal;
        this.folder = folder;
        this.input = Files.createDirectory(folder.resolve("in"));
        this.output = Files.createDirectory(folder.resolve("out"));
    }

    /** @param network the first node's */
    void start(int count, LocalKafka kafka, Catalog catalog, Network network) throws IOException {
        Path flow = folder.resolve("flow.yaml");
        try (InputStream yaml = requireNonNull(ClusterDemo.class.getResourceAsStream("cluster-demo.yaml"))) {
            Files.copy(yaml, flow);
        }
        var cluster = new ClusterOptions(
                kafka.bootstrapServers(), "demo", new Secret(UUID.randomUUID().toString()), Map.of());
        for (int number = 1; number <= count; number++) {
            String name = "node-" + number;
            nodes.put(
                    name,
                    new Server(ServerOptions.of(
                                    EngineOptions.of(folder.resolve(name), terminal),
                                    catalog,
                                    number == 1 ? network : Network.loopback(0))
                            .withFlow(flow, Map.of("input", input.toString(), "output", output.toString()))
                            .inCluster(new NodeOptions(cluster, name))));
        }
        terminal.print("The primary lists " + input + ", and every node fetches its share.");
        terminal.print("Watch and change it at " + nodes.firstEntry().getValue().signInLink());
    }

    /**
     * Returns the exit status.
     *
     * @param files null for a steady stream
     */
    int run(@Nullable Integer files, boolean exit, CompletableFuture<?> stop) throws IOException, InterruptedException {
        if (!exit)
            terminal.print("Take a node out: millrace retire --data "
                    + folder.resolve(nodes.lastEntry().getKey()) + "\nPress Ctrl-C to stop.");
        while (!stop.isDone() && !(exit && files != null && made == files)) {
            makeFiles(files == null ? STEADY_FILES : Math.min(HURRIED_FILES, files - made));
            refresh();
        }
        long progressAt = System.nanoTime();
        for (long before = -1;
                exit && !stop.isDone() && written() < made && System.nanoTime() - progressAt < STALL_LIMIT.toNanos();
                refresh()) {
            if (written() > before) progressAt = System.nanoTime();
            before = written();
        }
        terminal.show("");
        terminal.print(view() + "\n\n" + Table.number(written()) + " of " + Table.number(made) + " files are through.");
        return !exit || written() == made ? 0 : 1;
    }

    @Override
    public void close() {
        nodes.reversed().values().forEach(Server::close);
    }

    private void makeFiles(int count) throws IOException {
        for (int i = 0; i < count; i++) {
            Path draft = Files.writeString(folder.resolve("draft"), "Report " + ++made + "\n");
            Files.move(draft, input.resolve("report-" + made + ".txt"), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private void refresh() throws InterruptedException {
        Thread.sleep(REFRESH);
        nodes.values().stream().filter(node -> node.retired().isDone()).forEach(Server::close);
        terminal.showOrLog(view());
    }

    private long written() throws IOException {
        try (Stream<Path> files = Files.list(output)) {
            return files.filter(file -> file.getFileName().toString().startsWith("report-"))
                    .count();
        }
    }

    private String view() {
        var table = new Table("lrrl").row("Node", "Listed", "Fetched", "");
        nodes.forEach((name, node) -> {
            List<Status.Step> steps = node.workspace().engine().status().steps();
            boolean lists = steps.stream().anyMatch(step -> step.id().equals("List") && step.running());
            table.row(
                    name,
                    sent(steps, "List"),
                    sent(steps, "Fetch"),
                    node.retired().isDone() ? "retired" : lists ? "primary" : "");
        });
        return "\n" + table;
    }

    private static String sent(List<Status.Step> steps, String id) {
        return Table.number(steps.stream()
                .filter(step -> step.id().equals(id))
                .mapToLong(step -> step.sent().getOrDefault("success", 0L))
                .sum());
    }
}
