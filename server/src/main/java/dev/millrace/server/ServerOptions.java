package dev.millrace.server;

import dev.millrace.engine.EngineOptions;
import dev.millrace.flow.catalog.Catalog;
import dev.millrace.server.registry.Remote;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a server runs, and how.
 *
 * @param flowFile null for the flow that the data folder has, or an empty one
 * @param parameters values that take the place of the flow's own
 * @param hashRounds the cost of a password's hash
 * @param registry null for a repository in the data folder
 */
public record ServerOptions(
        EngineOptions engine,
        Catalog catalog,
        Network network,
        @Nullable Path flowFile,
        Map<String, String> parameters,
        @Nullable String adminPassword,
        int hashRounds,
        @Nullable Remote registry) {
    /** What OWASP advises for PBKDF2 with SHA-256. */
    private static final int HASH_ROUNDS = 600_000;

    public static ServerOptions of(EngineOptions engine, Catalog catalog, Network network) {
        return new ServerOptions(engine, catalog, network, null, Map.of(), null, HASH_ROUNDS, null);
    }

    public ServerOptions withFlow(@Nullable Path file, Map<String, String> values) {
        return new ServerOptions(engine, catalog, network, file, values, adminPassword, hashRounds, registry);
    }

    public ServerOptions withAdminPassword(@Nullable String password) {
        return new ServerOptions(engine, catalog, network, flowFile, parameters, password, hashRounds, registry);
    }

    public ServerOptions withNetwork(Network other) {
        return new ServerOptions(engine, catalog, other, flowFile, parameters, adminPassword, hashRounds, registry);
    }

    public ServerOptions withEngine(EngineOptions other) {
        return new ServerOptions(other, catalog, network, flowFile, parameters, adminPassword, hashRounds, registry);
    }

    public ServerOptions withRegistry(@Nullable Remote remote) {
        return new ServerOptions(engine, catalog, network, flowFile, parameters, adminPassword, hashRounds, remote);
    }

    ServerOptions withHashRounds(int rounds) {
        return new ServerOptions(engine, catalog, network, flowFile, parameters, adminPassword, rounds, registry);
    }

    /** Without the password and the parameters. */
    @Override
    public String toString() {
        return "a server on " + engine.dataFolder();
    }
}
