package dev.millrace.redis;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.time.Duration;

/**
 * @param pool The connections to Redis.
 * @param timeToLive How long after its last change Redis forgets an entry. With 0 it never does.
 */
public record CacheSettings(
        @Property(value = "Redis Connection Pool", nifi23 = "redis-connection-pool")
        RedisConnectionPool pool,

        @Property(value = "TTL", nifi23 = "redis-cache-ttl") @Default("0 secs")
        Duration timeToLive) {}
