package dev.millrace.redis;

import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.FlowFile;
import dev.millrace.flow.read.FlowReader;
import dev.millrace.testkit.TestFlow;
import java.util.List;
import java.util.stream.IntStream;

/** Flows around the steps that use a cache. Each step has an input port, and a port for each route, named after it. */
final class CacheFlow {
    private CacheFlow() {}

    static String services(String pool, String timeToLive) {
        return """
                services:
                  Pool: {RedisConnectionPoolService: {%s}}
                  Cache: {RedisDistributedMapCacheClientService: {Redis Connection Pool: Pool, TTL: %s}}
                """.formatted(pool, timeToLive);
    }

    static TestFlow of(String pool) {
        return of(pool, "0 secs");
    }

    static TestFlow of(String pool, String timeToLive) {
        return TestFlow.of(FlowReader.read("flow.yaml", (services(pool, timeToLive) + """
                inputs: {put: {to: Put}, fetch: {to: Fetch}, detect: {to: Detect}, notify: {to: Notify}, wait: {to: Wait}}
                outputs: [stored, found, not found, first, duplicate, notified, released, failed]
                steps:
                  Put:
                    PutDistributedMapCache: {Distributed Cache Service: Cache, Cache Entry Identifier: "${key}"}
                    Yield Duration: 10 ms
                    routes: {success: stored, failure: failed}
                  Fetch:
                    FetchDistributedMapCache: {Distributed Cache Service: Cache, Cache Entry Identifier: "${key}"}
                    Yield Duration: 10 ms
                    routes: {success: found, not-found: not found, failure: failed}
                  Detect:
                    DetectDuplicate: {Distributed Cache Service: Cache, Cache Entry Identifier: "${key}"}
                    Yield Duration: 10 ms
                    routes: {non-duplicate: first, duplicate: duplicate, failure: failed}
                  Notify:
                    Notify: {Distributed Cache Service: Cache, Release Signal Identifier: "${key}"}
                    routes: {success: notified, failure: failed}
                  Wait:
                    Wait: {Distributed Cache Service: Cache, Release Signal Identifier: "${key}", Target Signal Count: 2}
                    routes: {success: released, wait: Wait, expired: failed, failure: failed}
                """).getBytes(UTF_8)))
                .start();
    }

    static List<FlowFile> keyed(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> textFile("value " + i, "key", "key " + i))
                .toList();
    }
}
