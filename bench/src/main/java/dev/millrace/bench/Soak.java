package dev.millrace.bench;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Serves a flow under a steady load, with an edit every few seconds. The first and last fifth of the time are cut up by
 * kills. In between, one process lives long enough for a leak to show.
 */
final class Soak {
    static final String NAME = "soak";

    private static final int SHORT_LIVES = 6;
    private static final int SAMPLES = 36;
    private static final int SECONDS_BETWEEN_EDITS = 3;
    private static final Duration DRAINING = Duration.ofMinutes(2);
    private static final List<String> STOPPABLE = List.of("Listen", "Read", "Check", "Extract", "Merge", "Write");

    private record Sample(long heap, long threads, long handles, long journal) {}

    /** @param slack how far it may rise and still count as level */
    private record Gauge(String name, ToLongFunction<Sample> reading, long slack) {}

    private static final List<Gauge> GAUGES = List.of(
            new Gauge("Heap after collection, KB", sample -> sample.heap() >> 10, 4 << 10),
            new Gauge("Threads", Sample::threads, 5),
            new Gauge("File handles", Sample::handles, 8),
            // A journal file grows to 32 MB before the next replaces it.
            new Gauge("Queues and state on disk, MB", sample -> sample.journal() >> 20, 32));

    private final List<String> millrace;
    private final Path folder;
    private final List<String> arguments;
    private final InetSocketAddress listener = HttpBench.freeAddress();
    private final Dice dice;
    private final SoakLoad load;
    private @Nullable String stopped;
    private int edits;
    private int kills;
    private long peakResident;
    private Duration cpu = Duration.ZERO;

    /** @param folder empty, for all that is written */
    Soak(List<String> millrace, Path flow, long seed, Path folder) throws IOException {
        this.millrace = millrace;
        this.folder = folder;
        // A copy, since the server saves a YAML flow in place.
        this.arguments =
                List.of(Files.copy(flow, folder.resolve("soak.yaml")).toString(), "port=" + listener.getPort());
        this.dice = new Dice(seed);
        this.load = new SoakLoad(folder);
    }

    void run(Duration length) throws IOException, InterruptedException {
        Duration fifth = length.dividedBy(5);
        for (int life = 0; life < SHORT_LIVES; life++) live(fifth.dividedBy(SHORT_LIVES), 0);
        List<Sample> samples = live(fifth.multipliedBy(3), SAMPLES);
        for (int life = 0; life < SHORT_LIVES; life++) live(fifth.dividedBy(SHORT_LIVES), 0);
        drain();
        System.out.printf(
                Locale.ROOT,
                "%,d payments, %d kills, %,d edits: %,d lost, %,d repeated. Peak resident memory %d MiB, %.0f%% of a core,"
                        + " %d MB of provenance.%n%n",
                load.sent(),
                kills,
                edits,
                load.missing(),
                load.repeats(),
                peakResident >> 20,
                100.0 * cpu.toMillis() / length.toMillis(),
                Footprint.bytesIn(folder.resolve("data/provenance")) >> 20);
        List<String> risen = report(samples);
        if (load.missing() > 0) throw new IllegalStateException(load.missing() + " payments never came out");
        if (!risen.isEmpty()) throw new IllegalStateException("Not level: " + risen);
        Endurance.requireSmall(peakResident);
    }

    /** Runs one process for this long, and kills it. */
    private List<Sample> live(Duration length, int wanted) throws IOException, InterruptedException {
        var samples = new ArrayList<Sample>();
        try (var server = new Served(millrace, arguments, folder)) {
            Instant start = Instant.now();
            long seconds = Math.max(1, length.toSeconds());
            for (int second = 0; second < seconds; second++) {
                Thread.sleep(Duration.between(Instant.now(), start.plusSeconds(second)));
                if (samples.size() * seconds < (long) second * wanted) samples.add(sample(server.footprint()));
                load.collect();
                if (second % SECONDS_BETWEEN_EDITS == 0) meddle(server);
                feed(server);
            }
            // So that the kill finds the last file at any stage.
            Thread.sleep(dice.below(400));
            peakResident = Math.max(peakResident, server.footprint().peakResident());
            cpu = cpu.plus(server.cpu());
            server.kill();
        }
        kills++;
        load.noteKill();
        return samples;
    }

    private void feed(Served server) throws IOException, InterruptedException {
        if (!"Listen".equals(stopped)) {
            server.await(() -> HttpBench.listens(listener));
            load.post(listener);
        }
        load.dropFile();
    }

    /** A stopped step makes its input queue up on disk, until the next but few of these calls starts it. */
    private void meddle(Served server) throws IOException, InterruptedException {
        edits++;
        switch (dice.below(6)) {
            case 0 -> set(server, "Stamp", "edit", "${payer:length():plus(" + edits + ")}");
            case 1 -> set(server, "Merge", "Minimum Number of Entries", Integer.toString(1000 + dice.below(2000)));
            case 2 -> set(server, "Check", "valid", "SELECT * FROM FLOWFILE WHERE cents > -" + edits);
            default -> {
                if (stopped == null) {
                    stopped = STOPPABLE.get(dice.below(STOPPABLE.size()));
                    server.post("/api/flow/stop", Map.of("ids", List.of(stopped)));
                } else {
                    startAll(server);
                }
            }
        }
        // As the canvas does after a change.
        server.get("/api/flow");
        server.get("/api/statistics");
    }

    private static void set(Served server, String step, String property, String value)
            throws IOException, InterruptedException {
        var update = Map.of("type", "update", "id", step, "set", Map.of("properties", Map.of(property, value)));
        server.post("/api/flow/edits", Map.of("revision", -1, "edits", List.of(update)));
    }

    private void startAll(Served server) throws IOException, InterruptedException {
        server.post("/api/flow/start", Map.of("ids", List.of("root")));
        stopped = null;
    }

    private void drain() throws IOException, InterruptedException {
        try (var server = new Served(millrace, arguments, folder)) {
            startAll(server);
            Instant deadline = Instant.now().plus(DRAINING);
            server.await(() -> {
                Thread.sleep(500);
                load.collect();
                return (load.missing() == 0 && server.queued() == 0)
                        || Instant.now().isAfter(deadline);
            });
        }
        load.collect();
    }

    private Sample sample(Footprint process) throws IOException, InterruptedException {
        return new Sample(
                process.liveHeap(),
                process.threads(),
                process.fileHandles(),
                Footprint.bytesIn(folder.resolve("data/journal")));
    }

    /** Prints each gauge's median by quarter, and returns those that rose from the second, when all is warm, to the last. */
    private static List<String> report(List<Sample> samples) {
        System.out.println(
                "| In the longest life | First quarter | Second | Third | Last |\n| --- | --- | --- | --- | --- |");
        var risen = new ArrayList<String>();
        for (Gauge gauge : GAUGES) {
            var medians = new long[4];
            for (int quarter = 0; quarter < 4; quarter++) {
                List<Sample> part = samples.subList(quarter * samples.size() / 4, (quarter + 1) * samples.size() / 4);
                medians[quarter] =
                        part.stream().mapToLong(gauge.reading()).sorted().toArray()[part.size() / 2];
            }
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %,d | %,d | %,d | %,d |%n",
                    gauge.name(),
                    medians[0],
                    medians[1],
                    medians[2],
                    medians[3]);
            if (medians[3] > medians[1] + gauge.slack()) risen.add(gauge.name());
        }
        return risen;
    }
}
