package dev.millrace.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.FreePorts;
import dev.millrace.rig.SelfSigned;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;

@Tag("slow")
class SetupsTest {
    @TempDir
    Path folder;

    @Test
    void followsTheMasterThatTheSentinelsName() throws Exception {
        try (var master = new RedisServer(folder, "repl-diskless-sync-delay 0");
                var replica = new RedisServer(folder, "replicaof 127.0.0.1 " + master.port);
                Jedis copy = replica.client();
                var idle = CacheFlow.of("Connection String: '" + master.address() + "'")) {
            idle.feed("detect", CacheFlow.keyed(0, 5))
                    .await(
                            "the replica has it",
                            () -> copy.info("replication").contains("link_status:up") && copy.dbSize() == 5);
            try (var sentinel = new RedisServer(
                            folder,
                            "requirepass watch",
                            "sentinel monitor main 127.0.0.1 " + master.port + " 1",
                            "sentinel down-after-milliseconds main 1000");
                    Jedis watcher = sentinel.client();
                    var flow = CacheFlow.of(
                            "Redis Mode: Sentinel, Sentinel Master: main, Sentinel Password: watch, Connection String: '"
                                    + sentinel.address() + "'")) {
                watcher.auth("watch");
                flow.await(
                        "the replica is known",
                        () -> watcher.sentinelReplicas("main").toString().contains("master-link-status=ok"));
                assertThat(flow.feed("detect", CacheFlow.keyed(0, 1)).finish().at("duplicate"))
                        .hasSize(1);
                master.kill();
                flow.feed("detect", CacheFlow.keyed(1, 10))
                        .await("the failover", () -> flow.at("first").size() == 5);
                assertThat(flow.finish().at("duplicate")).hasSize(5);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 secs", "1 hour"})
    void spreadsKeysOverACluster(String timeToLive) throws Exception {
        int bus = FreePorts.next();
        try (var one = new RedisServer(folder, "cluster-enabled yes", "cluster-port " + FreePorts.next());
                var other = new RedisServer(folder, "cluster-enabled yes", "cluster-port " + bus);
                Jedis first = one.client();
                Jedis second = other.client();
                var flow =
                        CacheFlow.of("Redis Mode: Cluster, Connection String: '" + one.address() + "'", timeToLive)) {
            first.clusterAddSlotsRange(0, 8191);
            second.clusterAddSlotsRange(8192, 16_383);
            first.sendCommand(Protocol.Command.CLUSTER, "MEET", "127.0.0.1", "" + other.port, "" + bus);
            flow.await(
                    "the cluster is up",
                    () -> Stream.of(first, second)
                            .allMatch(node -> node.clusterInfo().contains("cluster_state:ok")));
            flow.feed("put", CacheFlow.keyed(0, 50))
                    .finish()
                    .feed("fetch", CacheFlow.keyed(0, 60))
                    .finish();
            flow.feed("detect", CacheFlow.keyed(100, 150))
                    .feed("detect", CacheFlow.keyed(140, 160))
                    .finish();
            assertThat(flow.texts("found")).hasSize(50).startsWith("value 0", "value 1");
            assertThat(flow.at("duplicate")).hasSize(10);
            assertThat(List.of(first.dbSize(), second.dbSize())).allMatch(keys -> keys > 20);
        }
    }

    @Test
    void checksTheCertificateAndTheName() throws Exception {
        SelfSigned key = SelfSigned.in(folder);
        String tls = ", SSL Context Service: {StandardSSLContextService: {%s: '%s', %s: %s, %s: %s}}"
                .formatted((Object[]) key.trust());
        try (var server = new RedisServer(
                        folder,
                        "port 0",
                        "tls-port PORT",
                        "tls-auth-clients no",
                        "tls-cert-file " + key.pem(),
                        "tls-key-file " + key.pem());
                var trusting = CacheFlow.of("Connection String: '" + server.address() + "'" + tls);
                var misnamed = CacheFlow.of("Connection String: 'localhost:" + server.port + "'" + tls)) {
            assertThat(trusting.feed("put", CacheFlow.keyed(0, 1)).finish().at("stored"))
                    .hasSize(1);
            misnamed.feed("put", CacheFlow.keyed(0, 1))
                    .await("a bulletin", () -> !misnamed.bulletins().isEmpty());
            assertThat(misnamed.bulletins().getFirst()).contains("No name matching localhost");
        }
    }
}
