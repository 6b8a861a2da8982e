package dev.millrace.sql;

import dev.millrace.api.Context;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.Unsupported;
import java.io.IOException;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Keeps a pool of connections to one database. It is DBCPConnectionPool with other property names and defaults. */
@Component(nifi = "org.apache.nifi.dbcp.HikariCPConnectionPool", bundle = "nifi-dbcp-service-nar")
public final class HikariCPConnectionPool implements Database {
    private static final TimeLimit IDLE_TIME = TimeLimit.parse("10 mins");

    /**
     * @param url The JDBC URL, such as {@code jdbc:postgresql://db:5432/shop}.
     * @param driver The JDBC driver's class, such as {@code org.postgresql.Driver}.
     * @param driverLocations Jar files, folders of them or URLs that hold a driver that is not included, with commas.
     * @param user The account to sign in with.
     * @param password Its password.
     * @param maxWait How long to wait for a connection when all are in use.
     * @param maxConnections The most connections open at once.
     * @param validationQuery A query that tests an idle connection before it is used.
     * @param minIdle How many connections to keep open while nothing uses them.
     * @param maxLifetime The age at which a connection is replaced, 30 seconds at least; -1 or 0 for never.
     * @param driverProperties Passed to the driver. A name may start with {@code SENSITIVE.}, which is left off.
     */
    @Unsupported(
            value = {"Kerberos User Service", "hikaricp-kerberos-user-service"},
            advice = "Set Kerberos up through the driver's own properties, or sign in with a password.")
    public record Settings(
            @Property(value = "Database Connection URL", nifi23 = "hikaricp-connection-url", environment = true)
            String url,

            @Property(value = "Database Driver Class Name", nifi23 = "hikaricp-driver-classname", environment = true)
            String driver,

            @Property(value = "Database Driver Locations", nifi23 = "hikaricp-driver-locations", environment = true)
            @Nullable
            String driverLocations,

            @Property(value = "Database User", nifi23 = "hikaricp-username", environment = true) @Nullable
            String user,

            @Property(value = "Password", nifi23 = "hikaricp-password", environment = true) @Nullable
            Secret password,

            @Property(value = "Max Wait Time", nifi23 = "hikaricp-max-wait-time", environment = true)
            @Default("500 millis")
            TimeLimit maxWait,

            @Property(value = "Max Total Connections", nifi23 = "hikaricp-max-total-conns", environment = true)
            @Default("10")
            int maxConnections,

            @Property(value = "Validation Query", nifi23 = "hikaricp-validation-query", environment = true) @Nullable
            String validationQuery,

            @Property(
                    value = "Minimum Idle Connections",
                    nifi23 = "hikaricp-min-idle-conns",
                    environment = true,
                    min = 0)
            @Default("10")
            int minIdle,

            @Property(value = "Max Connection Lifetime", nifi23 = "hikaricp-max-conn-lifetime", environment = true)
            @Default("-1")
            TimeLimit maxLifetime,

            @Dynamic SequencedMap<String, String> driverProperties) {}

    private final DBCPConnectionPool pool;

    public HikariCPConnectionPool(Settings settings) {
        pool = new DBCPConnectionPool(new DBCPConnectionPool.Settings(
                settings.url(),
                settings.driver(),
                settings.driverLocations(),
                settings.user(),
                settings.password(),
                settings.maxWait(),
                settings.maxConnections(),
                settings.validationQuery(),
                settings.minIdle(),
                settings.maxLifetime(),
                IDLE_TIME,
                IDLE_TIME,
                settings.driverProperties()));
    }

    @Override
    public void start(Context context) {
        pool.start(context);
    }

    @Override
    public ConnectionPool choose(FlowFile file) {
        return pool;
    }

    @Override
    public void close() throws IOException {
        pool.close();
    }
}
