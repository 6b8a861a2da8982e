package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.broker.LocalKafka;
import dev.millrace.cli.demo.Audit;
import dev.millrace.cli.demo.Charges;
import dev.millrace.cli.demo.Till;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.check.Guarantee;
import dev.millrace.server.Network;
import dev.millrace.server.Server;
import dev.millrace.server.ServerOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description =
                "Starts a Kafka broker and a SQLite database on this machine, makes up card charges, and adds the"
                        + " customer to each, exactly once. Prints a link to watch it on the canvas. All of it is deleted at the end.")
final class DemoCommand implements Callable<Integer> {
    private static final String INPUT = "charges";
    private static final String OUTPUT = "charges-enriched";
    private static final int PARTITIONS = 4;
    private static final int RECORDS_TO_EXIT = 20_000;
    private static final int FILES_TO_EXIT = 2_000;
    private static final int MOST_NODES = 10;
    private static final Duration REFRESH = Duration.ofMillis(200);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(60);

    @Spec
    @Nullable
    CommandSpec spec;

    @Option(names = "--records", paramLabel = "N", description = "Make N charges at full speed, not a steady stream.")
    @Nullable
    Integer records;

    @Option(names = "--exit", description = "End when all are through (20,000 by default); fail if the count is off.")
    boolean exit;

    @Option(names = "--port", paramLabel = "N", description = "The canvas's port (default: any free one).")
    int port;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description =
                    "Show a cluster of N nodes instead, which lists, balances and fetches files (2,000 with --exit).")
    @Nullable
    Integer nodes;

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (records != null && records < 0) throw new Refusal("--records is " + records + ". Give 0 or more.");
        if (nodes != null && (nodes < 1 || nodes > MOST_NODES))
            throw new Refusal("--nodes is " + nodes + ". Give 1 to " + MOST_NODES + ".");
        if (exit && records == null) records = nodes == null ? RECORDS_TO_EXIT : FILES_TO_EXIT;
        Network network = Network.loopback(port);
        var terminal = Terminal.of(requireNonNull(spec).commandLine());
        CompletableFuture<?> stop = Shutdown.requested();
        terminal.print("Starting a Kafka broker ...");
        try (var folder = TemporaryFolder.create("demo");
                LocalKafka kafka = LocalKafka.in(folder.path().resolve("kafka")).start()) {
            if (nodes != null) {
                try (var demo = new ClusterDemo(terminal, folder.path())) {
                    demo.start(nodes, kafka, Millrace.catalog(requireNonNull(spec)), network);
                    return demo.run(records, exit, stop);
                }
            }
            for (String topic : List.of(INPUT, OUTPUT, "charges-rejected")) kafka.createTopic(topic, PARTITIONS);
            String brokers = kafka.bootstrapServers();
            String database = "jdbc:sqlite:" + folder.path().resolve("customers.db");
            Charges.createTables(database);
            Path data = folder.path().resolve("data");
            ServerOptions options = ServerOptions.of(
                            EngineOptions.of(data, terminal), Millrace.catalog(requireNonNull(spec)), network)
                    .withFlow(copyFlow(folder.path()), Map.of("brokers", brokers, "db.url", database));
            terminal.print("Running examples/charges/flow.yaml on " + brokers + ", from \"" + INPUT + "\" to \""
                    + OUTPUT + "\".");
            try (var server = new Server(options);
                    var audit = new Audit(brokers, OUTPUT)) {
                Guarantee.of(server.workspace().current().review().planOrThrow())
                        .forEach(guarantee -> terminal.print(guarantee.toString()));
                terminal.print("Watch and change it at " + server.signInLink());
                if (!exit)
                    terminal.print("Or from a terminal: millrace top --data " + data + "\nPress Ctrl-C to stop.");
                return watch(terminal, server, new Till(brokers, INPUT, records), audit, stop);
            }
        }
    }

    private int watch(Terminal terminal, Server server, Till till, Audit audit, CompletableFuture<?> stop)
            throws IOException, InterruptedException {
        Engine engine = server.workspace().engine();
        try (till) {
            while (!stop.isDone() && !(exit && till.isFinished())) refresh(terminal, engine, till, audit);
        }
        long progressAt = System.nanoTime();
        for (long before = -1; consumed(engine) < till.published(); refresh(terminal, engine, till, audit)) {
            // Someone may have stopped the flow on the canvas.
            if (server.workspace().current().running().isEmpty()) break;
            if (consumed(engine) > before) progressAt = System.nanoTime();
            else if (System.nanoTime() - progressAt > STALL_LIMIT.toNanos()) break;
            before = consumed(engine);
        }
        server.close();
        // A commit returns before its markers, which readers wait for, are in every partition.
        for (int tries = 0; tries < 25 && audit.count() < consumed(engine); tries++)
            refresh(terminal, engine, till, audit);
        audit.catchUp();
        terminal.show("");
        int charges = records == null || stop.isDone() ? till.published() : records;
        terminal.print(view(engine, till, audit) + "\n\n" + audit.verdict(charges));
        return audit.isExact(charges) ? 0 : 1;
    }

    private static void refresh(Terminal terminal, Engine engine, Till till, Audit audit) throws InterruptedException {
        Thread.sleep(REFRESH);
        audit.catchUp();
        terminal.showOrLog(view(engine, till, audit));
    }

    private static String view(Engine engine, Till till, Audit audit) {
        var table = new Table("rrr")
                .row("Generated", "Consumed", "Published")
                .row(Table.number(till.published()), Table.number(consumed(engine)), Table.number(audit.count()));
        return "\n" + table + (audit.latest().isEmpty() ? "" : "\nLatest: " + audit.latest());
    }

    private static long consumed(Engine engine) {
        return engine.status().counters().getOrDefault("Records Received from " + INPUT, 0L);
    }

    private static Path copyFlow(Path folder) throws IOException {
        try (InputStream yaml = requireNonNull(DemoCommand.class.getResourceAsStream("/examples/charges/flow.yaml"))) {
            return Files.write(folder.resolve("charges.yaml"), yaml.readAllBytes());
        }
    }
}
