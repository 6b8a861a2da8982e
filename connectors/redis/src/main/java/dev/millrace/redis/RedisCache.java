package dev.millrace.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.BadDataException;
import dev.millrace.api.MapCacheClient;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.util.JedisClusterCRC16;

/** A map cache whose entries are Redis strings, under their keys in UTF-8. A batch is one round trip, or one a slot. */
abstract class RedisCache implements MapCacheClient {
    /** The default of Redis's proto-max-bulk-len. */
    private static final long MAX_ENTRY = 512L << 20;

    /**
     * Takes the milliseconds to live, then for each key a value to expect and one to set, each after a flag that says
     * whether there is one. Answers with the places of the keys that it left; or, having changed nothing, with the place
     * of one that is no string.
     */
    private static final byte[] COMPARE_AND_SET = """
            local applies, left = {}, {}
            for i, key in ipairs(KEYS) do
              local found = redis.pcall('GET', key)
              if type(found) == 'table' then return found.err:find('^WRONGTYPE') and i or found end
              applies[i] = found == (ARGV[4 * i - 2] == '1' and ARGV[4 * i - 1])
            end
            for i, key in ipairs(KEYS) do
              if not applies[i] then left[#left + 1] = i
              elseif ARGV[4 * i] == '0' then redis.call('DEL', key)
              elseif ARGV[1] == '0' then redis.call('SET', key, ARGV[4 * i + 1])
              else redis.call('SET', key, ARGV[4 * i + 1], 'PX', ARGV[1]) end
            end
            return left
            """.getBytes(UTF_8);

    private static final List<byte[]> ABSENT = List.of(bytes("0"), new byte[0]);
    private static final byte[] PRESENT = bytes("1");

    private final RedisConnectionPool pool;
    private final long millisToLive;

    RedisCache(CacheSettings settings) {
        pool = settings.pool();
        millisToLive = settings.timeToLive().isZero()
                ? 0
                : Math.max(1, settings.timeToLive().toMillis());
    }

    @Override
    public Map<String, byte[]> get(Collection<String> keys) {
        Map<String, byte[]> found = HashMap.newHashMap(keys.size());
        for (List<String> group : together(keys, key -> key)) {
            byte[][] names = group.stream().map(RedisCache::bytes).toArray(byte[][]::new);
            List<byte[]> values = pool.call(redis -> redis.mget(names));
            for (int i = 0; i < names.length; i++) {
                if (values.get(i) != null) found.put(group.get(i), values.get(i));
            }
        }
        return found;
    }

    @Override
    public void put(Map<String, byte[]> entries) {
        for (var group : together(entries.entrySet(), Map.Entry::getKey)) {
            if (millisToLive == 0) putForGood(group);
            else putForAWhile(group);
        }
    }

    @Override
    public Set<String> compareAndSet(List<Change> changes) {
        var left = new HashSet<String>();
        for (List<Change> group : together(changes, Change::key)) {
            if (addedAtOnce(group)) continue;
            var keys = new ArrayList<byte[]>();
            var arguments = new ArrayList<>(List.of(bytes(Long.toString(millisToLive))));
            for (Change change : group) {
                keys.add(bytes(change.key()));
                arguments.addAll(flagged(change.expected()));
                arguments.addAll(flagged(change.value()));
            }
            Object answer = pool.call(redis -> redis.eval(COMPARE_AND_SET, keys, arguments));
            if (!(answer instanceof List<?> places)) {
                throw new BadDataException("The Redis key \"" + keyAt(answer, group)
                        + "\" holds something other than a string. Use another key, or delete that one.");
            }
            for (Object place : places) left.add(keyAt(place, group));
        }
        return left;
    }

    @Override
    public long maxEntrySize() {
        return MAX_ENTRY;
    }

    /** New keys, the usual case, need no script. MSETNX sets all or none. */
    private boolean addedAtOnce(List<Change> changes) {
        if (millisToLive != 0) return false;
        byte[][] pairs = new byte[2 * changes.size()][];
        for (int i = 0; i < changes.size(); i++) {
            Change change = changes.get(i);
            if (change.expected() != null || change.value() == null) return false;
            pairs[2 * i] = bytes(change.key());
            pairs[2 * i + 1] = change.value();
        }
        return pool.call(redis -> redis.msetnx(pairs)) == 1;
    }

    private void putForGood(List<Map.Entry<String, byte[]>> entries) {
        byte[][] pairs = new byte[2 * entries.size()][];
        for (int i = 0; i < entries.size(); i++) {
            pairs[2 * i] = bytes(entries.get(i).getKey());
            pairs[2 * i + 1] = entries.get(i).getValue();
        }
        pool.call(redis -> redis.mset(pairs));
    }

    private void putForAWhile(List<Map.Entry<String, byte[]>> entries) {
        SetParams expiry = SetParams.setParams().px(millisToLive);
        pool.call(redis -> {
            // A cluster's pipelines follow no redirects.
            if (pool.isCluster())
                return entries.stream()
                        .map(entry -> redis.set(bytes(entry.getKey()), entry.getValue(), expiry))
                        .toList();
            try (var pipeline = redis.pipelined()) {
                var answers = entries.stream()
                        .map(entry -> pipeline.set(bytes(entry.getKey()), entry.getValue(), expiry))
                        .toList();
                pipeline.sync();
                // A refusal is thrown only when its answer is read.
                return answers.stream().map(Supplier::get).toList();
            }
        });
    }

    /** Divides the items into those that one command can name. */
    private <T> Collection<List<T>> together(Collection<T> items, Function<T, String> key) {
        if (items.isEmpty()) return List.of();
        if (!pool.isCluster()) return List.of(List.copyOf(items));
        return items.stream()
                .collect(Collectors.groupingBy(item -> JedisClusterCRC16.getSlot(bytes(key.apply(item)))))
                .values();
    }

    private static List<byte[]> flagged(byte @Nullable [] value) {
        return value == null ? ABSENT : List.of(PRESENT, value);
    }

    /** Lua counts from 1. */
    private static String keyAt(Object place, List<Change> changes) {
        return changes.get(((Long) place).intValue() - 1).key();
    }

    private static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }
}
