package dev.millrace.processors.cache;

import dev.millrace.api.SharedMap;
import dev.millrace.api.StandaloneService;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;

/**
 * Declares a map that Millrace keeps itself, for the MapCacheClientServices that name its port. The map is durable, and
 * in a cluster it is one for all nodes. No socket is opened, so other programs cannot reach it.
 */
@Component(
        nifi = "org.apache.nifi.distributed.cache.server.map.MapCacheServer",
        bundle = "nifi-distributed-cache-services-nar",
        formerly = "org.apache.nifi.distributed.cache.server.map.DistributedMapCacheServer")
public record MapCacheServer(Settings settings) implements StandaloneService {
    static final String DEFAULT_PORT = "4557";
    static final int DEFAULT_CAPACITY = 10_000;

    /**
     * @param port The number that clients know the map by.
     * @param capacity Beyond this many entries, some go.
     * @param eviction Which go first. Uses are counted since the last restart.
     */
    @NoEffect(value = "Persistence Directory", because = "The map is always kept, in the data folder or the cluster.")
    @NoEffect(value = "SSL Context Service", because = "There is no socket.")
    @NoEffect(
            value = {"Maximum Read Size", "maximum-read-size"},
            because = "There is no socket.")
    public record Settings(
            @Property(value = "Port", min = 0, max = 65_535) @Default(DEFAULT_PORT)
            int port,

            @Property(value = "Maximum Cache Entries", min = 1) @Default("" + DEFAULT_CAPACITY)
            int capacity,

            @Property("Eviction Strategy") @Default("LEAST_USED")
            SharedMap.Eviction eviction) {}
}
