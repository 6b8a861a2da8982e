package dev.millrace.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@code millrace serve} of the benchmark's own, on a free port of this machine, called as its terminal commands do. */
final class Served implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(20);

    /** From the start of the command until it said that it was ready. */
    final Duration startUp;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Contender command;
    private final Path folder;
    private final Process process;
    private final JsonNode contact;

    interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    /** @param arguments a flow and its parameters, or none */
    Served(String millrace, List<String> arguments, Path folder) throws IOException, InterruptedException {
        this(List.of(millrace), arguments, folder);
    }

    /** @param millrace the words that start the command */
    Served(List<String> millrace, List<String> arguments, Path folder) throws IOException, InterruptedException {
        this.command = new Contender(
                "millrace serve",
                Stream.concat(millrace.stream(), Stream.of("serve", "--port", "0", "--data", "data"))
                        .toList(),
                Duration.ZERO);
        this.folder = folder;
        Path contactFile = folder.resolve("data/server.json");
        // A server that was killed has left its own.
        Files.deleteIfExists(contactFile);
        long start = System.nanoTime();
        this.process = command.start(arguments, folder);
        try {
            await(() -> Files.exists(contactFile));
            this.startUp = Duration.ofNanos(System.nanoTime() - start);
            this.contact = JsonMapper.shared().readTree(contactFile);
            get("/api/health/ready");
        } catch (IOException | InterruptedException | RuntimeException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    JsonNode get(String path) throws IOException, InterruptedException {
        return send(request(path));
    }

    JsonNode post(String path, Object body) throws IOException, InterruptedException {
        return send(request(path)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(JsonMapper.shared().writeValueAsString(body))));
    }

    /** Listens to a stream until the server is closed, and counts its events. */
    AtomicLong listen(String path) {
        var events = new AtomicLong();
        var unused = http.sendAsync(request(path).build(), HttpResponse.BodyHandlers.ofLines())
                .thenAcceptAsync(answer -> answer.body()
                        .filter(line -> line.startsWith("data:"))
                        .forEach(line -> events.incrementAndGet()));
        return events;
    }

    void await(Condition condition) throws IOException, InterruptedException {
        for (long start = System.nanoTime(); !condition.holds(); Thread.sleep(10)) {
            if (!process.isAlive()) throw command.failure("ended", folder);
            if (System.nanoTime() - start > PATIENCE.toNanos()) throw command.failure("took too long", folder);
        }
    }

    /** As {@code kill -9} does. */
    void kill() {
        process.destroyForcibly();
        close();
    }

    /** The FlowFiles in all queues. */
    long queued() throws IOException, InterruptedException {
        return get("/api/statistics")
                .get("queues")
                .valueStream()
                .mapToLong(queue -> queue.get("count").asLong())
                .sum();
    }

    Footprint footprint() {
        return new Footprint(process.pid());
    }

    Duration cpu() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    long residentBytes() throws IOException, InterruptedException {
        Process ps = new ProcessBuilder("ps", "-o", "rss=", "-p", Long.toString(process.pid())).start();
        String kilobytes = new String(ps.getInputStream().readAllBytes(), UTF_8).strip();
        ps.waitFor();
        return Long.parseLong(kilobytes) << 10;
    }

    @Override
    public void close() {
        http.shutdownNow();
        process.destroy();
        process.onExit().join();
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(contact.get("url").asString()).resolve(path))
                .header("Authorization", "Bearer " + contact.get("token").asString());
    }

    private JsonNode send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<String> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200)
            throw command.failure("answered " + answer.statusCode() + " " + answer.body(), folder);
        return JsonMapper.shared().readTree(answer.body());
    }
}
