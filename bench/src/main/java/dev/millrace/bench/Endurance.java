package dev.millrace.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Takes data that is far larger than a heap of 512 MB through real flows, and checks every record of the output.
 *
 * @param millrace the words that start the command in that heap
 * @param records the lines of the one file and the FlowFiles of the queue. The large file has a kilobyte for each
 * @param folder for all that is written
 */
record Endurance(List<String> millrace, Path flows, long seed, int records, Path folder) {
    static final String NAME = "endurance";
    static final List<String> NAMES = List.of("large-file", "many-lines", "long-queue");
    static final int RECORDS = 10_000_000;

    private static final long MAX_RESIDENT = 900L << 20;
    private static final Duration MAX_RESTART = Duration.ofSeconds(5);

    /** A little under the mean, so that the file is no smaller than it is meant to be. */
    private static final int LOG_LINE_BYTES = 230;

    static List<String> inSmallHeap(String launcher) {
        return List.of("env", "JAVA_OPTS=-Xmx512m", launcher);
    }

    static void requireSmall(long peakResident) {
        if (peakResident > MAX_RESIDENT)
            throw new IllegalStateException("Resident memory reached " + (peakResident >> 20) + " MiB");
    }

    void run(List<String> names) throws IOException, InterruptedException {
        System.out.println("| In a heap of 512 MB | Time | Peak resident memory |\n| --- | --- | --- |");
        if (names.contains("large-file")) largeFile();
        if (!names.contains("many-lines") && !names.contains("long-queue")) return;
        FileTrack events = inOneFile(new Events(), records, newFolder());
        if (names.contains("many-lines")) runThrough("events", events, "%,d lines", records);
        if (names.contains("long-queue")) longQueue(events);
    }

    private void largeFile() throws IOException, InterruptedException {
        Path input = newFolder();
        FileTrack logs = inOneFile(new Logs(false), Math.toIntExact(records * 1000L / LOG_LINE_BYTES), input);
        runThrough("logs", logs, "%,d MB", Footprint.bytesIn(input) / 1_000_000);
        Bench.delete(input);
    }

    private void runThrough(String flow, FileTrack track, String unit, long size)
            throws IOException, InterruptedException {
        Path own = newFolder();
        var engine = new Contender(
                "millrace run",
                Stream.concat(millrace.stream(), Stream.of("run", "--until-idle"))
                        .toList(),
                Duration.ZERO);
        List<String> parameters = track.stage(own);
        Instant start = Instant.now();
        Process process = engine.start(flows.resolve(flow + ".yaml"), parameters, own);
        long peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS))
            peak = Math.max(peak, new Footprint(process.pid()).peakResident());
        Duration took = since(start);
        if (process.exitValue() != 0) throw engine.failure("ended with status " + process.exitValue(), own);
        track.check(own, engine.name());
        report("One file of " + String.format(Locale.ROOT, unit, size) + " through `" + flow + "`", took, peak);
        Bench.delete(own);
    }

    private void longQueue(FileTrack track) throws IOException, InterruptedException {
        Path own = newFolder();
        String held = Files.readString(flows.resolve("events.yaml"))
                .replace("  Extract:\n", "  Extract:\n    State: DISABLED\n");
        var arguments = new ArrayList<>(
                List.of(Files.writeString(own.resolve("events.yaml"), held).toString()));
        arguments.addAll(track.stage(own));

        Instant start = Instant.now();
        try (var server = new Served(millrace, arguments, own)) {
            // The input goes only after the commit. A kill in between would have it read again.
            awaitQueued(server, records);
            server.await(() -> Footprint.bytesIn(own.resolve("in")) == 0);
            report(
                    String.format(Locale.ROOT, "Filling a queue of %,d", records),
                    since(start),
                    server.footprint().peakResident());
            server.kill();
        }

        start = Instant.now();
        try (var server = new Served(millrace, arguments, own)) {
            long queued = server.queued();
            Duration restart = since(start);
            if (queued != records) throw new IllegalStateException("After the kill, the queue holds " + queued);
            report(
                    "A restart with it, after `kill -9`",
                    restart,
                    server.footprint().peakResident());

            start = Instant.now();
            server.post("/api/flow/enable", Map.of("ids", List.of("Extract")));
            server.post("/api/flow/start", Map.of("ids", List.of("Extract")));
            awaitQueued(server, 0);
            report(
                    "Draining it through `events`",
                    since(start),
                    server.footprint().peakResident());
            if (restart.compareTo(MAX_RESTART) > 0) throw new IllegalStateException("The restart took too long");
        }
        track.check(own, "The server");
        Bench.delete(own);
    }

    private static void awaitQueued(Served server, long count) throws IOException, InterruptedException {
        server.await(() -> {
            Thread.sleep(200);
            return server.queued() == count;
        });
    }

    private FileTrack inOneFile(Workload workload, int count, Path input) throws IOException {
        return new FileTrack(
                Variant.inFilesOf(count, workload.name(), workload, count), new Dice(seed), count, input, List.of());
    }

    private Path newFolder() throws IOException {
        return Files.createTempDirectory(folder, NAME);
    }

    private static Duration since(Instant start) {
        return Duration.between(start, Instant.now());
    }

    private static void report(String what, Duration took, long peakResident) {
        System.out.printf(
                Locale.ROOT, "| %s | %.1f s | %d MiB |%n", what, took.toMillis() / 1000.0, peakResident >> 20);
        requireSmall(peakResident);
    }
}
