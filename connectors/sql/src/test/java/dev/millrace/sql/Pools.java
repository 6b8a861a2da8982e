package dev.millrace.sql;

import dev.millrace.api.Context;
import dev.millrace.api.Severity;
import dev.millrace.api.SharedMap;
import dev.millrace.api.record.DataRecord;
import dev.millrace.api.record.LookupService;
import dev.millrace.api.setting.Secret;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import dev.millrace.testkit.Samples;
import dev.millrace.testkit.TestClock;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts pools and lookups for a test, keeps their bulletins and their clock, and closes them. */
final class Pools implements Context, AutoCloseable {
    final List<String> bulletins = new CopyOnWriteArrayList<>();
    final TestClock time = new TestClock(Instant.EPOCH);

    private final List<ConnectionPool> started = new ArrayList<>();

    ConnectionPool open(String url, String driver) {
        return open(url, driver, null, null, 8, Map.of());
    }

    ConnectionPool open(
            String url, String driver, String locations, String password, int connections, Map<String, String> more) {
        var never = TimeLimit.parse("-1");
        var pool = new DBCPConnectionPool(new DBCPConnectionPool.Settings(
                url,
                driver,
                locations,
                null,
                password == null ? null : new Secret(password),
                TimeLimit.parse("10 millis"),
                connections,
                null,
                0,
                never,
                never,
                never,
                new TreeMap<>(more)));
        pool.start(this);
        started.add(pool);
        return pool;
    }

    LookupService lookup(ConnectionPool database, String table, String key, String columns) {
        return lookup(database, table, key, columns, 0, null);
    }

    LookupService lookup(
            ConnectionPool database, String table, String key, String columns, int cacheSize, Duration expiry) {
        var lookup = new DatabaseRecordLookupService(new DatabaseRecordLookupService.Settings(
                new TableLookup.Settings(
                        database, ExpressionLanguage.compile(table, Environment.system()), key, cacheSize, expiry),
                columns == null ? null : ExpressionLanguage.compile(columns, Environment.system()),
                ExpressionLanguage.compile("10", Environment.system(), Integer::valueOf),
                ExpressionLanguage.compile("0", Environment.system(), Integer::valueOf)));
        lookup.start(this);
        return lookup;
    }

    /** The values of each key's row; null for a key with none. */
    static List<List<Object>> rows(LookupService lookup, Object... keys) {
        return Stream.of(lookup.lookUp(Arrays.asList(keys), Samples.flowFile()))
                .map(row -> row instanceof DataRecord record
                        ? IntStream.range(0, record.schema().fields().size())
                                .mapToObj(record::get)
                                .toList()
                        : null)
                .toList();
    }

    static void execute(ConnectionPool database, String... statements) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) statement.execute(sql);
        }
    }

    @Override
    public void close() throws IOException {
        for (ConnectionPool database : started) database.close();
    }

    @Override
    public String id() {
        return "pool";
    }

    @Override
    public String path() {
        return "Pool";
    }

    @Override
    public String nodeId() {
        return "node";
    }

    @Override
    public Clock clock() {
        return time;
    }

    @Override
    public void report(Severity severity, String message) {
        bulletins.add(message);
    }

    @Override
    public void log(Severity severity, String message) {
        bulletins.add(message);
    }

    @Override
    public void gauge(String name, Long value) {}

    @Override
    public SharedMap shared(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void wake() {}

    @Override
    public void settle() {}

    @Override
    public void abandon(String reason) {}
}
