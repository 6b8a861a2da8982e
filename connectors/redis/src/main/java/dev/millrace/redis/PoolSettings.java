package dev.millrace.redis;

import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.time.Duration;
import redis.clients.jedis.ConnectionPoolConfig;

/**
 * @param maxTotal The most connections to one server. A negative number sets no limit.
 * @param maxIdle The most unused connections to keep open. A negative number sets no limit.
 * @param minIdle How many unused connections to have ready.
 * @param blocks Whether a step waits for a connection when all are in use. Otherwise it yields at once.
 * @param maxWait How long it waits.
 * @param idleTime How long an unused connection stays open.
 * @param checkInterval How often unused connections are looked over.
 * @param checkedAtOnce How many are looked over each time; -1 is all.
 * @param testOnCreate Whether to ping a new connection.
 * @param testOnBorrow Whether to ping a connection before each use.
 * @param testOnReturn Whether to ping a connection after each use.
 * @param testWhileIdle Whether to ping unused connections as they are looked over.
 */
public record PoolSettings(
        @Property("Pool - Max Total") @Default("8") int maxTotal,
        @Property("Pool - Max Idle") @Default("8") int maxIdle,

        @Property(value = "Pool - Min Idle", min = 0) @Default("0")
        int minIdle,

        @Property("Pool - Block When Exhausted") @Default("true")
        boolean blocks,

        @Property("Pool - Max Wait Time") @Default("10 seconds")
        Duration maxWait,

        @Property("Pool - Min Evictable Idle Time") @Default("60 seconds")
        Duration idleTime,

        @Property("Pool - Time Between Eviction Runs") @Default("30 seconds")
        Duration checkInterval,

        @Property("Pool - Num Tests Per Eviction Run") @Default("-1")
        int checkedAtOnce,

        @Property("Pool - Test On Create") @Default("false") boolean testOnCreate,
        @Property("Pool - Test On Borrow") @Default("false") boolean testOnBorrow,
        @Property("Pool - Test On Return") @Default("false") boolean testOnReturn,
        @Property("Pool - Test While Idle") @Default("true") boolean testWhileIdle) {

    ConnectionPoolConfig toConfig() {
        var config = new ConnectionPoolConfig();
        config.setJmxEnabled(false);
        config.setMaxTotal(maxTotal);
        config.setMaxIdle(maxIdle);
        config.setMinIdle(minIdle);
        config.setBlockWhenExhausted(blocks);
        config.setMaxWait(maxWait);
        config.setMinEvictableIdleDuration(idleTime);
        config.setTimeBetweenEvictionRuns(checkInterval);
        config.setNumTestsPerEvictionRun(checkedAtOnce);
        config.setTestOnCreate(testOnCreate);
        config.setTestOnBorrow(testOnBorrow);
        config.setTestOnReturn(testOnReturn);
        config.setTestWhileIdle(testWhileIdle);
        return config;
    }
}
