package dev.millrace.bench;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how many small posts ListenHTTP makes durable in a second. The engine is killed at the last answer, and every
 * post must come out when it is started again.
 *
 * @param records in place of the usual number of posts; 0 for that
 * @param folder for all that is written
 */
record HttpBench(Contender engine, Path flow, int records, int runs, Path folder) {
    static final String NAME = "http";

    private static final int CONNECTIONS = 64;
    private static final int POSTS = 300_000;

    void run() throws IOException, InterruptedException {
        int count = records > 0 ? records : POSTS;
        var times = new ArrayList<Duration>();
        for (int run = 0; run < runs; run++) {
            Path own = Files.createTempDirectory(folder, NAME);
            times.add(time(count, own));
            check(count, own);
        }
        System.out.printf(
                Locale.ROOT,
                "| ListenHTTP | Posts | Durable posts/s |%n| --- | --- | --- |%n| %d connections | %,d | %,.0f |%n",
                CONNECTIONS,
                count,
                count * 1e9 / Bench.median(times).toNanos());
    }

    /** From the first post to the last answer, so with the JVM's warming up. */
    private Duration time(int count, Path own) throws IOException, InterruptedException {
        InetSocketAddress address = freeAddress();
        Process process = engine.start(flow, List.of("port=" + address.getPort()), own);
        try {
            while (!listens(address)) {
                if (process.waitFor(50, TimeUnit.MILLISECONDS)) throw engine.failure("ended", own);
            }
            try (var posters = new Posters(address, "/contentListener", CONNECTIONS)) {
                long start = System.nanoTime();
                posters.post(0, count, HttpBench::body);
                return Duration.ofNanos(System.nanoTime() - start);
            }
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private void check(int count, Path own) throws IOException, InterruptedException {
        if (engine.start(flow, List.of("--until-idle"), own).waitFor() != 0)
            throw engine.failure("did not recover", own);
        Set<String> missing =
                IntStream.range(0, count).mapToObj(HttpBench::body).collect(Collectors.toCollection(HashSet::new));
        try (Stream<Path> files = Files.list(own.resolve("out"))) {
            for (Path file : files.toList()) Files.readAllLines(file).forEach(missing::remove);
        }
        if (!missing.isEmpty()) throw engine.failure("lost " + missing.size() + " posts that it had answered", own);
    }

    private static String body(int number) {
        return "{\"id\":" + number + ",\"type\":\"page_view\",\"user\":\"user-" + number % 5000
                + "\",\"page\":\"/products/" + number % 97 + "\"}";
    }

    static InetSocketAddress freeAddress() throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), socket.getLocalPort());
        }
    }

    static boolean listens(InetSocketAddress address) throws IOException {
        try (var socket = new Socket()) {
            socket.connect(address);
            return true;
        } catch (ConnectException notYet) {
            return false;
        }
    }
}
