package dev.millrace.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.read.FlowReader;
import dev.millrace.rig.Race;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/**
 * The bare client pipelines a batch's commands, as fast programs do. Neither side keeps what succeeded. To detect
 * duplicates, both first put the batch on disk, since after a crash its keys would make it its own duplicate.
 */
class RedisBench {
    private static final int ENTRIES = 200_000;
    private static final int BATCH = 1000;

    @ParameterizedTest
    @CsvSource({
        "put, PutDistributedMapCache, success, failure",
        "fetch, FetchDistributedMapCache, success, 'not-found, failure'",
        "detect, DetectDuplicate, non-duplicate, 'duplicate, failure'"
    })
    void race(String job, String type, String expected, String others, @TempDir Path folder) throws Exception {
        try (var server = new RedisServer(folder);
                Jedis redis = server.client();
                var journal = FileChannel.open(
                        folder.resolve("journal"), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            String yaml = CacheFlow.services("Connection String: '" + server.address() + "'", "0 secs")
                    + """
                    inputs: {in: {to: Step}}
                    outputs: [unexpected]
                    steps:
                      Step:
                        %s: {Distributed Cache Service: Cache, Cache Entry Identifier: "${key}"}
                        routes: {%s: unexpected}
                        terminate: [%s]
                    """.formatted(type, others.replace(",", ": unexpected,"), expected);
            var batches = IntStream.range(0, ENTRIES / BATCH)
                    .mapToObj(i -> CacheFlow.keyed(i * BATCH, (i + 1) * BATCH))
                    .toList();
            Race.Work reset = () -> {
                redis.flushAll();
                if (job.equals("fetch")) bare("put", redis, journal);
            };
            Race.run(
                    "Redis: " + job,
                    ENTRIES,
                    "entries",
                    stopwatch -> {
                        reset.run();
                        try (var flow = TestFlow.of(FlowReader.read("flow.yaml", yaml.getBytes(UTF_8)))
                                .start()) {
                            stopwatch.time(() -> {
                                batches.forEach(batch -> flow.feed("in", batch));
                                flow.finish();
                            });
                            assertThat(flow.at("unexpected")).isEmpty();
                            assertThat(redis.dbSize()).isEqualTo(ENTRIES);
                        }
                    },
                    stopwatch -> {
                        reset.run();
                        stopwatch.time(() -> bare(job, redis, journal));
                    });
        }
    }

    private static void bare(String job, Jedis redis, FileChannel journal) throws IOException {
        for (int from = 0; from < ENTRIES; from += BATCH) {
            if (job.equals("detect")) {
                var lines = IntStream.range(from, from + BATCH).mapToObj(i -> "key " + i + ",value " + i);
                journal.write(UTF_8.encode(lines.collect(Collectors.joining("\n"))));
                journal.force(false);
            }
            try (var pipeline = redis.pipelined()) {
                for (int i = from; i < from + BATCH; i++) {
                    switch (job) {
                        case "put" -> pipeline.set("key " + i, "value " + i);
                        case "fetch" -> pipeline.get("key " + i);
                        default ->
                            pipeline.setGet(
                                    "key " + i,
                                    "value " + i,
                                    SetParams.setParams().nx());
                    }
                }
            }
        }
    }
}
