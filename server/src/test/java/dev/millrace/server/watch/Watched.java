package dev.millrace.server.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.server.Client;
import dev.millrace.server.TestServer;
import dev.millrace.server.http.Role;
import dev.millrace.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A server whose flow reads the files that a test puts into a folder. Its steps' ids are their names. */
public final class Watched implements AutoCloseable {
    public final TestServer server;
    public final Client operator;
    private final Path folder;

    /** @param yaml can name the parameters {@code in} and {@code out} */
    public Watched(Path folder, String yaml) throws IOException {
        this.folder = folder;
        Files.createDirectories(folder.resolve("in"));
        String parameters =
                "parameters: {in: '%s', out: '%s'}\n".formatted(folder.resolve("in"), folder.resolve("out"));
        this.server = TestServer.start(folder, parameters + yaml);
        this.operator = server.as(Role.OPERATOR);
    }

    public void put(String name, String content) throws IOException {
        Files.move(
                Files.writeString(folder.resolve(name), content),
                folder.resolve("in").resolve(name));
    }

    public Workspace workspace() {
        return server.server().workspace();
    }

    public void stop(String... steps) {
        workspace().stop(List.of(steps));
        workspace().engine().stopSteps(List.of(steps)).await();
    }

    /** The id of the connection between two steps. */
    public String connection(String from, String to) {
        return workspace().current().review().runnable().connections().stream()
                .filter(each -> each.fromId().equals(from) && each.toId().equals(to))
                .findAny()
                .orElseThrow()
                .id();
    }

    /** The path of that connection's queue. */
    public String queue(String from, String to) {
        return "/api/queues/" + TestServer.encode(connection(from, to));
    }

    public Statistics await(Predicate<Statistics> condition) throws InterruptedException {
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20); ; Thread.sleep(20)) {
            Statistics now = operator.get("/api/statistics", Statistics.class);
            if (condition.test(now)) return now;
            assertThat(System.nanoTime())
                    .as("waiting at %s after %s", now, server.log())
                    .isLessThan(deadline);
        }
    }

    public void awaitQueued(String from, String to, long count) throws InterruptedException {
        await(now -> now.queues().get(connection(from, to)).count() == count);
    }

    public ContentView view(String content, String query) {
        return operator.get("/api/" + content + query, ContentView.class);
    }

    @Override
    public void close() {
        server.close();
    }
}
