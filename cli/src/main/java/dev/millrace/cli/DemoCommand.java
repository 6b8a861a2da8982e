package dev.millrace.cli;

import static java.util.Objects.requireNonNull;

import dev.millrace.broker.LocalKafka;
import dev.millrace.cli.demo.Audit;
import dev.millrace.cli.demo.Charges;
import dev.millrace.cli.demo.Till;
import dev.millrace.engine.Engine;
import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.check.Guarantee;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.plan.Plan;
import dev.millrace.flow.read.FlowReader;
import java.io.IOException;
import java.io.InputStream;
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
        description = "Starts a Kafka broker and a SQLite database on this machine, makes up card charges, and adds the"
                + " customer to each, exactly once. All of it is deleted at the end.")
final class DemoCommand implements Callable<Integer> {
    private static final String INPUT = "charges";
    private static final String OUTPUT = "charges-enriched";
    private static final int PARTITIONS = 4;
    private static final int RECORDS_TO_EXIT = 20_000;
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

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException {
        if (records != null && records < 0) throw new Refusal("--records is " + records + ". Give 0 or more.");
        if (exit && records == null) records = RECORDS_TO_EXIT;
        var terminal = Terminal.of(requireNonNull(spec).commandLine());
        CompletableFuture<?> stop = Shutdown.requested();
        terminal.print("Starting a Kafka broker ...");
        try (var folder = TemporaryFolder.create("demo");
                LocalKafka kafka = LocalKafka.in(folder.path().resolve("kafka")).start()) {
            for (String topic : List.of(INPUT, OUTPUT, "charges-rejected")) kafka.createTopic(topic, PARTITIONS);
            String brokers = kafka.bootstrapServers();
            String database = "jdbc:sqlite:" + folder.path().resolve("customers.db");
            Charges.createTables(database);
            Plan plan = plan(Map.of("brokers", brokers, "db.url", database));
            terminal.print("Running examples/charges/flow.yaml on " + brokers + ", from \"" + INPUT + "\" to \""
                    + OUTPUT + "\".");
            Guarantee.of(plan).forEach(guarantee -> terminal.print(guarantee.toString()));
            if (!exit) terminal.print("Press Ctrl-C to stop.");
            try (var engine = new Engine(plan, EngineOptions.of(folder.path().resolve("data"), terminal));
                    var audit = new Audit(brokers, OUTPUT)) {
                engine.start();
                return watch(terminal, engine, new Till(brokers, INPUT, records), audit, stop);
            }
        }
    }

    private int watch(Terminal terminal, Engine engine, Till till, Audit audit, CompletableFuture<?> stop)
            throws IOException, InterruptedException {
        try (till) {
            while (!stop.isDone() && !(exit && till.isFinished())) refresh(terminal, engine, till, audit);
        }
        long progressAt = System.nanoTime();
        for (long before = -1; consumed(engine) < till.published(); refresh(terminal, engine, till, audit)) {
            if (consumed(engine) > before) progressAt = System.nanoTime();
            else if (System.nanoTime() - progressAt > STALL_LIMIT.toNanos()) break;
            before = consumed(engine);
        }
        engine.close();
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

    private static Plan plan(Map<String, String> parameters) throws IOException {
        try (InputStream yaml = requireNonNull(DemoCommand.class.getResourceAsStream("/examples/charges/flow.yaml"))) {
            Flow flow = FlowReader.read("flow.yaml", yaml.readAllBytes()).withParameters(parameters);
            return FlowArguments.planner().plan(flow);
        }
    }
}
