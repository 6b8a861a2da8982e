package dev.millrace.redis;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;

import dev.millrace.processors.cache.DetectDuplicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Standalone | 127.0.0.1                     | 0 | Address 1 is not a host and a port.
            Standalone | redis://:pw@127.0.0.1:1       | 0 | with no redis:// and no password.
            Standalone | 127.0.0.1:1, 127.0.0.1:2      | 0 | A standalone Redis has one address.
            Sentinel   | 127.0.0.1:1, [::1]:2          | 0 | Sentinel Master
            Cluster    | 127.0.0.1:1                   | 1 | A Redis cluster has only the database 0.
            """)
    void refusesWhatCannotWork(String mode, String servers, String database, String message) {
        assertThatProcessor(DetectDuplicate.class)
                .withNamedService(
                        "Pool",
                        RedisConnectionPoolService.class,
                        "Redis Mode",
                        mode,
                        "Connection String",
                        servers,
                        "Database Index",
                        database)
                .withService(
                        "Distributed Cache Service",
                        SimpleRedisDistributedMapCacheClientService.class,
                        "redis-connection-pool",
                        "Pool")
                .isRefused(message);
    }
}
