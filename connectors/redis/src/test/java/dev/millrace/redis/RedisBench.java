package dev.millrace.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.Race;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

/** The bare client pipelines a batch's commands, as fast programs do. */
class RedisBench {
    private static final int ENTRIES = 100_000;
    private static final int BATCH = 1000;

    @ParameterizedTest
    @ValueSource(strings = {"put", "fetch", "detect"})
    void race(String job, @TempDir Path folder) throws Exception {
        try (var server = new RedisServer(folder);
                Jedis redis = server.client()) {
            Runnable reset = () -> {
                redis.flushAll();
                if (job.equals("fetch")) bare("put", redis);
            };
            Race.run(
                    "Redis: " + job,
                    ENTRIES,
                    "entries",
                    stopwatch -> {
                        reset.run();
                        var batches = IntStream.range(0, ENTRIES / BATCH)
                                .mapToObj(i -> CacheFlow.keyed(i * BATCH, (i + 1) * BATCH))
                                .toList();
                        try (var flow = CacheFlow.of("Connection String: '" + server.address() + "'")) {
                            stopwatch.time(() -> {
                                batches.forEach(batch -> flow.feed(job, batch));
                                flow.finish();
                            });
                            assertThat(Stream.of("stored", "found", "first")
                                            .mapToInt(port -> flow.at(port).size())
                                            .sum())
                                    .isEqualTo(ENTRIES);
                        }
                    },
                    stopwatch -> {
                        reset.run();
                        stopwatch.time(() -> bare(job, redis));
                    });
        }
    }

    private static void bare(String job, Jedis redis) {
        for (int from = 0; from < ENTRIES; from += BATCH) {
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
