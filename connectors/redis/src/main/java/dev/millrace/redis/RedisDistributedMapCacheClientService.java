package dev.millrace.redis;

import dev.millrace.api.setting.Component;

/** Keeps a map cache in Redis, where Wait, Notify, DetectDuplicate and the cache processors of any node can share it. */
@Component(nifi = "org.apache.nifi.redis.service.RedisDistributedMapCacheClientService", bundle = "nifi-redis-nar")
public final class RedisDistributedMapCacheClientService extends RedisCache {
    public RedisDistributedMapCacheClientService(CacheSettings settings) {
        super(settings);
    }
}
