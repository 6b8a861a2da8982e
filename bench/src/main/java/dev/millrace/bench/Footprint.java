package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a JVM on this machine takes up. It reads {@code /proc}, so it needs Linux. */
record Footprint(long pid) {
    private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

    /** The bytes on the heap after a full collection, which this causes. */
    long liveHeap() throws IOException, InterruptedException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Process process = new ProcessBuilder(jcmd, Long.toString(pid), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String histogram = new String(process.getInputStream().readAllBytes(), UTF_8);
        Matcher total = TOTAL.matcher(histogram);
        if (process.waitFor() != 0 || !total.find()) throw new IOException("jcmd failed:\n" + histogram);
        return Long.parseLong(total.group(1));
    }

    long threads() throws IOException {
        return count("task");
    }

    long fileHandles() throws IOException {
        return count("fd");
    }

    /** The most bytes that it has had resident so far; 0 once it has ended. */
    long peakResident() throws IOException {
        try {
            return Files.readAllLines(proc("status")).stream()
                    .filter(line -> line.startsWith("VmHWM:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException e) {
            if (ProcessHandle.of(pid).isPresent()) throw e;
            return 0;
        }
    }

    /** Counts the files that are directly in the folder, and copes with their going meanwhile. */
    static long bytesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    private long count(String what) throws IOException {
        try (Stream<Path> entries = Files.list(proc(what))) {
            return entries.count();
        }
    }

    private Path proc(String what) {
        return Path.of("/proc", Long.toString(pid), what);
    }
}
