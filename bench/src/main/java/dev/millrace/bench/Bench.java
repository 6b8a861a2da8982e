package dev.millrace.bench;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times Millrace, and a peer beside it, on generated data, and checks every record of their output. */
@Command(
        name = "bench/run",
        mixinStandardHelpOptions = true,
        description = "Times whole commands, start-up included, and prints the median. A peer is called as"
                + " COMMAND FLOW.json name=value..., with a NiFi flow definition.")
public final class Bench implements Callable<Integer> {
    private static final List<Workload> WORKLOADS =
            List.of(new Orders(), new Logs(true), new Events(), new Sales(), new Payments());

    private static final List<Workload> VARIANTS = List.of(
            Variant.withDefaults(new Orders()),
            Variant.withDefaults(new Logs(true)),
            Variant.withDefaults(new Sales()),
            Shapes.WIDE,
            Shapes.DEEP,
            Shapes.NON_ASCII,
            Variant.inFilesOf(Integer.MAX_VALUE, "one-file", new Orders(), 2_000_000),
            Variant.inFilesOf(5, "tiny-files", new Sales(), 500_000),
            Chain.OF_RECORDS,
            Chain.OF_LINES);

    @Parameters(
            paramLabel = "WORKLOAD",
            description =
                    "Any of orders, logs, events, convert and charges (default: all of these); variants, or one of them; server; http; cluster; cluster-traffic;"
                            + " soak; large-file, many-lines and long-queue, or endurance for those three;"
                            + " and kafka-publish, kafka-consume, kafka-copy and kafka-latency, or kafka for those four."
                            + " See also: bench/run components --help, and bench/run connectors [NAME...].")
    List<String> names = new ArrayList<>();

    @Option(names = "--peer", paramLabel = "COMMAND", description = "Runs a file flow until its input is used up.")
    String peer = "";

    @Option(
            names = "--peer-idle",
            paramLabel = "SECONDS",
            description = "How long that peer waits before it ends; not counted.")
    double peerIdle;

    @Option(names = "--kafka-peer", paramLabel = "COMMAND", description = "Runs the charges flow until it is killed.")
    String kafkaPeer = "";

    @Option(names = "--records", description = "In place of each workload's own number.")
    int records;

    @Option(names = "--seed")
    long seed = 1;

    @Option(names = "--runs", description = "How often to time each engine (default: 3).")
    int runs = 3;

    @Option(names = "--minutes", description = "How long the soak lasts (default: 30).")
    int minutes = 30;

    @Option(names = "--project", hidden = true)
    Path project = Path.of("");

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, SQLException, InterruptedException, ExecutionException {
        if (names.remove("kafka")) names.addAll(KafkaBench.NAMES);
        if (names.remove(Endurance.NAME)) names.addAll(Endurance.NAMES);
        if (names.remove("variants")) VARIANTS.forEach(variant -> names.add(variant.name()));
        List<Workload> all =
                Stream.concat(WORKLOADS.stream(), VARIANTS.stream()).toList();
        var known = new ArrayList<>(all.stream().map(Workload::name).toList());
        known.add(ServerBench.NAME);
        known.addAll(List.of(ClusterBench.NAME, ControlTraffic.NAME));
        known.add(HttpBench.NAME);
        known.addAll(KafkaBench.NAMES);
        known.addAll(Endurance.NAMES);
        known.add(Soak.NAME);
        if (!known.containsAll(names))
            throw new CommandLine.ParameterException(new CommandLine(this), "The workloads are " + known);
        List<Workload> chosen = names.isEmpty()
                ? WORKLOADS
                : all.stream().filter(each -> names.contains(each.name())).toList();
        if (!chosen.isEmpty())
            System.out.println(
                    "| Workload | Records | Millrace, records/s | Peer, records/s | Ratio |\n| --- | --- | --- | --- | --- |");
        // On the project's disk, since the temporary folder may be in memory.
        Path scratch = Files.createTempDirectory(project.toAbsolutePath().resolve("bench/target"), "data")
                .normalize();
        try {
            for (Workload workload : chosen) {
                Path folder = Files.createDirectory(scratch.resolve(workload.name()));
                measure(workload, folder);
                delete(folder);
            }
            if (names.contains(ServerBench.NAME))
                new ServerBench(millrace(), flows().resolve("events.yaml"), seed, records, runs, scratch).run();
            if (names.contains(HttpBench.NAME))
                new HttpBench(contenders(true).getFirst(), flows().resolve("http.yaml"), records, runs, scratch).run();
            if (names.contains(ClusterBench.NAME)) {
                try (var cluster = new ClusterBench(Files.createDirectory(scratch.resolve("cluster")))) {
                    cluster.run(millrace(), flows().resolve("cluster.yaml"));
                }
            }
            if (names.contains(ClusterBench.NAME) || names.contains(ControlTraffic.NAME))
                ControlTraffic.run(scratch.resolve("traffic"));
            if (!Collections.disjoint(names, KafkaBench.NAMES)) measureKafka(scratch);
            endure(scratch);
        } finally {
            delete(scratch);
        }
        return 0;
    }

    private void measure(Workload workload, Path folder)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        int count = records > 0 ? records : workload.defaultRecords();
        boolean onKafka = workload instanceof Payments;
        var dice = new Dice(seed);
        List<String> parameters = workload.prepare(dice, folder);
        Track track = onKafka
                ? new KafkaTrack(workload, seed, count, parameters)
                : new FileTrack(workload, dice, count, folder, parameters);
        Path flow = export(workload, folder);
        var times = new LinkedHashMap<Contender, List<Duration>>();
        for (int run = 0; run < runs; run++) {
            for (Contender engine : contenders(onKafka)) {
                Path attempt = Files.createTempDirectory(folder, "run");
                times.computeIfAbsent(engine, first -> new ArrayList<>()).add(track.time(engine, flow, attempt));
                delete(attempt);
            }
        }
        double[] rates = times.values().stream()
                .mapToDouble(each -> count * 1e9 / median(each).toNanos())
                .toArray();
        String beside =
                rates.length < 2 ? "|" : String.format(Locale.ROOT, "%,.0f | %.1fx", rates[1], rates[0] / rates[1]);
        System.out.printf(Locale.ROOT, "| %s | %,d | %,.0f | %s |%n", workload.name(), count, rates[0], beside);
    }

    private void measureKafka(Path folder) throws IOException, InterruptedException, ExecutionException {
        try (LocalKafka kafka = LocalKafka.in(folder.resolve("kafka"))
                        .setting("log.segment.delete.delay.ms", "0")
                        .start();
                Admin admin = kafka.admin()) {
            new KafkaBench(contenders(true).getFirst(), flows(), records, runs, folder, kafka, admin).run(names, seed);
        }
    }

    private void endure(Path folder) throws IOException, InterruptedException {
        List<String> command = Endurance.inSmallHeap(millrace());
        if (!Collections.disjoint(names, Endurance.NAMES))
            new Endurance(command, flows(), seed, records > 0 ? records : Endurance.RECORDS, folder).run(names);
        if (names.contains(Soak.NAME))
            new Soak(command, flows().resolve("soak.yaml"), seed, Files.createDirectory(folder.resolve(Soak.NAME)))
                    .run(Duration.ofMinutes(minutes));
    }

    private List<Contender> contenders(boolean onKafka) {
        var engines = new ArrayList<Contender>();
        engines.add(new Contender(
                "Millrace",
                onKafka ? List.of(millrace(), "run") : List.of(millrace(), "run", "--until-idle"),
                Duration.ZERO));
        var words = new ArrayList<>(List.of((onKafka ? kafkaPeer : peer).strip().split(" +")));
        if (words.getFirst().contains("/"))
            words.set(0, Path.of(words.getFirst()).toAbsolutePath().toString());
        if (!words.getFirst().isEmpty())
            engines.add(new Contender("The peer", words, Duration.ofMillis((long) (peerIdle * 1000))));
        return engines;
    }

    /** Both engines get the same file. */
    private Path export(Workload workload, Path folder) throws IOException, InterruptedException {
        Path definition = folder.resolve("flow.json");
        var converter = new Contender("millrace convert", List.of(millrace(), "convert"), Duration.ZERO);
        if (converter
                        .start(
                                Files.writeString(folder.resolve("flow.yaml"), workload.flow(flows())),
                                List.of("-o", definition.toString()),
                                folder)
                        .waitFor()
                != 0) throw converter.failure("failed", folder);
        JsonNode exported = JsonMapper.shared().readTree(definition);
        workload.adjust(exported);
        JsonMapper.shared().writeValue(definition, exported);
        return definition;
    }

    private Path flows() {
        return project.toAbsolutePath().resolve("bench/flows");
    }

    private String millrace() {
        return project.toAbsolutePath().resolve("millrace").toString();
    }

    static Duration median(List<Duration> times) {
        return times.stream().sorted().toList().get(times.size() / 2);
    }

    public static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
        }
    }
}
