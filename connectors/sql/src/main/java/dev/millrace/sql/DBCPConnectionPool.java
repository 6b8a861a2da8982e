package dev.millrace.sql;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.millrace.api.Context;
import dev.millrace.api.OutageException;
import dev.millrace.api.Severity;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Unsupported;
import dev.millrace.expression.Environment;
import dev.millrace.expression.ExpressionLanguage;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Properties;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a pool of connections to one database. Drivers for SQLite, PostgreSQL and MariaDB or MySQL are included. It
 * connects on first use, and while the database is away the data that needs it waits.
 */
@Component(nifi = "org.apache.nifi.dbcp.DBCPConnectionPool", bundle = "nifi-dbcp-service-nar")
public final class DBCPConnectionPool implements ConnectionPool {
    private static final String DRIVER = "Database Driver Class Name";
    private static final String SENSITIVE = "SENSITIVE.";
    private static final Duration CONNECT_LIMIT = Duration.ofSeconds(30);

    // HikariCP takes nothing shorter than these.
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(250);
    private static final Duration SHORTEST_IDLE_TIME = Duration.ofSeconds(10);
    private static final Duration SHORTEST_LIFETIME = Duration.ofSeconds(30);

    /**
     * @param url The JDBC URL, such as {@code jdbc:postgresql://db:5432/shop}.
     * @param driver The JDBC driver's class, such as {@code org.postgresql.Driver}.
     * @param driverLocations Jar files, folders of them or URLs that hold the driver, separated by commas. Not needed
     *     for the included drivers.
     * @param user The account to sign in with.
     * @param password Its password.
     * @param maxWait How long to wait for a connection when all are in use; -1 for no limit.
     * @param maxConnections The most connections open at once; negative for no limit.
     * @param validationQuery A query that tests an idle connection before it is used. Without one, the driver tests it.
     * @param minIdle How many connections to keep open while nothing uses them.
     * @param maxLifetime The age at which a connection is replaced, 30 seconds at least; -1 or 0 for never.
     * @param idleTime How long a connection may be idle before it is closed, 10 seconds at least; -1 for no limit.
     * @param softIdleTime A second limit on idle time. The shorter of the two applies.
     * @param driverProperties Passed to the driver. A name may start with {@code SENSITIVE.}, which is left off; such a
     *     value is kept out of messages, and holds no expressions.
     */
    @NoEffect(
            value = {"Maximum Idle Connections", "dbcp-max-idle-conns", "Max Idle Connections"},
            because = "Idle connections are closed by their idle time.")
    @NoEffect(
            value = {"Time Between Eviction Runs", "dbcp-time-between-eviction-runs"},
            because = "Idle connections are checked every 30 seconds.")
    @Unsupported(
            value = {"Kerberos User Service", "kerberos-user-service", "kerberos-credentials-service"},
            advice = "Set Kerberos up through the driver's own properties, or sign in with a password.")
    @Unsupported(
            value = {"kerberos-principal"},
            advice = "Set Kerberos up through the driver's own properties, or sign in with a password.")
    @Unsupported(
            value = {"kerberos-password"},
            advice = "Set Kerberos up through the driver's own properties, or sign in with a password.")
    @Unsupported(value = "Password Source", unless = "PASSWORD", advice = "Set \"Password\" instead.")
    @Unsupported(value = "Database Password Provider", advice = "Set \"Password\" instead.")
    public record Settings(
            @Property(value = "Database Connection URL", environment = true)
            String url,

            @Property(value = DRIVER, environment = true) String driver,

            @Property(
                    value = "Database Driver Locations",
                    nifi23 = "database-driver-locations",
                    formerly = "Database Driver Location(s)",
                    environment = true)
            @Nullable
            String driverLocations,

            @Property(value = "Database User", environment = true) @Nullable
            String user,

            @Property(value = "Password", environment = true) @Nullable
            Secret password,

            @Property(value = "Max Wait Time", environment = true) @Default("500 millis")
            TimeLimit maxWait,

            @Property(value = "Max Total Connections", environment = true) @Default("8")
            int maxConnections,

            @Property(value = "Validation Query", nifi23 = "Validation-query", environment = true) @Nullable
            String validationQuery,

            @Property(value = "Minimum Idle Connections", nifi23 = "dbcp-min-idle-conns", environment = true, min = 0)
            @Default("0")
            int minIdle,

            @Property(value = "Maximum Connection Lifetime", nifi23 = "dbcp-max-conn-lifetime", environment = true)
            @Default("-1")
            TimeLimit maxLifetime,

            @Property(
                    value = "Minimum Evictable Idle Time",
                    nifi23 = "dbcp-min-evictable-idle-time",
                    environment = true)
            @Default("30 mins")
            TimeLimit idleTime,

            @Property(
                    value = "Soft Minimum Evictable Idle Time",
                    nifi23 = "dbcp-soft-min-evictable-idle-time",
                    environment = true)
            @Default("-1")
            TimeLimit softIdleTime,

            @Dynamic SequencedMap<String, String> driverProperties) {}

    private final Settings settings;
    private final Properties properties = new Properties();
    private final Redactor redactor;
    private @Nullable Context context;
    private @Nullable Drivers drivers;
    private @Nullable HikariDataSource pool;

    public DBCPConnectionPool(Settings settings) {
        this.settings = settings;
        if (!settings.url().strip().regionMatches(true, 0, "jdbc:", 0, 5)) {
            throw new SettingException(
                    "Database Connection URL", "It must start with jdbc:, as in jdbc:postgresql://db:5432/shop.");
        }
        if (settings.maxConnections() == 0) {
            throw new SettingException("Max Total Connections", "0 allows no connection. Use 1 or more, or -1.");
        }
        if (settings.driverLocations() == null && !Drivers.isIncluded(settings.driver())) {
            throw new SettingException(DRIVER, Drivers.notFound(settings.driver()));
        }
        var secrets = new ArrayList<String>();
        settings.driverProperties().forEach((name, value) -> {
            boolean sensitive = name.startsWith(SENSITIVE);
            String text = sensitive
                    ? value
                    : ExpressionLanguage.compile(value, Environment.system()).evaluate();
            properties.setProperty(sensitive ? name.substring(SENSITIVE.length()) : name, text);
            if (sensitive || Redactor.soundsSecret(name)) secrets.add(text);
        });
        if (settings.user() != null) properties.setProperty("user", settings.user());
        if (settings.password() != null) {
            properties.setProperty("password", settings.password().reveal());
            secrets.add(settings.password().reveal());
        }
        redactor = new Redactor(settings.url().strip(), secrets);
    }

    @Override
    public synchronized void start(Context context) {
        this.context = context;
    }

    /** HikariCP has one time limit for opening a connection and for waiting on a busy pool; this tells them apart. */
    @Override
    public Connection connect() {
        HikariDataSource source = pool();
        long start = System.nanoTime();
        while (true) {
            try {
                return source.getConnection();
            } catch (SQLException e) {
                var waited = Duration.ofNanos(System.nanoTime() - start);
                if (source.isClosed() || Thread.currentThread().isInterrupted()) throw unreachable("it is stopping");
                Throwable cause = e.getCause();
                // The pool wraps a failure to set up a connection that did open.
                if (cause != null && cause.getCause() instanceof SQLException inner) cause = inner;
                if (cause != null) throw unreachable(redactor.explain(cause));
                if (source.getHikariPoolMXBean().getActiveConnections() < source.getMaximumPoolSize()) {
                    if (waited.compareTo(CONNECT_LIMIT) > 0) throw unreachable("it does not answer");
                } else if (settings.maxWait().isExceededBy(waited)) {
                    throw new OutageException(("All %d connections to %s are in use. If this lasts, raise "
                                    + "\"Max Total Connections\" or \"Max Wait Time\".")
                            .formatted(settings.maxConnections(), address()));
                }
            }
        }
    }

    @Override
    public String address() {
        return redactor.address();
    }

    @Override
    public String explain(SQLException failure) {
        return redactor.explain(failure);
    }

    @Override
    public void discard(Connection connection) {
        pool().evictConnection(connection);
    }

    @Override
    public synchronized void close() throws IOException {
        if (pool != null) pool.close();
        if (drivers != null) drivers.close();
    }

    private OutageException unreachable(String reason) {
        return new OutageException(
                "Cannot connect to %s: %s. Check that the database is running, and the pool's URL, user and password."
                        .formatted(address(), reason));
    }

    private synchronized HikariDataSource pool() {
        if (pool != null) return pool;
        Context started = requireNonNull(context, "the pool was not started");
        if (drivers != null) drivers.close();
        drivers = Drivers.at(settings.driverLocations(), problem -> started.report(Severity.WARN, problem));
        var config = new HikariConfig();
        config.setPoolName(started.path());
        config.setDataSource(
                new DriverSource(drivers.load(settings.driver()), settings.url().strip(), properties, redactor));
        config.setInitializationFailTimeout(-1);
        config.setConnectionTimeout(SHORTEST_WAIT.toMillis());
        config.setConnectionTestQuery(settings.validationQuery());
        config.setMaximumPoolSize(settings.maxConnections() < 0 ? Integer.MAX_VALUE : settings.maxConnections());
        config.setMinimumIdle(settings.minIdle());
        config.setKeepaliveTime(0);
        config.setMaxLifetime(millis(SHORTEST_LIFETIME, settings.maxLifetime()));
        config.setIdleTimeout(millis(SHORTEST_IDLE_TIME, settings.idleTime(), settings.softIdleTime()));
        pool = new HikariDataSource(config);
        return pool;
    }

    /** The shortest of the limits, but no less than the floor; 0 for none. */
    private static long millis(Duration floor, TimeLimit... timeouts) {
        return Stream.of(timeouts)
                .flatMap(timeout -> timeout.limit().stream())
                .filter(Duration::isPositive)
                .mapToLong(limit -> Math.max(limit.toMillis(), floor.toMillis()))
                .min()
                .orElse(0);
    }
}
