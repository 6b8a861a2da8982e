package dev.millrace.redis;

import static dev.millrace.testkit.Samples.flowFile;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Content;
import dev.millrace.testkit.TestFlow;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;

class CacheTest {
    @TempDir
    Path folder;

    private RedisServer server;
    private Jedis redis;
    private String pool;

    @BeforeEach
    void start() throws Exception {
        server = new RedisServer(folder);
        redis = server.client();
        pool = "Connection String: '" + server.address() + "'";
    }

    @AfterEach
    void stop() {
        if (server == null) return;
        redis.close();
        server.close();
    }

    @Test
    void entriesAreRedisStringsInTheChosenDatabase() {
        byte[] bytes = {0, -1, -61, 10};
        redis.select(3);
        redis.set("theirs", "Zürich");
        try (var flow = CacheFlow.of(pool + ", Database Index: 3")) {
            flow.feed("put", flowFile("key", "clé").withContent(Content.of(bytes)))
                    .feed("fetch", flowFile("key", "theirs"), flowFile("key", "none"))
                    .finish();
            assertThat(flow.texts("found")).containsExactly("Zürich");
            assertThat(flow.at("not found")).hasSize(1);
        }
        assertThat(redis.get("clé".getBytes(UTF_8))).isEqualTo(bytes);
        assertThat(redis.ttl("clé")).isEqualTo(-1);
    }

    @Test
    void entriesExpire() {
        try (var flow = CacheFlow.of(pool, "1 hour")) {
            flow.feed("put", textFile("a", "key", "put"))
                    .feed("detect", flowFile("key", "seen"))
                    .finish();
        }
        assertThat(List.of(redis.ttl("put"), redis.ttl("seen"))).allMatch(seconds -> seconds > 3000 && seconds <= 3600);
    }

    @Test
    void signalsAreNiFisJson() {
        redis.set("job", "{\"counts\":{\"default\":1},\"attributes\":{\"from\":\"nifi\"},\"releasableCount\":0}");
        try (var flow = CacheFlow.of(pool)) {
            flow.feed("notify", flowFile("key", "job")).finish();
            assertThat(redis.get("job"))
                    .isEqualTo("{\"counts\":{\"default\":2},\"attributes\":{\"from\":\"nifi\"},\"releasableCount\":0}");
            assertThat(flow.feed("wait", flowFile("key", "job"))
                            .finish()
                            .at("released")
                            .getFirst()
                            .attribute("from"))
                    .isEqualTo("nifi");
        }
        assertThat(redis.exists("job")).isFalse();
    }

    @Test
    void twoNodesLoseNoSignalAndAgreeOnWhoWasFirst() {
        try (var one = CacheFlow.of(pool);
                var other = CacheFlow.of(pool)) {
            for (int i = 0; i < 30; i++) {
                for (TestFlow node : List.of(one, other))
                    node.feed("notify", flowFile("key", "job")).feed("detect", CacheFlow.keyed(10 * i, 10 * i + 10));
            }
            assertThat(one.finish().at("first").size()
                            + other.finish().at("first").size())
                    .isEqualTo(300);
        }
        assertThat(redis.get("job")).startsWith("{\"counts\":{\"default\":60}");
    }

    @Test
    void aKeyOfAnotherTypeIsNamedAndHoldsUpNoOther() {
        redis.hset("key 1", "a", "b");
        try (var flow = CacheFlow.of(pool)) {
            flow.feed("detect", CacheFlow.keyed(0, 3))
                    .await("the others are through", () -> flow.at("first").size() == 2);
            assertThat(flow.bulletins().toString())
                    .contains("The Redis key \"key 1\" holds something other than a string.");
        }
        assertThat(redis.hget("key 1", "a")).isEqualTo("b");
    }

    @ParameterizedTest
    @CsvSource({"put, stored, 0 secs", "put, stored, 1 hour", "detect, first, 0 secs"})
    void dataWaitsWhileRedisIsFull(String port, String done, String timeToLive) {
        redis.configSet("maxmemory", "1");
        try (var flow = CacheFlow.of(pool, timeToLive)) {
            flow.feed(port, CacheFlow.keyed(0, 3))
                    .await("a bulletin", () -> flow.bulletins().toString().contains("OOM command not allowed"));
            redis.configSet("maxmemory", "0");
            assertThat(flow.finish().at(done)).hasSize(3);
        }
        assertThat(redis.dbSize()).isEqualTo(3);
    }

    @Test
    void signsInAndKeepsThePasswordOutOfMessages() {
        redis.aclSetUser("flow", "on", ">earlier", "~*", "+@all");
        try (var flow = CacheFlow.of(pool + ", Username: flow, Password: hunter2")) {
            flow.feed("put", CacheFlow.keyed(0, 1))
                    .await("a bulletin", () -> !flow.bulletins().isEmpty());
            assertThat(flow.bulletins().toString())
                    .contains("Redis at " + server.address() + " cannot be used. WRONGPASS")
                    .doesNotContain("hunter2");
            redis.aclSetUser("flow", ">hunter2");
            assertThat(flow.finish().at("stored")).hasSize(1);
        }
    }
}
