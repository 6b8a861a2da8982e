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
import dev.millrace.api.record.Schema;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the first row of a table for each key, from a cache or in queries that the keys of a batch share. */
class TableLookup implements LookupService {
    /**
     * @param database The pool that connects to the database.
     * @param table The table, as it would be written in SQL. One that comes from attributes must be only a name.
     * @param keyColumn The column that is compared with the key.
     * @param cacheSize How many rows to remember. With 0, every batch asks the database. A key that has no row is never
     *     remembered.
     * @param cacheExpiration How long a row is remembered after it was read.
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

            @Property(value = "Cache Size", nifi23 = "dbrecord-lookup-cache-size", environment = true, min = 0)
            @Default("0")
            int cacheSize,

            @Property(value = "Cache Expiration", environment = true) @Nullable
            Duration cacheExpiration) {}

    private record Search(ConnectionPool database, KeyQuery query) {}

    private record ScopedKey(Search search, Object key) {}

    private final Settings settings;
    private final @Nullable Expression<String> valueColumns;
    private final Function<FlowFile, RowReader.Options> reading;

    /** The query, unless it depends on the FlowFile. */
    private final @Nullable KeyQuery fixedQuery;

    private @Nullable Cache<Object, DataRecord> cache;
    private volatile @Nullable Schema lastSchema;

    /**
     * @param valueColumns null for all
     * @param readsAlike whether rows are read in the same way for every FlowFile
     */
    TableLookup(
            Settings settings,
            @Nullable Expression<String> valueColumns,
            Function<FlowFile, RowReader.Options> reading,
            boolean readsAlike) {
        this.settings = settings;
        this.valueColumns = valueColumns;
        this.reading = reading;
        boolean fixed = readsAlike
                && settings.table().constant().isPresent()
                && (valueColumns == null || valueColumns.constant().isPresent());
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
        var search =
                new Search(settings.database().choose(attributes), fixedQuery != null ? fixedQuery : query(attributes));
        @Nullable Object[] rows = new Object[keys.size()];
        var missing = new BitSet();
        for (int i = 0; i < rows.length; i++) {
            Object key = keys.get(i);
            if (key == null) continue;
            if (cache != null) rows[i] = cache.getIfPresent(identity(search, key));
            if (rows[i] == null && !(key instanceof String text && text.isBlank())) missing.set(i);
        }
        if (!missing.isEmpty()) fillIn(search, keys, missing, rows);
        return rows;
    }

    private void fillIn(Search search, List<Object> keys, BitSet missing, @Nullable Object[] rows) {
        var places = new HashMap<Object, Integer>();
        var distinct = new ArrayList<Object>();
        missing.stream().mapToObj(keys::get).forEach(key -> {
            if (places.putIfAbsent(identity(search, key), distinct.size()) == null) distinct.add(checked(key));
        });
        @Nullable DataRecord[] found = fetch(search, distinct);
        for (int i = 0; i < found.length; i++) {
            if (found[i] != null) found[i] = withKnownSchema(found[i]);
        }
        missing.stream().forEach(i -> rows[i] = found[requireNonNull(places.get(identity(search, keys.get(i))))]);
        places.forEach((identity, place) -> {
            DataRecord row = found[place];
            if (cache != null && row != null) cache.put(identity, row);
        });
    }

    /** Each query has a schema of its own. Rows that share one object are told to be alike at a glance. */
    private DataRecord withKnownSchema(DataRecord row) {
        Schema known = lastSchema;
        if (known != null && known.equals(row.schema())) return row.with(known, new int[0], new Object[0]);
        lastSchema = row.schema();
        return row;
    }

    private @Nullable DataRecord[] fetch(Search search, List<Object> keys) {
        ConnectionPool database = search.database();
        try (Connection connection = database.connect()) {
            try {
                return search.query().find(connection, keys);
            } catch (SQLException e) {
                RuntimeException failure = sort(e, search);
                // The connection may be the trouble: to a SQLite file that has been replaced, for example.
                if (failure instanceof OutageException) database.discard(connection);
                throw failure;
            }
        } catch (SQLException e) {
            throw sort(e, search);
        }
    }

    private RuntimeException sort(SQLException failure, Search search) {
        ConnectionPool database = search.database();
        String problem = "The lookup %s failed on %s: %s. "
                .formatted(search.query().sql(), database.address(), database.explain(failure));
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
    private Object identity(Search search, Object key) {
        Object comparable = key instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : key;
        boolean isOnlySearch = fixedQuery != null && search.database().equals(settings.database());
        return isOnlySearch ? comparable : new ScopedKey(search, comparable);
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
        String columns = Names.list(valueColumns, file).stream().distinct().collect(Collectors.joining(","));
        String table = Names.checked(settings.table().evaluate(file), settings.table());
        String sql = "SELECT %s FROM %s WHERE %s = ?"
                .formatted(columns.isEmpty() ? "*" : columns, table, settings.keyColumn());
        return new KeyQuery(sql, reading.apply(file));
    }
}
