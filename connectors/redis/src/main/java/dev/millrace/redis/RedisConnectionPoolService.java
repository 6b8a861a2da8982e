package dev.millrace.redis;

import dev.millrace.api.OutageException;
import dev.millrace.api.SslContextService;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.When;
import java.time.Duration;
import java.util.Arrays;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.RedisClusterClient;
import redis.clients.jedis.RedisSentinelClient;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisException;

/** Connects to Redis: to one server, to the master that sentinels name, or to a cluster. It reconnects by itself. */
@Component(nifi = "org.apache.nifi.redis.service.RedisConnectionPoolService", bundle = "nifi-redis-nar")
public final class RedisConnectionPoolService implements RedisConnectionPool {
    private static final String MODE = "Redis Mode";
    private static final String SERVERS = "Connection String";
    private static final String DATABASE = "Database Index";

    public enum Mode {
        /** One server. */
        @Choice("Standalone")
        STANDALONE,
        /** The master that the sentinels name, followed through failovers. */
        @Choice("Sentinel")
        SENTINEL,
        /** Redis Cluster, which divides the keys among its masters. */
        @Choice("Cluster")
        CLUSTER
    }

    /**
     * @param mode How Redis is set up.
     * @param servers The server as {@code host:port}; or the sentinels, or some of the cluster's nodes, with commas.
     * @param database The number of the database. A cluster has only 0.
     * @param timeout How long to wait for a connection, and for an answer.
     * @param maxRedirects How often a command is sent on to another node before the step yields.
     * @param master The name by which the sentinels know the master.
     * @param user The user in Redis. If unset, its default user.
     * @param password That user's password.
     * @param sentinelUser The user on the sentinels.
     * @param sentinelPassword That user's password.
     * @param tls Turns on TLS, for sentinels too. The server's certificate and name are checked.
     */
    public record Settings(
            @Property(MODE) @Default("STANDALONE") Mode mode,
            @Property(value = SERVERS, environment = true) Servers servers,

            @Property(value = DATABASE, environment = true, min = 0) @Default("0")
            int database,

            @Property("Communication Timeout") @Default("10 seconds")
            Duration timeout,

            @Property(value = "Cluster Max Redirects", min = 0, max = 1000)
            @When(property = MODE, is = "CLUSTER")
            @Default("5")
            int maxRedirects,

            @Property(value = "Sentinel Master", environment = true)
            @When(property = MODE, is = "SENTINEL", required = true)
            @Nullable
            String master,

            @Property(value = "Username", environment = true) @Nullable
            String user,

            @Property(value = "Password", environment = true) @Nullable
            Secret password,

            @Property(value = "Sentinel Username", environment = true) @When(property = MODE, is = "SENTINEL") @Nullable
            String sentinelUser,

            @Property(value = "Sentinel Password", environment = true) @When(property = MODE, is = "SENTINEL") @Nullable
            Secret sentinelPassword,

            @Property("SSL Context Service") @Nullable SslContextService tls,
            @Include PoolSettings pool) {}

    private final Settings settings;
    private final Lock lock = new ReentrantLock();
    private @Nullable UnifiedJedis client;

    public RedisConnectionPoolService(Settings settings) {
        this.settings = settings;
        if (settings.mode() == Mode.STANDALONE && settings.servers().addresses().size() > 1)
            throw new SettingException(
                    SERVERS, "A standalone Redis has one address. Give one, or change " + MODE + ".");
        if (isCluster() && settings.database() != 0)
            throw new SettingException(DATABASE, "A Redis cluster has only the database 0. Set it to 0.");
    }

    @Override
    public boolean isCluster() {
        return settings.mode() == Mode.CLUSTER;
    }

    @Override
    public <T> T call(Function<UnifiedJedis, T> commands) {
        UnifiedJedis used = null;
        try {
            used = client();
            return commands.apply(used);
        } catch (JedisException e) {
            // Its other connections may be dead too, or lead to a master that has become a replica.
            boolean allAreInUse = e.getCause() instanceof NoSuchElementException;
            if (!allAreInUse) discard(used);
            throw new OutageException("Redis at " + settings.servers() + " cannot be used. " + reason(e), e);
        }
    }

    @Override
    public void close() {
        discard(client);
    }

    /** The innermost message. Redis repeats the arguments of a command that it does not know, which AUTH may be. */
    private String reason(Throwable failure) {
        if (failure.getCause() != null) return reason(failure.getCause());
        String reason = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
        for (Secret secret : Arrays.asList(settings.password(), settings.sentinelPassword())) {
            if (secret != null) reason = reason.replace("'" + secret.reveal() + "'", secret.toString());
        }
        return reason;
    }

    private UnifiedJedis client() {
        lock.lock();
        try {
            if (client == null) client = connect();
            return client;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("ReferenceEquality") // Another thread may have replaced it already.
    private void discard(@Nullable UnifiedJedis used) {
        lock.lock();
        try {
            if (used == null || used != client) return;
            client = null;
            used.close();
        } finally {
            lock.unlock();
        }
    }

    private UnifiedJedis connect() {
        var addresses = settings.servers().addresses();
        var builder = switch (settings.mode()) {
            case STANDALONE ->
                RedisClient.builder().hostAndPort(addresses.iterator().next());
            case SENTINEL ->
                RedisSentinelClient.builder()
                        .sentinels(addresses)
                        .masterName(settings.master())
                        .sentinelClientConfig(signIn(settings.sentinelUser(), settings.sentinelPassword())
                                .build());
            case CLUSTER -> RedisClusterClient.builder().nodes(addresses).maxAttempts(settings.maxRedirects() + 1);
        };
        builder.clientConfig(signIn(settings.user(), settings.password())
                .database(settings.database())
                .build());
        builder.poolConfig(settings.pool().toConfig());
        return builder.build();
    }

    @SuppressWarnings("deprecation") // What replaces these TLS settings cannot be given an SSLContext.
    private DefaultJedisClientConfig.Builder signIn(@Nullable String user, @Nullable Secret password) {
        var config = DefaultJedisClientConfig.builder()
                .timeoutMillis(Math.clamp(settings.timeout().toMillis(), 0, Integer.MAX_VALUE))
                .user(user)
                .password(password == null ? null : password.reveal());
        if (settings.tls() == null) return config;
        var checksName = new SSLParameters();
        checksName.setEndpointIdentificationAlgorithm("HTTPS");
        return config.ssl(true)
                .sslSocketFactory(settings.tls().sslContext().getSocketFactory())
                .sslParameters(checksName);
    }
}
