package dev.millrace.processors.cache;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.MapCacheClient;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Purity;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a key for each FlowFile in a map cache, and routes apart those whose key is known. A FlowFile that a crash
 * or a rollback brings here again is not its own duplicate.
 */
@Component(
        nifi = "org.apache.nifi.processors.standard.DetectDuplicate",
        routes = {
            "non-duplicate: The first with its key.",
            "duplicate: Another had its key.",
            "failure: It has no usable key. Penalized."
        })
public final class DetectDuplicate implements Processor {
    /** On a duplicate: the description of the first FlowFile with its key. */
    @Writes
    static final String ORIGINAL = "original.flowfile.description";

    private static final Route DUPLICATE = new Route("duplicate");
    private static final Route FIRST = new Route("non-duplicate");

    /**
     * @param cache The cache that remembers the keys. It must have room for all that matter.
     * @param key What makes two FlowFiles the same.
     * @param description What to remember of the first FlowFile, for its duplicates.
     * @param ageOff How long a key is remembered. If unset, until the cache is full.
     * @param remembers Whether to add new keys. Otherwise it only checks, and another step adds them.
     */
    public record Settings(
            @Property(Caches.SERVICE) MapCacheClient cache,

            @Property(Caches.ENTRY) @Default("${hash.value}")
            Expression<String> key,

            @Property("FlowFile Description") @Default("") Expression<String> description,
            @Property("Age Off Duration") @Nullable Duration ageOff,

            @Property("Cache The Entry Identifier") @Default("true")
            boolean remembers) {}

    private record Arrival(FlowFile file, String key, Sighting sighting) {}

    private final Settings settings;
    private @Nullable Context context;

    public DetectDuplicate(Settings settings) {
        this.settings = settings;
    }

    @Override
    public void start(Context started) {
        context = started;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(FIRST, DUPLICATE, Route.FAILURE);
    }

    @Override
    public Purity purity() {
        return Purity.EFFECT;
    }

    @Override
    public boolean needsLastingIds() {
        return settings.remembers();
    }

    @Override
    public Optional<String> bestEffortWhenStateless() {
        return settings.remembers()
                ? Optional.of("after a crash, what its stateless group repeats counts as a duplicate")
                : Optional.empty();
    }

    @Override
    public int batchLimit() {
        return 4 * Caches.BATCH;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        long now = requireNonNull(context).clock().millis();
        var arrivals = new ArrayList<Arrival>();
        var claims = new LinkedHashMap<String, Sighting>();
        for (FlowFile file : batch) {
            try {
                Arrival arrival = arrival(file, now);
                arrivals.add(arrival);
                claims.putIfAbsent(arrival.key(), arrival.sighting());
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, Caches.reason(e));
            }
        }
        if (settings.remembers()) out.afterRollback(() -> withdraw(claims));
        Map<String, Sighting> firsts = claim(claims, now);
        for (Arrival arrival : arrivals) {
            Sighting first = firsts.get(arrival.key());
            if (first == null || first.passage().equals(arrival.sighting().passage())) {
                out.count("Non-Duplicate Files Processed", 1);
                out.send(FIRST, arrival.file());
            } else {
                out.count("Duplicates Detected", 1);
                out.send(DUPLICATE, arrival.file().with(ORIGINAL, first.description()));
            }
        }
    }

    private Arrival arrival(FlowFile file, long now) {
        String key = Caches.key(Caches.ENTRY, settings.key(), file);
        var sighting =
                new Sighting(now, settings.description().evaluate(file), Caches.passage(requireNonNull(context), file));
        Caches.requireFits(settings.cache(), key, sighting.toBytes().length);
        return new Arrival(file, key, sighting);
    }

    /** Returns the first sighting of each key that has one. */
    private Map<String, Sighting> claim(Map<String, Sighting> claims, long now) {
        var firsts = new HashMap<String, Sighting>();
        Duration ageOff = settings.ageOff();
        Caches.update(settings.cache(), claims.keySet(), (key, current) -> {
            Sighting known = current == null ? null : Sighting.parse(current);
            if (known != null && (ageOff == null || known.time() > now - ageOff.toMillis())) {
                firsts.put(key, known);
                return current;
            }
            if (!settings.remembers()) return current;
            Sighting claim = requireNonNull(claims.get(key));
            firsts.put(key, claim);
            return claim.toBytes();
        });
        return firsts;
    }

    /** A stateless group's source will give the same data again under new ids. */
    private void withdraw(Map<String, Sighting> claims) {
        Caches.update(
                settings.cache(),
                claims.keySet(),
                (key, current) ->
                        Arrays.equals(current, requireNonNull(claims.get(key)).toBytes()) ? null : current);
    }
}
