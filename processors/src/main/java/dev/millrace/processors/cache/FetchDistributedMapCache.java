package dev.millrace.processors.cache;

import dev.millrace.api.BadDataException;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Contents;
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
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Puts an entry of a map cache into each FlowFile's content, or into an attribute. */
@Component(
        nifi = "org.apache.nifi.processors.standard.FetchDistributedMapCache",
        routes = {
            "success: With the entry.",
            "not-found: A key has no entry.",
            "failure: It has no usable key. Penalized."
        })
public final class FetchDistributedMapCache implements Processor {
    private static final Route NOT_FOUND = new Route("not-found");
    private static final String ATTRIBUTE = "Put Cache Value In Attribute";

    /** How many FlowFiles share a round trip while entries are large, or not yet known to be small. */
    private static final int CAUTIOUS_TRIP = 64;

    private static final int SMALL_ENTRY = 8 << 10;

    /**
     * @param cache The cache to read.
     * @param keys The entry's key; or for attributes several, with commas between.
     * @param attribute The attribute to put the entry in, in place of the content. With several keys, each goes into
     *     this name with a dot and the key.
     * @param maxLength The attribute gets no more than this many characters.
     * @param charset How an entry becomes an attribute.
     */
    public record Settings(
            @Property(Caches.SERVICE) MapCacheClient cache,

            @Property(Caches.ENTRY) @Default("${hash.value}")
            Expression<String> keys,

            @Property(ATTRIBUTE) @Nullable Expression<String> attribute,

            @Property(value = "Max Length To Put In Attribute", min = 1) @Default("256")
            int maxLength,

            @Property("Character Set") @Default("UTF-8") Charset charset) {}

    private record Request(
            FlowFile file, List<String> keys, @Nullable String attribute) {}

    private final Settings settings;

    /** The size of the largest entry so far; negative before the first. */
    private final AtomicInteger largest = new AtomicInteger(-1);

    public FetchDistributedMapCache(Settings settings) {
        this.settings = settings;
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, NOT_FOUND, Route.FAILURE);
    }

    /** So that it sees what steps before it have put for earlier FlowFiles. */
    @Override
    public Purity purity() {
        return Purity.ORDERED;
    }

    @Override
    public int batchLimit() {
        return Caches.BATCH;
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        for (int from = 0, to; from < batch.size(); from = to) {
            boolean allSmall = largest.get() >= 0 && largest.get() <= SMALL_ENTRY;
            to = allSmall ? batch.size() : Math.min(batch.size(), from + CAUTIOUS_TRIP);
            fetch(batch.subList(from, to), out);
        }
    }

    private void fetch(List<FlowFile> batch, Output out) throws IOException {
        var requests = new ArrayList<Request>(batch.size());
        Set<String> keys = HashSet.newHashSet(batch.size());
        for (FlowFile file : batch) {
            try {
                requests.add(request(file));
                keys.addAll(requests.getLast().keys());
            } catch (BadDataException e) {
                out.failPenalized(Route.FAILURE, file, Caches.reason(e));
            }
        }
        Map<String, byte[]> found = keys.isEmpty() ? Map.of() : settings.cache().get(keys);
        int size = found.values().stream().mapToInt(value -> value.length).max().orElse(-1);
        largest.accumulateAndGet(size, Math::max);
        for (Request request : requests) {
            out.send(
                    found.keySet().containsAll(request.keys()) ? Route.SUCCESS : NOT_FOUND,
                    filled(request, found, out));
        }
    }

    private Request request(FlowFile file) {
        String text = Caches.key(Caches.ENTRY, settings.keys(), file);
        List<String> listed = text.indexOf(',') < 0
                ? List.of(text)
                : Arrays.stream(text.split(","))
                        .filter(key -> !key.isEmpty())
                        .map(String::strip)
                        .toList();
        if (listed.isEmpty() || listed.contains(""))
            throw new BadDataException(Caches.ENTRY + " has an empty key in \"" + text + "\". Remove it.");
        if (listed.size() > 1 && settings.attribute() == null) {
            throw new BadDataException(
                    Caches.ENTRY + " names several keys, which cannot all be the content. Set " + ATTRIBUTE + ".");
        }
        String attribute = settings.attribute() == null ? null : Caches.key(ATTRIBUTE, settings.attribute(), file);
        return new Request(file, listed.size() == 1 ? List.of(text) : listed, attribute);
    }

    private FlowFile filled(Request request, Map<String, byte[]> found, Contents room) throws IOException {
        FlowFile file = request.file();
        for (String key : request.keys()) {
            byte[] value = found.get(key);
            if (value == null) continue;
            if (request.attribute() == null) {
                ContentWriter content = room.newContent(value.length);
                content.write(value);
                return file.withContent(content.finish());
            }
            file = file.with(
                    request.keys().size() == 1 ? request.attribute() : request.attribute() + "." + key,
                    shortened(value));
        }
        return file;
    }

    private String shortened(byte[] value) {
        var text = new String(value, settings.charset());
        int end = settings.maxLength();
        if (text.length() <= end) return text;
        return text.substring(0, Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end);
    }
}
