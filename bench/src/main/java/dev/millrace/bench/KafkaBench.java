package dev.millrace.bench;

import dev.millrace.broker.LocalKafka;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;

/** Times the plainest Kafka flows beside a {@link PlainLoop}, in turns on one broker, and checks every message. */
final class KafkaBench {
    static final List<String> NAMES = List.of("kafka-publish", "kafka-consume", "kafka-copy", "kafka-latency");

    private static final int DEFAULT_MESSAGES = 8_000_000;
    private static final int LINES_PER_FILE = 10_000;

    private interface Job {
        Duration time(Contender engine, Path folder) throws IOException, InterruptedException, ExecutionException;
    }

    private final Path flows;
    private final List<Contender> engines;
    private final int messages;
    private final int runs;
    private final Path folder;
    private final LocalKafka kafka;
    private final Admin admin;
    private final Tally expected = new Tally();

    /** @param messages 0 for the usual number */
    KafkaBench(Contender millrace, Path flows, int messages, int runs, Path folder, LocalKafka kafka, Admin admin) {
        this.flows = flows;
        this.engines = List.of(millrace, plainLoop());
        this.messages = messages > 0 ? messages : DEFAULT_MESSAGES;
        this.runs = runs;
        this.folder = folder;
        this.kafka = kafka;
        this.admin = admin;
    }

    void run(List<String> names, long seed) throws IOException, InterruptedException, ExecutionException {
        System.out.println("| Kafka | Goal | Millrace | Plain loop | Share |\n| --- | --- | --- | --- | --- |");
        if (!Collections.disjoint(names, List.of("kafka-publish", "kafka-consume", "kafka-copy"))) {
            Topic input = Topic.create(kafka, admin, "input");
            List<Path> files = generate(input, new Dice(seed));
            if (names.contains("kafka-publish"))
                race("Publish, demarcated", "90%", (engine, own) -> publish(files, engine, own));
            if (names.contains("kafka-consume"))
                race("Consume, demarcated", "90%", (engine, own) -> consume(input, engine, own));
            if (names.contains("kafka-copy"))
                race("Copy, one FlowFile a message", "60%", (engine, own) -> copy(input, engine, own));
        }
        if (names.contains("kafka-latency")) {
            List<Duration> p99 = medians(this::latency);
            System.out.printf(
                    Locale.ROOT,
                    "| Exactly-once latency at %,d messages/s, p99 | under 100 ms | %d ms | %d ms | |%n",
                    Latency.PER_SECOND,
                    p99.getFirst().toMillis(),
                    p99.getLast().toMillis());
        }
    }

    /** It gets the collector and the compiler's settings that the launcher gives Millrace. */
    private static Contender plainLoop() {
        String options =
                "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -XX:InitialRAMPercentage=5 -XX:+IgnoreUnrecognizedVMOptions"
                        + " -XX:+UseTransparentHugePages -XX:InlineSmallCode=700 -XX:FreqInlineSize=150 -XX:MaxInlineLevel=6"
                        + " -Dorg.slf4j.simpleLogger.defaultLogLevel=warn";
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options.split(" ")));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), PlainLoop.class.getName()));
        return new Contender("The plain loop", command, Duration.ZERO);
    }

    /** Puts the same charges in the topic and in files. */
    private List<Path> generate(Topic topic, Dice dice) throws IOException {
        var charges = new Payments();
        var files = new ArrayList<Path>();
        var lines = new ArrayList<String>();
        Path home = Files.createDirectory(folder.resolve("lines"));
        topic.fill(messages, number -> {
            String line = charges.sample(dice, number).input();
            expected.add(line);
            lines.add(line);
            if (lines.size() == LINES_PER_FILE || number == messages - 1) {
                files.add(write(lines, home.resolve(charges.fileName(files.size()))));
                lines.clear();
            }
            return line;
        });
        return files;
    }

    private static Path write(List<String> lines, Path file) {
        try {
            return Files.write(file, lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void race(String what, String goal, Job job) throws IOException, InterruptedException, ExecutionException {
        double[] rates = medians(job).stream()
                .mapToDouble(time -> messages * 1e9 / time.toNanos())
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %,.0f/s | %,.0f/s | %.0f%% |%n",
                what,
                goal,
                rates[0],
                rates[1],
                100 * rates[0] / rates[1]);
    }

    /** One for each engine. */
    private List<Duration> medians(Job job) throws IOException, InterruptedException, ExecutionException {
        var times = new LinkedHashMap<Contender, List<Duration>>();
        for (int run = 0; run < runs; run++) {
            for (Contender engine : engines) {
                Path own = Files.createTempDirectory(folder, "run");
                times.computeIfAbsent(engine, first -> new ArrayList<>()).add(job.time(engine, own));
                Bench.delete(own);
            }
        }
        return times.values().stream().map(Bench::median).toList();
    }

    private Duration publish(List<Path> files, Contender engine, Path own)
            throws IOException, InterruptedException, ExecutionException {
        Path input = Files.createDirectory(own.resolve("in"));
        for (Path file : files) Files.createLink(input.resolve(file.getFileName()), file);
        Topic output = newTopic();
        List<String> parameters = List.of("brokers=" + output.brokers(), "input=" + input, "output=" + output.name());
        Duration took = engine.timeUntil(() -> output.committedLength() >= messages, flow("publish"), parameters, own);
        check(output, engine);
        return took;
    }

    private Duration consume(Topic input, Contender engine, Path own)
            throws IOException, InterruptedException, ExecutionException {
        Path output = own.resolve("out");
        Duration took = drain(input, output.toString(), flow("consume"), engine, own);
        var found = new Tally();
        try (Stream<Path> files = Files.list(output)) {
            for (Path file : files.toList()) Files.readAllLines(file).forEach(found::add);
        }
        expected.require(found, engine.name());
        return took;
    }

    private Duration copy(Topic input, Contender engine, Path own)
            throws IOException, InterruptedException, ExecutionException {
        Topic output = newTopic();
        Duration took = drain(input, output.name(), flow("copy"), engine, own);
        check(output, engine);
        return took;
    }

    private Duration latency(Contender engine, Path own) throws IOException, InterruptedException {
        Topic input = newTopic();
        Topic output = newTopic();
        Process process = engine.start(flow("copy"), parameters(input, input.name(), output.name()), own);
        try {
            Optional<Duration> p99 = new Latency(input, output).p99();
            if (p99.isEmpty()) throw engine.failure("stopped copying", own);
            return p99.get();
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private Duration drain(Topic input, String output, Path flow, Contender engine, Path own)
            throws IOException, InterruptedException, ExecutionException {
        String group = UUID.randomUUID().toString();
        return engine.timeUntil(
                () -> input.committedBy(group) >= messages, flow, parameters(input, group, output), own);
    }

    private static List<String> parameters(Topic input, String group, String output) {
        return List.of("brokers=" + input.brokers(), "group=" + group, "input=" + input.name(), "output=" + output);
    }

    private void check(Topic output, Contender engine) throws InterruptedException, ExecutionException {
        var found = new Tally();
        output.read(found::add);
        expected.require(found, engine.name());
        output.delete();
    }

    private Topic newTopic() throws IOException {
        return Topic.create(kafka, admin, UUID.randomUUID().toString());
    }

    private Path flow(String job) {
        return flows.resolve("kafka-" + job + ".yaml");
    }
}
