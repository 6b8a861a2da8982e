package dev.millrace.redis;

import dev.millrace.api.setting.Component;

/** The same as RedisDistributedMapCacheClientService, under the name of NiFi's lesser service. */
@Component(
        nifi = "org.apache.nifi.redis.service.SimpleRedisDistributedMapCacheClientService",
        bundle = "nifi-redis-nar")
public final class SimpleRedisDistributedMapCacheClientService extends RedisCache {
    public SimpleRedisDistributedMapCacheClientService(CacheSettings settings) {
        super(settings);
    }
}
