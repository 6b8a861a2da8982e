package dev.millrace.redis;

import dev.millrace.api.Service;
import java.util.function.Function;
import redis.clients.jedis.UnifiedJedis;

/** A service that holds connections to Redis. Any thread may use it. */
public interface RedisConnectionPool extends Service {
    /** @throws OutageException if Redis is away or refuses; the commands may have been carried out */
    <T> T call(Function<UnifiedJedis, T> commands);

    /** Whether the keys of one command must share a hash slot. */
    boolean isCluster();
}
