package dev.millrace.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.Jedis;

/** The packed program, with the connector in its own class loader, while it and Redis are killed in turn. */
@Tag("slow")
class CrashTest {
    private static final int FILES = 1500;

    @TempDir
    Path folder;

    private long count(String name) throws IOException {
        try (var files = Files.list(folder.resolve(name))) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .count();
        }
    }

    @Test
    void nothingIsLostOrTakenForItsOwnDuplicate() throws Exception {
        Path in = Files.createDirectory(folder.resolve("in"));
        Files.createDirectory(folder.resolve("out"));
        for (int i = 0; i < FILES; i++) Files.writeString(in.resolve("" + i), "value " + i);
        Path late = Files.move(in.resolve("0"), folder.resolve("0"));
        try (var server = new RedisServer(folder, "appendonly yes", "appendfsync always")) {
            Files.writeString(
                    folder.resolve("flow.yaml"),
                    CacheFlow.services("Connection String: '" + server.address() + "'", "0 secs") + """
                    steps:
                      Read:
                        GetFile: {Input Directory: in}
                        Run Schedule: 10 ms
                        routes: {success: Put}
                      Put:
                        PutDistributedMapCache: {Distributed Cache Service: Cache, Cache Entry Identifier: "${filename}"}
                        routes: {success: Detect}
                        terminate: [failure]
                      Detect:
                        DetectDuplicate: {Distributed Cache Service: Cache, Cache Entry Identifier: "seen ${filename}"}
                        routes: {non-duplicate: Write}
                        terminate: [duplicate, failure]
                      Write:
                        PutFile: {Directory: out, Conflict Resolution Strategy: replace}
                        terminate: [success, failure]
                    """);
            try (var killed = Launched.packed(folder, Map.of(), "run", "flow.yaml")) {
                killed.await("a start", () -> count("out") > 0);
            }
            long before = count("out");
            try (var second = Launched.packed(folder, Map.of(), "run", "flow.yaml")) {
                second.await("more", () -> count("out") > before);
                server.kill();
                // So that it has a reason to call, however far it has got.
                Files.move(late, in.resolve("0"));
                second.await("the outage", () -> second.output().contains("cannot be used"));
                server.start();
                second.await("the rest", () -> count("out") == FILES);
            }
            try (Jedis redis = server.client()) {
                for (int i = 0; i < FILES; i++) assertThat(redis.get("" + i)).isEqualTo("value " + i);
            }
        }
    }
}
