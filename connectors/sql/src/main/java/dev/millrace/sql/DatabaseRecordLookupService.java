package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Context;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.OutageException;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.record.Type;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks a key up in a database table, and gives the first matching row as a record. The keys of a batch that are not in
 * the cache share their queries.
 */
@Component(nifi = "org.apache.nifi.lookup.db.DatabaseRecordLookupService", bundle = "nifi-lookup-services-nar")
public final class DatabaseRecordLookupService implements LookupService {
    private static final String NAME = "(?:[\\p{L}\\p{N}_$]++|\"[^\"\\\\?]++\"|`[^`\\\\?]++`|\\[[\\p{L}\\p{N}_$ ]++])";
    private static final Pattern QUALIFIED_NAME = Pattern.compile(NAME + "(?:\\." + NAME + "){0,3}");

    /**
     * @param database The pool that connects to the database.
     * @param table The table, as it would be written in SQL. One that comes from attributes must be only a name.
     * @param keyColumn The column that is compared with the key.
     * @param valueColumns The columns to give, separated by commas; all of them if this is not set. Any that come from
     *     attributes must be only names.
     * @param cacheSize How many rows to remember. With 0, every batch asks the database. A key that has no row is never
     *     remembered.
     * @param cacheExpiration How long a row is remembered after it was read.
     * @param defaultPrecision The number of digits of a decimal column that declares none. A longer value widens it.
     * @param defaultScale How many of those digits follow the point. A longer value widens it.
     */
    @NoEffect(
            value = {"Clear Cache on Enabled", "dbrecord-lookup-clear-cache-on-enabled"},
            because = "The service always starts with an empty cache.")
    public record Settings(
            @Property(value = "Database Connection Pooling Service", nifi23 = "dbrecord-lookup-dbcp-service")
            Database database,

            @Property(value = "Table Name", nifi23 = "dbrecord-lookup-table-name")
            Expression<String> table,

            @Property(value = "Lookup Key Column", nifi23 = "dbrecord-lookup-key-column", environment = true)
            String keyColumn,

            @Property(value = "Lookup Value Columns", nifi23 = "dbrecord-lookup-value-columns") @Nullable
            Expression<String> valueColumns,

            @Property(value = "Cache Size", nifi23 = "dbrecord-lookup-cache-size", environment = true, min = 0)
            @Default("0")
            int cacheSize,

            @Property(value = "Cache Expiration", environment = true) @Nullable
            Duration cacheExpiration,

            @Property(value = "Default Decimal Precision", nifi23 = "dbf-default-precision", min = 1) @Default("10")
            Expression<Integer> defaultPrecision,

            @Property(value = "Default Decimal Scale", nifi23 = "dbf-default-scale", min = 0) @Default("0")
            Expression<Integer> defaultScale) {}

    private record ScopedKey(KeyQuery query, Object key) {}

    private final Settings settings;

    /** The query, unless it depends on the FlowFile. */
    private final @Nullable KeyQuery fixedQuery;

    private @Nullable Cache<Object, DataRecord> cache;

    public DatabaseRecordLookupService(Settings settings) {
        this.settings = settings;
        boolean fixed = Stream.of(
                        settings.table(), settings.valueColumns(), settings.defaultPrecision(), settings.defaultScale())
                .allMatch(setting -> setting == null || setting.constant().isPresent());
        this.fixedQuery = fixed ? query(FlowFile.create(Bytes.EMPTY, 0)) : null;
    }

    @Override
    public void start(Context context) {
        if (settings.cacheSize() == 0) return;
        Caffeine<Object, Object> builder =
                Caffeine.newBuilder().maximumSize(settings.cacheSize()).executor(Runnable::run);
        Duration expiration = settings.cacheExpiration();
        if (expiration != null && expiration.isPositive()) {
            Clock clock = context.clock();
            builder.expireAfterWrite(expiration).ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()));
        }
        cache = builder.build();
    }

    @Override
    public List<String> keyNames() {
        return List.of("key");
    }

    @Override
    public @Nullable Object[] lookUp(List<Object> keys, FlowFile attributes) {
        KeyQuery query = fixedQuery != null ? fixedQuery : query(attributes);
        @Nullable Object[] rows = new Object[keys.size()];
        var missing = new BitSet();
        for (int i = 0; i < rows.length; i++) {
            Object key = keys.get(i);
            if (key == null) continue;
            if (cache != null) rows[i] = cache.getIfPresent(identity(query, key));
            if (rows[i] == null && !(key instanceof String text && text.isBlank())) missing.set(i);
        }
        if (!missing.isEmpty()) fillIn(query, keys, missing, rows);
        return rows;
    }

    private void fillIn(KeyQuery query, List<Object> keys, BitSet missing, @Nullable Object[] rows) {
        var places = new HashMap<Object, Integer>();
        var distinct = new ArrayList<Object>();
        missing.stream().mapToObj(keys::get).forEach(key -> {
            if (places.putIfAbsent(identity(query, key), distinct.size()) == null) distinct.add(checked(key));
        });
        @Nullable DataRecord[] found = fetch(query, distinct);
        missing.stream().forEach(i -> rows[i] = found[requireNonNull(places.get(identity(query, keys.get(i))))]);
        places.forEach((identity, place) -> {
            DataRecord row = found[place];
            if (cache != null && row != null) cache.put(identity, row);
        });
    }

    private @Nullable DataRecord[] fetch(KeyQuery query, List<Object> keys) {
        Database database = settings.database();
        try (Connection connection = database.connect()) {
            try {
                return query.find(connection, keys);
            } catch (SQLException e) {
                RuntimeException failure = sort(e, query);
                // The connection may be the trouble: to a SQLite file that has been replaced, for example.
                if (failure instanceof OutageException) database.discard(connection);
                throw failure;
            }
        } catch (SQLException e) {
            throw sort(e, query);
        }
    }

    private RuntimeException sort(SQLException failure, KeyQuery query) {
        Database database = settings.database();
        String problem = "The lookup %s failed on %s: %s. "
                .formatted(query.sql(), database.address(), database.explain(failure));
        if (SqlFailures.blamesValue(failure)) {
            return new BadDataException(problem
                    + "Give the key a type and value that the column %s can be compared with."
                            .formatted(settings.keyColumn()));
        }
        if (!SqlFailures.blamesStatement(failure)) return new OutageException(problem + "Check the database.");
        String message = problem + "Check the table and column names, and the user's rights to them.";
        // A name from one FlowFile's attributes must not hold up all the others.
        return fixedQuery == null ? new BadDataException(message) : new OutageException(message);
    }

    /** What stands for a key in a map. */
    private Object identity(KeyQuery query, Object key) {
        Object comparable = key instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : key;
        return fixedQuery != null ? comparable : new ScopedKey(query, comparable);
    }

    private Object checked(Object key) {
        if (key instanceof DataRecord || key instanceof List || key instanceof Map) {
            throw new BadDataException(
                    "The lookup key is a record, array or map. Select one value to compare with the column %s."
                            .formatted(settings.keyColumn()));
        }
        return key;
    }

    private KeyQuery query(FlowFile file) {
        Expression<String> valueColumns = settings.valueColumns();
        String columns = valueColumns == null
                ? ""
                : Stream.of(valueColumns.evaluate(file).split(","))
                        .filter(column -> !column.isBlank())
                        .map(column -> column.strip().equals("*") ? "*" : name(column, valueColumns))
                        .distinct()
                        .collect(Collectors.joining(","));
        String table = name(settings.table().evaluate(file), settings.table());
        String sql = "SELECT %s FROM %s WHERE %s = ?"
                .formatted(columns.isEmpty() ? "*" : columns, table, settings.keyColumn());
        int scale = settings.defaultScale().evaluate(file);
        return new KeyQuery(
                sql, new Type.Decimal(Math.max(settings.defaultPrecision().evaluate(file), scale), scale));
    }

    /** The author of a flow may write any SQL here, but data may only name things. */
    private static String name(String text, Expression<String> source) {
        if (source.constant().isEmpty() && !QUALIFIED_NAME.matcher(text.strip()).matches()) {
            throw new BadDataException(
                    "%s gives \"%s\", which is not the name of a table or column. Check the attributes."
                            .formatted(source.text(), text));
        }
        return text.strip();
    }
}
