package dev.millrace.processors.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.millrace.api.Context;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.SharedMap;
import dev.millrace.api.SharedMap.Swap;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the map that Millrace keeps for a port. The host must be this machine, or the flow must have a MapCacheServer
 * with that port: the cache server of a NiFi elsewhere cannot be reached.
 */
@Component(
        nifi = "org.apache.nifi.distributed.cache.client.MapCacheClientService",
        bundle = "nifi-distributed-cache-services-nar",
        formerly = "org.apache.nifi.distributed.cache.client.DistributedMapCacheClientService")
public final class MapCacheClientService implements MapCacheClient {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[?::1]?");

    /**
     * @param host {@code localhost}; or any name, if the flow has a MapCacheServer with the port.
     * @param port The port of the MapCacheServer. With none, the map holds 10,000 entries.
     */
    @NoEffect(value = "SSL Context Service", because = "There is no socket.")
    @NoEffect(value = "Communications Timeout", because = "There is no socket.")
    public record Settings(
            @Property("Server Hostname") String host,

            @Property(value = "Server Port", min = 0, max = 65_535) @Default(MapCacheServer.DEFAULT_PORT)
            int port) {}

    private final Settings settings;
    private final boolean isLocal;
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private @Nullable Context context;

    public MapCacheClientService(Settings settings) {
        this.settings = settings;
        isLocal = LOOPBACK.matcher(settings.host().strip()).matches();
    }

    @Override
    public void start(Context started) {
        context = started;
        server();
    }

    @Override
    public Map<String, byte[]> get(Collection<String> keys) {
        var found = new HashMap<String, byte[]>();
        map().get(keys).forEach((key, value) -> found.put(key, value.getBytes(ISO_8859_1)));
        return found;
    }

    @Override
    public void put(Map<String, byte[]> entries) {
        swap(entries.entrySet().stream()
                .map(entry -> Swap.set(entry.getKey(), text(entry.getValue())))
                .toList());
    }

    @Override
    public Set<String> compareAndSet(List<Change> changes) {
        List<Swap> swaps = changes.stream()
                .map(change -> Swap.setIf(change.key(), text(change.expected()), text(change.value())))
                .toList();
        List<@Nullable String> found = swap(swaps);
        var refused = new HashSet<String>();
        for (int i = 0; i < swaps.size(); i++) {
            if (!Objects.equals(found.get(i), swaps.get(i).expected()))
                refused.add(swaps.get(i).key());
        }
        return refused;
    }

    @Override
    public long maxEntrySize() {
        return SharedMap.MAX_ENTRY;
    }

    @Override
    public void watch(Runnable listener) {
        listeners.add(listener);
    }

    @Override
    public void unwatch(Runnable listener) {
        listeners.remove(listener);
    }

    private List<@Nullable String> swap(List<Swap> swaps) {
        MapCacheServer.Settings server = server();
        List<@Nullable String> found = map().swap(swaps, server.capacity(), server.eviction());
        listeners.forEach(Runnable::run);
        return found;
    }

    private SharedMap map() {
        return requireNonNull(context, "not started").shared("cache-" + settings.port());
    }

    /** Asked each time, since an edit of the server does not restart its clients. */
    private MapCacheServer.Settings server() {
        for (MapCacheServer server : requireNonNull(context, "not started").standalone(MapCacheServer.class)) {
            if (server.settings().port() == settings.port()) return server.settings();
        }
        if (isLocal)
            return new MapCacheServer.Settings(
                    settings.port(), MapCacheServer.DEFAULT_CAPACITY, SharedMap.Eviction.LEAST_USED);
        throw new MisconfiguredException(
                "Server Hostname is \"%s\", but Millrace cannot reach a cache server on another host."
                                .formatted(settings.host())
                        + " To keep the cache in Millrace, add a MapCacheServer with the port " + settings.port()
                        + " to the flow.",
                null);
    }

    /** One character for each byte. */
    private static @Nullable String text(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, ISO_8859_1);
    }
}
