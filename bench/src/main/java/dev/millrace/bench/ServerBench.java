package dev.millrace.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Measures {@code millrace serve}: its start, its idle cost, an edit, a search of provenance, and the cost of watching.
 *
 * @param events the flow of the workload {@link Events}
 * @param records in place of each measure's own number; 0 for that
 * @param folder empty, for all that is written
 */
record ServerBench(String millrace, Path events, long seed, int records, int runs, Path folder) {
    static final String NAME = "server";

    private static final Duration SETTLING = Duration.ofSeconds(5);
    private static final Duration IDLING = Duration.ofSeconds(20);
    private static final int PROCESSORS = 2000;
    private static final int EDITS = 21;
    private static final int WATCHERS = 3;

    /** The workload leaves five events for each. */
    private static final int RECORDS_TO_SEARCH = 2_000_000;

    void run() throws IOException, InterruptedException {
        System.out.println("| Server | Goal | Measured |\n| --- | --- | --- |");
        startAndIdle();
        edit();
        search();
        watch();
    }

    private void startAndIdle() throws IOException, InterruptedException {
        var times = new ArrayList<Duration>();
        for (int run = 0; run < runs; run++) {
            try (Served server = serve(List.of(), newFolder())) {
                times.add(server.startUp);
            }
        }
        print(
                "Ready, with an empty flow",
                "under 2 s",
                "%,d ms",
                Bench.median(times).toMillis());
        try (Served server = serve(List.of(), newFolder())) {
            Thread.sleep(SETTLING);
            Duration before = server.cpu();
            Thread.sleep(IDLING);
            print(
                    "Idle CPU",
                    "under 1%",
                    "%.2f%%",
                    100.0 * server.cpu().minus(before).toNanos() / IDLING.toNanos());
            print("Idle resident memory", "under 200 MB", "%d MB", server.residentBytes() >> 20);
        }
    }

    private void edit() throws IOException, InterruptedException {
        var yaml = new StringBuilder("steps:\n");
        for (int step = 1; step <= PROCESSORS; step++) {
            String onward = step < PROCESSORS ? "routes: {success: Step" + (step + 1) + "}" : "terminate: [success]";
            yaml.append("  Step%d:\n    UpdateAttribute: {seen: '${filename}-%<d'}\n    %s\n".formatted(step, onward));
        }
        Path own = newFolder();
        try (Served server =
                serve(List.of(Files.writeString(own.resolve("chain.yaml"), yaml).toString()), own)) {
            long revision = server.get("/api/flow").get("revision").asLong();
            var times = new ArrayList<Duration>();
            for (int edit = 0; edit < EDITS; edit++) {
                var update = Map.of(
                        "type",
                        "update",
                        "id",
                        "Step" + (1 + edit * PROCESSORS / EDITS),
                        "set",
                        Map.of("properties", Map.of("seen", "edit " + edit)));
                long start = System.nanoTime();
                long next = server.post("/api/flow/edits", Map.of("revision", revision, "edits", List.of(update)))
                        .get("revision")
                        .asLong();
                times.add(Duration.ofNanos(System.nanoTime() - start));
                if (next == revision) throw new IllegalStateException("An edit changed nothing");
                revision = next;
            }
            print(
                    "An edit to 2,000 running processors",
                    "under 200 ms",
                    "%,d ms; the first %,d ms",
                    Bench.median(times).toMillis(),
                    times.getFirst().toMillis());
        }
    }

    private void search() throws IOException, InterruptedException {
        int count = records > 0 ? records : RECORDS_TO_SEARCH;
        var workload = new Events();
        var track = new FileTrack(workload, new Dice(seed), count, newFolder(), List.of());
        Path own = newFolder();
        try (Served server = serveEvents(track, own)) {
            long logged = awaitEnd(server, own)
                    .get("steps")
                    .valueStream()
                    .mapToLong(step -> step.get("out").asLong())
                    .sum();
            print(
                    "The first search, which finishes the index",
                    "",
                    "%,d ms",
                    timeSearch(server, "area", "none", false));
            String among = String.format(Locale.ROOT, "Search of %,d events for ", logged);
            String goal = "under 1 s";
            print(
                    among + "one record's value",
                    goal,
                    "%,d ms",
                    timeSearch(server, "at", Long.toString(Events.timeOf(count / 3)), true));
            print(among + "one in 1,000", goal, "%,d ms", timeSearch(server, "score", "900", true));
            print(among + "most records' value", goal, "%,d ms", timeSearch(server, "area", "page", true));
            print(
                    among + "an inherited file name",
                    goal,
                    "%,d ms",
                    timeSearch(server, "filename", workload.fileName(0), true));
        }
    }

    private void watch() throws IOException, InterruptedException {
        var workload = new Events();
        var track = new FileTrack(
                workload, new Dice(seed), records > 0 ? records : workload.defaultRecords(), newFolder(), List.of());
        var alone = new ArrayList<Duration>();
        var watched = new ArrayList<Duration>();
        for (int run = 0; run < runs; run++) {
            alone.add(timeEvents(track, 0));
            watched.add(timeEvents(track, WATCHERS));
        }
        long without = Bench.median(alone).toMillis();
        long with = Bench.median(watched).toMillis();
        print(
                "The cost to `events` of " + WATCHERS + " watchers",
                "under 5%",
                "%.1f%%: %,d ms against %,d ms",
                100.0 * (with - without) / without,
                with,
                without);
    }

    private Duration timeEvents(FileTrack track, int watchers) throws IOException, InterruptedException {
        Path own = newFolder();
        Duration took;
        try (Served server = serveEvents(track, own)) {
            long start = System.nanoTime();
            List<AtomicLong> heard = Stream.generate(() -> server.listen("/api/statistics/stream"))
                    .limit(watchers)
                    .toList();
            awaitEnd(server, own);
            took = Duration.ofNanos(System.nanoTime() - start);
            server.await(() -> heard.stream().allMatch(events -> events.get() > 0));
        }
        track.check(own, "The server");
        Bench.delete(own);
        return took;
    }

    private Served serveEvents(FileTrack track, Path own) throws IOException, InterruptedException {
        // A copy, since the server saves a YAML flow in place.
        var arguments = new ArrayList<>(
                List.of(Files.copy(events, own.resolve("events.yaml")).toString()));
        arguments.addAll(track.stage(own));
        return serve(arguments, own);
    }

    /** Returns the statistics, which are not asked for until all input has been taken: asking is watching. */
    private static JsonNode awaitEnd(Served server, Path own) throws IOException, InterruptedException {
        server.await(() -> requireNonNull(own.resolve("in").toFile().list()).length == 0);
        server.await(() -> server.queued() == 0);
        return server.get("/api/statistics");
    }

    private static long timeSearch(Served server, String attribute, String value, boolean exists)
            throws IOException, InterruptedException {
        long start = System.nanoTime();
        JsonNode page = server.get("/api/provenance/events?attribute=" + attribute + "&value=" + value);
        long took = System.nanoTime() - start;
        if (page.get("events").isEmpty() == exists)
            throw new IllegalStateException("The search for " + attribute + "=" + value + " gave " + page);
        return TimeUnit.NANOSECONDS.toMillis(took);
    }

    private Served serve(List<String> arguments, Path own) throws IOException, InterruptedException {
        return new Served(millrace, arguments, own);
    }

    private Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, "run");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is Error Prone's, which is not a dependency.
    private static void print(String measure, String goal, String format, Object... figures) {
        System.out.println("| " + measure + " | " + goal + " | " + String.format(Locale.ROOT, format, figures) + " |");
    }
}
