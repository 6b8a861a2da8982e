package dev.millrace.processors.cache;

import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks keys up in a map cache, and gives each entry as text. */
@Component(nifi = "org.apache.nifi.lookup.DistributedMapCacheLookupService", bundle = "nifi-lookup-services-nar")
public record DistributedMapCacheLookupService(Settings settings) implements LookupService {
    /**
     * @param cache The cache to read.
     * @param charset How an entry becomes text.
     */
    public record Settings(
            @Property(value = Caches.SERVICE, nifi23 = "distributed-map-cache-service")
            MapCacheClient cache,

            @Property(value = "Character Encoding", nifi23 = "character-encoding") @Default("UTF-8")
            Charset charset) {}

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        List<String> names = keys.stream().map(Object::toString).toList();
        Map<String, byte[]> found = settings.cache().get(names);
        var values = new Object[names.size()];
        for (int i = 0; i < values.length; i++) {
            byte[] value = found.get(names.get(i));
            if (value != null) values[i] = new String(value, settings.charset());
        }
        return values;
    }
}
